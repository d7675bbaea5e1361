/* eslint kit/no-wall-clock: off -- the time orders saves in storage, and is no part of a run. */
import { inDocumentOrder } from '../../core/elements/tree.js';
import type { Runtime, Stage } from '../../core/runtime/runtime.js';
import { Hasher } from '../../core/snapshots/hash.js';
import { Removals } from '../saves/removals.js';
import type { SlotHeader } from './header.js';
import { withLocalStorage } from './journal.js';

/** Query parameters that choose which game a page shows. Any other, such as a tracking code, may differ on every visit. */
const GAME_PARAMETER = /^((game|world|project|demo|story)([-_]?(id|name|slug))?|id|slug|g|p)$/i;

/** In localStorage: pairs of an address that `pushState` led to, and the address that the game had started at. */
const MOVES = 'hybrid-stage:moves';
const MAX_MOVES = 32;

const connected = new Set<SlotOwner>();
let lastTime = 0;

/** The part of an address that says which game it is. */
function gameAddress({ pathname, searchParams }: URL): string {
  const naming = [...searchParams].filter(([name]) => GAME_PARAMETER.test(name)).sort();
  return pathname.replace(/index\.html?$/, '') + (naming.length ? `?${new URLSearchParams(naming)}` : '');
}

function readMoves(): Map<string, string> {
  return (
    withLocalStorage((storage) => new Map(JSON.parse(storage.getItem(MOVES) ?? '[]') as [])) ??
    new Map<string, string>()
  );
}

/** The stages that are on the page, in document order. */
export function stagesOnPage(): Stage[] {
  return inDocumentOrder(document.documentElement, connected).map(({ element }) => element);
}

export function ownerOf(runtime: Runtime): SlotOwner {
  return [...connected].find(({ element }) => element === runtime.stage) ?? new SlotOwner(runtime);
}

/** Identifies a stage as the owner of save slots. */
export class SlotOwner {
  readonly element: Stage;
  readonly #runtime: Runtime;
  /** The page's address when the stage was connected. */
  #connectedAt: URL | null = null;
  #usesSlots = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.element = runtime.stage;
  }

  connect(): void {
    const { signal } = this.#runtime;
    this.#connectedAt = new URL(location.href);
    connected.add(this);
    signal.addEventListener('abort', () => connected.delete(this));
    for (const type of ['pagehide', 'visibilitychange']) addEventListener(type, () => this.#rememberMove(), { signal });
  }

  /** The header for a save made now. */
  header(name: string): SlotHeader {
    const { saveKey: key, id } = this.element;
    const query = new Hasher([]);
    query.add([...this.#home.searchParams].sort());
    const index = Math.max(0, stagesOnPage().indexOf(this.element));
    this.#usesSlots = true;
    lastTime = Math.max(Date.now(), lastTime + 1);
    return { name, key, id, index, addresses: this.#addresses, query: query.toString(), time: lastTime };
  }

  /** The game's address. If a router has replaced the stage's content, that is a new game at the current address. */
  get #home(): URL {
    return (!this.#runtime.existing(Removals)?.replaced && this.#connectedAt) || new URL(location.href);
  }

  get #addresses(): string[] {
    const [home, now] = [this.#home, new URL(location.href)].map(gameAddress);
    const [game, gameNow] = [home, now].map((address) => address.split('?').at(1));
    const moved = gameNow === undefined || game === undefined || gameNow === game;
    return [...new Set([home, readMoves().get(home) ?? home, moved ? now : home])];
  }

  /** After `pushState`, a reload opens the game at its new address, where it must find the saves of the old one. */
  #rememberMove(): void {
    const [home, now] = [this.#home, new URL(location.href)].map(gameAddress);
    if (!this.#usesSlots || now === home || !this.#addresses.includes(now)) return;
    const moves = readMoves();
    const first = moves.get(home) ?? home;
    moves.delete(now);
    moves.set(now, first);
    withLocalStorage((storage) => storage.setItem(MOVES, JSON.stringify([...moves].slice(-MAX_MOVES))));
  }
}
