import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { equal, type Value } from '../../expressions/value.js';
import { ownersOf, Variables, type Persistence, type VariableDeclaration } from '../../expressions/variables.js';
import { InputSystem } from '../../input/input-system.js';
import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import type { StoredGame } from './game.js';
import { SettingsStore } from './store.js';

/** Values by key. A table never changes, so snapshots share it. */
export type Table = ReadonlyMap<string, Value>;

const PREFIX = 'var/';
const EMPTY: Table = new Map();

const same = (a: Value | undefined, b: Value | undefined): boolean =>
  a === b || (a !== undefined && b !== undefined && equal(a, b));

function holdsElement(value: Value): boolean {
  return value instanceof Element || (typeof value === 'object' && Object.values(value ?? {}).some(holdsElement));
}

/** Names a script or a prefab copy in a key. A copy goes by what it holds now, and not by a level that it is loading. */
function nameOf(owner: Element): string {
  const content = owner instanceof PrefabCopy ? owner.prefabContent : null;
  const { src = owner.getAttribute('src'), template = null } = content?.content?.recipe ?? {};
  const parts = [owner.id, src, template?.replace(/^#/, '') ?? content?.template?.id, owner.getAttribute('data-index')];
  return parts.filter(Boolean).join(' ') || owner.localName;
}

/** The better of two numbers by `persist="max"` or `"min"`; undefined if there is no such rule. */
function bestOf({ persist }: VariableDeclaration, a: Value | undefined, b: Value): number | undefined {
  if (typeof persist !== 'string' || typeof a !== 'number' || typeof b !== 'number') return undefined;
  return persist === 'max' ? Math.max(a, b) : Math.min(a, b);
}

/**
 * The values of `<flow-var persist>`. They are game state, in snapshots and in the hash, but a restart or a load does not
 * reset them. A replay and a network session run on a table of their own, so the player's values cannot split them.
 */
export class PersistedValues implements System, Persistence {
  static readonly id = 'persisted-values';
  /** A save leaves them out. */
  static readonly savedAsElements = true;
  /** Goes up when the table is changed from outside a step, which a recording must then hold. */
  revision = 0;
  readonly #runtime: Runtime;
  readonly #variables: Variables;
  readonly #store: SettingsStore;
  readonly #scopes = new WeakMap<VariableDeclaration, string>();
  /** Null until first used. Which game this is cannot be told before the page is parsed. */
  #table: Table | null = null;
  #atStart: Table | null = null;
  /** The game that the table was read for. */
  #game: StoredGame | null = null;
  /** Whether the table came from a replay or a session. */
  #foreign = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#variables = runtime.system(Variables);
    this.#variables.persistence = this;
    this.#store = runtime.system(SettingsStore);
    this.#store.listeners.add(() => this.#table && this.#refresh());
  }

  get table(): Table {
    if (!this.#table && this.#runtime.parsed) {
      this.#foreign = this.#shared;
      this.#atStart = this.#table = this.#foreign ? EMPTY : this.#read();
    }
    return this.#table ?? EMPTY;
  }

  /** The table as the last start or restart found it. */
  get atStart(): Table {
    const { table } = this;
    return this.#atStart ?? table;
  }

  /** Called when a variable is declared, which may be the first of another game in the same stage. */
  declared(name: string): void {
    if (this.#table && this.#game !== this.#store.game) this.#refresh();
    this.#variables.announce(name);
  }

  /** Gives a replay the values of its recording. */
  replace(table: Table): void {
    const before = this.#table ?? EMPTY;
    const changed = [...before.keys(), ...table.keys()].filter((key) => !same(before.get(key), table.get(key)));
    this.#table = table;
    this.#foreign = this.#shared;
    if (changed.length) this.revision++;
    for (const key of changed) this.#variables.announce(key.slice(key.lastIndexOf('/') + 1));
  }

  get(variable: VariableDeclaration): Value | undefined {
    return this.table.get(this.#keyOf(variable));
  }

  set(variable: VariableDeclaration, given: Value | undefined): void {
    const runtime = this.#runtime;
    if (given !== undefined && holdsElement(given)) {
      const text = 'an element cannot be stored, but its id can; keeping the earlier value.';
      return runtime.problems.report(variable, { attribute: 'persist', text });
    }
    const key = this.#keyOf(variable);
    const before = this.table.get(key);
    const value = given === undefined ? given : (bestOf(variable, before, given) ?? given);
    if (same(value, before) && value !== undefined) return;
    const table = new Map(this.table);
    if (value === undefined) table.delete(key);
    else table.set(key, value);
    this.#table = table;
    if (!runtime.stepping) this.revision++;
    if (this.#replaying) return;
    const store = (): void => this.#write(variable, PREFIX + key, before, value);
    // A session's step may rest on predicted input, so it is stored once no rollback can undo it.
    if (runtime.driver) void runtime.driver.confirmed()?.then((isFinal) => isFinal && store());
    else store();
  }

  /** Gives the player their own values back when a replay or a session is over. */
  commit(): void {
    if (this.#foreign) this.#refresh();
  }

  save(): Table {
    return this.table;
  }

  /** Only what the page's variables read: the table also has the values of levels that are not loaded. */
  digest(): Table {
    const variables = [...this.#runtime.stage.querySelectorAll('flow-var')] as Element[] as VariableDeclaration[];
    const keys = new Set(variables.filter(({ persist }) => persist).map((variable) => this.#keyOf(variable)));
    return new Map([...this.table].filter(([key]) => keys.has(key)));
  }

  load(table: Table | undefined, restarting: boolean): void {
    const { driver } = this.#runtime;
    if (table) this.#table = table;
    // A session starts from the markup's values. A restart during one of its frames happens for everyone, and keeps them.
    else if (driver && !(restarting && driver.confirmed())) this.replace(EMPTY);
    else this.#refresh();
    if (restarting) this.#atStart = this.#table;
  }

  get #replaying(): boolean {
    return this.#runtime.system(InputSystem).feed?.replaying === true;
  }

  get #shared(): boolean {
    return this.#replaying || this.#runtime.driver !== null;
  }

  #refresh(): void {
    if (!this.#shared) this.replace(this.#read());
  }

  #read(): Table {
    this.#game = this.#store.game;
    return this.#store.readAll(PREFIX);
  }

  /** A variable's name, after those of the scripts and prefab copies around it. */
  #keyOf(variable: VariableDeclaration): string {
    let scope = this.#scopes.get(variable);
    if (variable.isConnected || scope === undefined) {
      scope = ownersOf(variable).reduce((path, owner) => `${nameOf(owner)}/${path}`, '');
      this.#scopes.set(variable, scope);
    }
    return `${scope}${variable.name}`;
  }

  /**
   * Storage may hold another value than the game changed: after a restore, in a session, or if another tab wrote in the
   * same instant. The stored one then stays, unless the new one is known to be better.
   */
  #write(variable: VariableDeclaration, name: string, before: Value | undefined, value: Value | undefined): void {
    const stored = this.#store.read(name);
    if (value !== undefined && stored !== undefined && !same(stored, before)) {
      const from = before ?? variable.startValue;
      const [theirs, ours] = [stored, value].map((each) =>
        typeof each === 'number' && typeof from === 'number' ? each - from : NaN,
      );
      const best = bestOf(variable, stored, value);
      // The first change says nothing about which way is better: a best time also rises from 0.
      const further = before !== undefined && Math.abs(ours) > Math.abs(theirs);
      const wins = theirs * ours > 0 ? further : !this.#foreign;
      if (best === undefined ? !wins : best === stored) return;
    }
    this.#store.write(name, value);
  }
}
