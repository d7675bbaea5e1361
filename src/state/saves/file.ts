import type { Stage } from '../../core/runtime/runtime.js';
import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import { SpawnSystem } from '../../scene/prefabs/spawn-system.js';
import { pack } from '../files/container.js';
import type { CapturedState } from './captured-state.js';
import { entries, readContextOf, type ElementEntry } from './entry.js';
import { parseContents } from './json.js';
import { pluginsIn, refuseUnsavedSystems } from './plugins.js';
import { data } from './schema/data.js';
import {
  count,
  element,
  numberOrInfinity,
  fieldsOf,
  list,
  SchemaError,
  nullable,
  named,
  nonNegative,
  optional,
  plain,
  record,
  refine,
  text,
  atKey,
  type Described,
} from './schema/schema.js';
import { sections, stateIn } from './section.js';
import { ElementTable } from './table.js';

/**
 * Increase this only for a change that an older release would misread. `openFile` must then convert earlier versions.
 */
export const VERSION = 1;
/**
 * Increase this when adding fields whose absence has a meaning. Revision 2 added a row's `initial`, `cell`, `movedFrom`
 * and `removed`.
 */
const REVISION = 2;
/** Elements are matched recursively, so their depth is limited. */
const MAX_ELEMENT_DEPTH = 4096;
/**
 * A save may have this many copies even if `element-limit` is lower, since copies that the limit left empty count too.
 */
const MIN_COPY_LIMIT = 50_000;

const contents = record({
  revision: optional(count),
  game: nullable(text),
  address: text,
  rate: nonNegative,
  tick: refine(count, 'a step', Number.isSafeInteger),
  time: nonNegative,
  random: refine(count, 'a 32-bit number', (state) => state <= 0xffffffff),
  plugins: optional(named(list(text))),
  elements: entries,
  spawns: list(
    record({
      element: count,
      template: nullable(count),
      spawner: nullable(count),
      within: list(count),
      ends: numberOrInfinity,
    }),
  ),
  page: plain<unknown>('data', (json) => json !== undefined),
  systems: plain<Record<string, unknown>>('an object', (json) => Boolean(fieldsOf(json))),
});

/** A fully validated save. Its element references are still numbers. */
export type SaveFile = Described<typeof contents>;

/** Validates a whole save, by reading it as if the page had none of its elements. */
export function checkContents(json: unknown, { elementLimit }: Stage): SaveFile {
  const file = contents.read(
    json,
    readContextOf([], () => null),
  );
  const context = readContextOf(file.elements, () => null);
  const depths: number[] = [];
  const checkEntry = ({ parent, movedFrom, properties, start }: ElementEntry, number: number): void => {
    if (parent !== null && parent >= number) throw new SchemaError('after its parent');
    context.tagOf(movedFrom ?? 0);
    depths.push(parent === null ? 0 : depths[parent] + 1);
    if (depths[number] > MAX_ELEMENT_DEPTH) throw new SchemaError(`inside at most ${MAX_ELEMENT_DEPTH} others`);
    for (const [name, value] of [...(properties ?? []), ...(start ?? [])]) atKey(name, () => data.read(value, context));
  };
  atKey('elements', () => {
    if (!file.elements.length) throw new SchemaError('a list that begins with the stage');
    file.elements.forEach((entry, number) => atKey(number, () => checkEntry(entry, number)));
  });
  atKey('spawns', () => {
    const limit = Math.max(MIN_COPY_LIMIT, elementLimit);
    if (file.spawns.length > limit) throw new SchemaError(`at most ${limit} copies, unless element-limit is raised`);
    const copies = list(element(PrefabCopy));
    for (const spawn of file.spawns) {
      copies.read([spawn.element, ...spawn.within], context);
      for (const number of [spawn.template, spawn.spawner]) context.tagOf(number ?? 0);
    }
    if (new Set([0, ...file.spawns.map(({ element }) => element)]).size <= file.spawns.length)
      throw new SchemaError('different copies');
  });
  atKey('page', () => data.read(file.page, context));
  for (const { name, check } of sections()) {
    if (name in file.systems) atKey('systems', () => atKey(name, () => check(file.systems[name], context)));
  }
  return file;
}

function write(captured: CapturedState): unknown {
  const { state, rate, game, address } = captured;
  const table = new ElementTable(captured);
  const numberOf = (named: Element | null): number | null => named && table.numberOf(named);
  const spawns = (stateIn(captured, SpawnSystem) ?? []).map(([{ element, spawner, within, ends }]) => ({
    ...{
      element: table.numberOf(element),
      template: numberOf(element.prefabContent.template),
      spawner: numberOf(spawner),
    },
    ...{ within: within.map((copy) => table.numberOf(copy)), ends },
  }));
  const page = atKey('the state-save data', () => data.write(state.page, table));
  const systems: Record<string, unknown> = {};
  const states = new Map([...state.systems].map(([{ id }, saved]) => [id, saved]));
  for (const { name, system, write } of sections()) {
    if (states.has(system.id)) systems[name] = atKey(name, () => write(states.get(system.id), table, captured));
  }
  refuseUnsavedSystems(captured);
  const { tick, time, random } = state;
  return contents.write(
    {
      revision: REVISION,
      game,
      address,
      rate,
      tick,
      time,
      random,
      plugins: pluginsIn(table.entries, systems),
      elements: table.entries,
      spawns,
      page,
      systems,
    },
    table,
  );
}

/** Serializes a save. Throws, with the cause, rather than write a file that would not open. */
export function writeFile(captured: CapturedState, stage: Stage): Uint8Array<ArrayBuffer> {
  let bytes: Uint8Array;
  try {
    bytes = new TextEncoder().encode(JSON.stringify(write(captured)));
    checkContents(parseContents(bytes), stage);
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    throw new Error(error.description, { cause: error });
  }
  return pack('save', VERSION, bytes);
}
