import { isRecord, withKeys } from '../../core/attributes/records.js';
import { causeOf, formatValue } from '../../core/diagnostics/problems.js';
import { didYouMean, plainName } from '../../core/diagnostics/suggest.js';
import { FIRST_PLAYER, type ActionMap, type BindingEntry } from './action-map.js';
import { FIELD_PARSERS, FIELDS, withDirections, type Binding, type Field } from './binding.js';

const VERSION = 1;

/** Every action's controls, as plain data for `JSON.stringify`. */
export interface Bindings {
  version: number;
  actions: ({ name: string; player: number } & Binding)[];
}

export const isPlayer = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= FIRST_PLAYER;

export function writeBindings(map: ActionMap): Bindings {
  return {
    version: VERSION,
    actions: map.all().map(({ action, player, binding }) => ({ name: action, player, ...binding })),
  };
}

/** @returns The entry, or an error message. */
export function readEntry(name: unknown, player: unknown, fields: unknown): BindingEntry | string {
  if (typeof name !== 'string' || !name.trim()) return 'expected the name of an action';
  if (!isPlayer(player)) return `player ${formatValue(player)}: expected a whole number of 1 or more`;
  if (!isRecord(fields)) return 'expected an object such as {keys: "Space", buttons: "a"}';
  const binding: Partial<Binding> = {};
  for (const [field, value] of Object.entries(withKeys(fields, FIELDS))) {
    if (value === undefined) continue;
    if (!FIELDS.includes(field as Field)) {
      return `a binding has no "${field}"${didYouMean(field, FIELDS)}, only ${FIELDS.join(', ')}`;
    }
    const parser = FIELD_PARSERS[field as Field];
    const controls = parser.parse(value);
    if (!controls) return `${field}: expected ${parser.expected(value)}`;
    binding[field as Field] = controls;
  }
  const action = name.trim();
  const directed = withDirections(action, binding);
  return typeof directed === 'string' ? `keys: expected ${directed}` : { action, player, binding: directed };
}

/**
 * Parses the output of `writeBindings`, or its JSON.
 * @returns The entries, or an error message.
 */
export function readBindings(input: unknown, map: ActionMap): BindingEntry[] | string {
  let data = input;
  try {
    if (typeof input === 'string') data = JSON.parse(input.trim());
  } catch (error) {
    return `this is not JSON (${causeOf(error)})`;
  }
  const { version, actions } = withKeys(isRecord(data) ? data : {}, ['version', 'actions']);
  if (typeof version === 'number' && version > VERSION) {
    return `these are of version ${version}, and this hybrid-stage reads up to version ${VERSION}; update it to use them`;
  }
  if (version !== VERSION || !Array.isArray(actions)) {
    return `expected what input.bindings returned: {"version": ${VERSION}, "actions": […]}`;
  }
  const entries: BindingEntry[] = [];
  const items = actions.map((item) => withKeys(isRecord(item) ? item : {}, ['name', 'player']));
  // If the file lacks one of the page's actions, it may have it in a different letter case.
  const unnamed = map.actions().filter((action) => !items.some(({ name }) => name === action));
  const spelled = (name: unknown): unknown =>
    (typeof name === 'string' &&
      !map.actions().includes(name) &&
      unnamed.find((action) => plainName(action) === plainName(name))) ||
    name;
  for (const [i, { name, player = FIRST_PLAYER, ...fields }] of items.entries()) {
    const entry = readEntry(spelled(name), player, fields);
    if (typeof entry === 'string') return `actions[${i}]${typeof name === 'string' ? ` ("${name}")` : ''}: ${entry}`;
    entries.push(entry);
  }
  return entries;
}
