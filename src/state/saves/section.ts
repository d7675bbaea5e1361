import { plugins } from '../../core/runtime/plugins.js';
import type { SystemType } from '../../core/runtime/system.js';
import type { CapturedState } from './captured-state.js';
import type { ReadContext, WriteContext, Schema } from './schema/schema.js';

/** What a system puts in a snapshot. */
export type StateOf<S extends { save(): unknown }> = ReturnType<S['save']>;

/** A lazily loaded system. Its section is part of every page, so the section must not import the system's code. */
export interface LazySystemType<S extends object = object> {
  readonly id: string;
  load(): Promise<SystemType<S>>;
}

/** One system's part of a save. */
export interface Section {
  /** The section's key in the file. It must never change. */
  readonly name: string;
  readonly system: SystemType | LazySystemType;
  readonly write: (state: unknown, context: WriteContext, captured: CapturedState) => unknown;
  /** Validates the JSON without changing anything. Throws `SchemaError`. */
  readonly check: (json: unknown, context: ReadContext) => void;
  /** Returns the state for the system's `load`. */
  readonly read: (json: unknown, context: ReadContext) => unknown;
}

declare module '../../core/runtime/plugins.js' {
  interface Plugin {
    /** A section for each of its systems that has a `save()`. */
    readonly save?: readonly Section[];
  }
}

/** The sections of every plugin. */
export function sections(): Section[] {
  return plugins().flatMap(({ save = [] }) => save);
}

/** Converts between a system's state and its stored form, where a schema alone is not enough. */
interface Translation<State, Stored> {
  /** The game may have moved on since `captured`, so this must not read any element's current state. */
  store(state: State, captured: CapturedState): Stored;
  /** Called once the page has all of the save's elements, with their starting poses and saved properties. */
  restore(stored: Stored, context: ReadContext): State;
}

/**
 * Adds a system's snapshot state to saves. The schema is the file format: list each field in it, and never change or
 * remove one. An element that the state does not mention is new to the page, and `load` must start it afresh.
 */
export function section<S extends { save(): unknown }>(
  name: string,
  system: SystemType<S> | LazySystemType<S>,
  schema: Schema<StateOf<S>>,
): Section;
export function section<S extends { save(): unknown }, Stored>(
  name: string,
  system: SystemType<S>,
  schema: Schema<Stored>,
  translation: Translation<StateOf<S>, Stored>,
): Section;
export function section(
  name: string,
  system: SystemType | LazySystemType,
  schema: Schema<unknown>,
  translation: Translation<unknown, unknown> = { store: (state) => state, restore: (stored) => stored },
): Section {
  return {
    name,
    system,
    write: (state, context, captured) => schema.write(translation.store(state, captured), context),
    check: (json, context) => void schema.read(json, context),
    read: (json, context) => translation.restore(schema.read(json, context), context),
  };
}

export function stateIn<S extends { save(): unknown }>(
  { state }: CapturedState,
  system: SystemType<S>,
): StateOf<S> | undefined {
  return state.systems.get(system) as StateOf<S> | undefined;
}
