import { toHex } from './links/link.js';
import type { NetSession } from './net-session.js';

/** What makes a page the same player after a reload. */
export interface SeatKey {
  /** For the relay only. */
  readonly secret: string;
  /** For transports that show it to the peers. */
  readonly name: string;
}

const KEY_BYTES = 24;
const SECRET_DIGITS = 32;
/** Follows a stored key once its page has gone. */
const FREE = ' free';

const keys = new WeakMap<NetSession, string>();
const inUse = new Set<string>();

function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    // Storage is blocked or full. A reload then makes a new player.
    return undefined;
  }
}

/**
 * The key that this tab's last page had. A duplicated tab has a copy of the storage, and must not take the seat of the
 * original; so the key counts only if its page has gone, or if this is a reload, as after a crash.
 */
function inherit(item: string): string | undefined {
  const [, key, free] = /^([\da-f]{48})( free)?$/.exec(withStorage((storage) => storage.getItem(item)) ?? '') ?? [];
  const navigation = performance.getEntriesByType('navigation').at(0) as PerformanceNavigationTiming | undefined;
  const reloaded = navigation?.type === 'reload' || Reflect.get(document, 'wasDiscarded') === true;
  return (free || reloaded) && !inUse.has(key) ? key : undefined;
}

/** A session's key, which is kept for as long as its tab is. */
export function seatKeyOf(element: NetSession): SeatKey {
  let key = keys.get(element);
  if (!key) {
    const index = [...element.ownerDocument.querySelectorAll('net-session')].indexOf(element);
    const item = `hybrid-stage seat 1 ${location.pathname} ${index}`;
    // eslint-disable-next-line kit/portable-math -- a seat's key is not part of the simulation
    const own = (key = inherit(item) ?? toHex(crypto.getRandomValues(new Uint8Array(KEY_BYTES))));
    const store = (mark: string): void => withStorage((storage) => storage.setItem(item, own + mark));
    keys.set(element, own);
    inUse.add(own);
    store('');
    addEventListener('pagehide', () => store(FREE));
    addEventListener('pageshow', () => store(''));
  }
  return { secret: key.slice(0, SECRET_DIGITS), name: key.slice(SECRET_DIGITS) };
}
