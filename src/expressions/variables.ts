import { parentOf } from '../core/elements/tree.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { System } from '../core/runtime/system.js';
import type { Value } from './value.js';

/** A variable's declaration, such as a `<flow-var>`. */
export interface VariableDeclaration extends Element {
  readonly name: string | null;
  readonly startValue: Value;
  readonly persist: boolean | 'max' | 'min';
}

/** Holds the values of `persist` variables. */
export interface Persistence {
  get(variable: VariableDeclaration): Value | undefined;
  /** Undefined deletes the value. */
  set(variable: VariableDeclaration, value: Value | undefined): void;
}

type Table<T> = Map<string, T>;
type State = ReadonlyMap<Element, ReadonlyMap<string, Value>>;

/** The scripts and prefab copies around an element, which can own variables. Nearest first, excluding the stage. */
export function ownersOf(element: Element): Element[] {
  const owners: Element[] = [];
  for (let at: Element | null = element; at && at.localName !== 'hybrid-stage'; at = parentOf(at)) {
    if (at.localName === 'flow-script' || at.localName === 'prefab-copy') owners.push(at);
  }
  return owners;
}

/**
 * Variables set before their owner was in a started stage. Like properties set then, they are part of the starting
 * state.
 */
const presets = new WeakMap<Element, Table<Value>>();

function tableIn<T>(tables: Pick<WeakMap<Element, Table<T>>, 'get' | 'set'>, owner: Element): Table<T> {
  let table = tables.get(owner);
  if (!table) tables.set(owner, (table = new Map<string, T>()));
  return table;
}

export function presetsOf(owner: Element): Table<Value> {
  return tableIn(presets, owner);
}

/** The variables of a stage, its scripts and its prefab copies. Only values written during play are saved state. */
export class Variables implements System {
  static readonly id = 'variables';
  static readonly after = 'director';
  /** Called with the name of each variable whose value may have changed. They are not called on a restore. */
  readonly listeners = new Set<(name: string) => void>();
  persistence: Persistence | null = null;
  readonly #runtime: Runtime;
  readonly #declared = new WeakMap<Element, Table<VariableDeclaration>>();
  #written = new Map<Element, Table<Value>>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  announce(name: string): void {
    for (const listener of this.listeners) listener(name);
  }

  /** Declares a variable. Returns false if the name is already taken. */
  declare(owner: Element, name: string, declared: VariableDeclaration): boolean {
    const table = tableIn(this.#declared, owner);
    if ((table.get(name) ?? declared) !== declared) return false;
    table.set(name, declared);
    this.announce(name);
    return true;
  }

  undeclare(owner: Element, name: string): void {
    this.#declared.get(owner)?.delete(name);
    this.unset(owner, name);
  }

  /** The first of `owners` that has the variable, or else the stage. */
  ownerOf(name: string, owners: readonly Element[]): Element {
    for (const owner of owners) if (this.get(owner, name) !== undefined) return owner;
    return this.#runtime.stage;
  }

  get(owner: Element, name: string): Value | undefined {
    const persisted = this.#persisted(owner, name);
    let value = persisted && this.persistence?.get(persisted);
    if (value === undefined) value = this.#written.get(owner)?.get(name);
    if (value === undefined) value = presets.get(owner)?.get(name);
    return value === undefined ? this.#declared.get(owner)?.get(name)?.startValue : value;
  }

  set(owner: Element, name: string, value: Value): void {
    const { started } = this.#runtime;
    const persisted = started && this.#persisted(owner, name);
    if (persisted) this.persistence?.set(persisted, value);
    else tableIn(started ? this.#written : presets, owner).set(name, value);
    this.announce(name);
  }

  /** Resets a variable to its starting value, if it has one. */
  unset(owner: Element, name: string): void {
    if (!this.#runtime.started) presets.get(owner)?.delete(name);
    const table = this.#written.get(owner);
    if (table?.delete(name) && !table.size) this.#written.delete(owner);
    this.announce(name);
  }

  reset(owner: Element): void {
    for (const name of [...(this.#written.get(owner)?.keys() ?? [])]) this.unset(owner, name);
  }

  namesOf(owner: Element): string[] {
    const tables = [this.#declared.get(owner), presets.get(owner), this.#written.get(owner)];
    return [...new Set(tables.flatMap((table) => [...(table?.keys() ?? [])]))];
  }

  /** The owners that have written variables and are no longer in the stage. */
  departed(): Element[] {
    return [...this.#written.keys()].filter((owner) => !owner.isConnected);
  }

  save(): State {
    return copyOf(this.#written);
  }

  digest(): State {
    return new Map([...this.#written].filter(([owner]) => owner.isConnected));
  }

  load(state: State = new Map()): void {
    this.#written = copyOf(state);
  }

  #persisted(owner: Element, name: string): VariableDeclaration | undefined {
    const declared = this.persistence && this.#declared.get(owner)?.get(name);
    return declared?.persist ? declared : undefined;
  }
}

function copyOf(state: State): Map<Element, Table<Value>> {
  return new Map([...state].map(([owner, table]) => [owner, new Map(table)]));
}
