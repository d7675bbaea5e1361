import { isRecord } from '../../core/attributes/records.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { toValue, type Value } from '../../expressions/value.js';
import { Removals } from '../saves/removals.js';
import { ownerOf } from '../slots/owner.js';
import { StoredGame, type Game } from './game.js';

// Each value has its own key in localStorage, so that two tabs that change different ones never undo each other.

const PREFIX = 'hybrid-stage:setting:';
const VERSION = 1;

const keyOf = (game: Game, name: string): string => PREFIX + JSON.stringify([game, name]);

/** The stores of the page's stages. The browser's `storage` event reaches only other tabs. */
const stores = new Set<SettingsStore>();

/** A stored record's value. Throws the cause if this release cannot read it. */
function parse(text: string): Value {
  let record: unknown;
  try {
    record = JSON.parse(text);
  } catch {
    // It is reported below.
  }
  const { version, value } = isRecord(record) ? record : ({} as Record<string, unknown>);
  if (typeof version === 'number' && version > VERSION)
    throw new Error(`it is from a newer release (version ${version}, and this one reads up to ${VERSION})`);
  const read = version === VERSION && value !== undefined ? toValue(value) : undefined;
  if (read === undefined) throw new Error('it is damaged');
  return read;
}

/** One game's settings and `persist` values in the browser. If storage fails, they last as long as the stage. */
export class SettingsStore {
  static readonly id = 'settings';
  /** Called when another tab or stage may have changed the values. */
  readonly listeners = new Set<() => void>();
  readonly #runtime: Runtime;
  /** What could not be written. Undefined stands for a value that was deleted. */
  readonly #unstored = new Map<string, Value | undefined>();
  #found: { readonly identity: string; readonly game: StoredGame } | null = null;
  #reported = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    const { signal } = runtime;
    stores.add(this);
    signal.addEventListener('abort', () => stores.delete(this));
    addEventListener('storage', ({ key }) => (key?.startsWith(PREFIX) ?? true) && this.#notify(), { signal });
    // A page that comes back from the back/forward cache has missed those events.
    addEventListener('pageshow', () => this.#notify(), { signal });
  }

  read(name: string): Value | undefined {
    if (this.#unstored.has(name)) return this.#unstored.get(name);
    try {
      return this.#stored(name);
    } catch (error) {
      this.complain(`the stored "${name}" cannot be read: ${causeOf(error)}`);
      return undefined;
    }
  }

  /** The values whose names start with `prefix`, by the rest of their names. */
  readAll(prefix: string): Map<string, Value> {
    const names = new Set(this.#unstored.keys());
    try {
      const starts = this.game.names.map((game) => keyOf(game, prefix).slice(0, -'"]'.length));
      for (const key of Object.keys(localStorage).sort()) {
        if (starts.some((start) => key.startsWith(start)))
          names.add((JSON.parse(key.slice(PREFIX.length)) as string[])[1]);
      }
    } catch (error) {
      this.complain(`the browser's storage cannot be read: ${causeOf(error)}`);
    }
    const values = new Map<string, Value>();
    for (const name of names) {
      const value = name.startsWith(prefix) ? this.read(name) : undefined;
      if (value !== undefined) values.set(name.slice(prefix.length), value);
    }
    return values;
  }

  /** Stores a value, or with undefined deletes it. A record that cannot be read is never written over. */
  write(name: string, value: Value | undefined): void {
    try {
      const game = this.game;
      if (value === undefined) for (const each of game.names) localStorage.removeItem(keyOf(each, name));
      else {
        this.#stored(name);
        game.register();
        localStorage.setItem(keyOf(game.names[0], name), JSON.stringify({ version: VERSION, value }));
      }
      this.#unstored.delete(name);
    } catch (error) {
      this.#unstored.set(name, value);
      const full = error instanceof DOMException && error.name === 'QuotaExceededError';
      this.complain(`"${name}" cannot be stored: ${full ? "the browser's storage is full" : causeOf(error)}`);
    }
    for (const store of stores) if (store !== this && store.#isOf(this.game)) store.#notify();
  }

  /** The game is looked up again when the page has made the stage into another, as a router does. */
  get game(): StoredGame {
    const runtime = this.#runtime;
    const header = ownerOf(runtime).header('');
    const identity = JSON.stringify([header.key, header.id, header.addresses[0], runtime.existing(Removals)?.replaced]);
    if (this.#found?.identity !== identity) this.#found = { identity, game: new StoredGame(runtime, header) };
    return this.#found.game;
  }

  #isOf({ names }: StoredGame): boolean {
    return String(this.#found?.game.names[0]) === String(names[0]);
  }

  #stored(name: string): Value | undefined {
    const text = this.game.names.map((game) => localStorage.getItem(keyOf(game, name))).find((each) => each !== null);
    return typeof text === 'string' ? parse(text) : undefined;
  }

  #notify(): void {
    for (const listener of this.listeners) listener();
  }

  /** Storage that fails does so again and again, so only the first failure is a problem. */
  complain(text: string): void {
    if (this.#reported) return;
    this.#reported = true;
    const outcome = 'what is stored is left as it is, and the game goes on without it';
    this.#runtime.stage.elementRecord.report({ text: `${text}; ${outcome}.` });
  }
}
