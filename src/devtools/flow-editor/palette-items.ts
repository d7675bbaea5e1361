import type { ScriptBackend } from '../backend/script-backend.js';
import { uniqueId } from '../editing/ids.js';
import type { CardKind } from '../flow-graph/model.js';

export type PaletteItem = readonly [
  tag: string,
  kind: CardKind,
  title: string,
  about: string,
  attributes?: Record<string, string>,
];

/** New nodes start with harmless values. A node with no sensible default shows as an error until it is filled in. */
const ITEMS: readonly PaletteItem[] = [
  ['flow-start', 'entry', 'Start', 'Runs when the script starts'],
  ['flow-on', 'entry', 'On', 'Runs on an activator’s signal, or on a timer'],
  ['flow-activator', 'activator', 'Activator', 'Turns an event into a signal', { id: 'signal' }],
  ['object-activator', 'object', 'Object', 'Steps that a script can set off', { id: 'object' }],
  ['flow-var', 'variable', 'Variable', 'Declares a variable', { name: 'count', value: '0' }],
  ['flow-do', 'step', 'Do', 'Gives an element a command'],
  ['flow-attr', 'step', 'Change', 'Sets an element’s attribute'],
  ['flow-set', 'step', 'Set', 'Sets a variable'],
  ['flow-activate', 'step', 'Activate', 'Sets off an object'],
  ['flow-emit', 'step', 'Emit', 'Fires an event'],
  ['flow-log', 'step', 'Log', 'Writes to the console', { message: 'Here' }],
  ['flow-wait', 'wait', 'Wait', 'Waits for a time, an event or a test', { seconds: '1' }],
  ['flow-dialogue', 'wait', 'Dialogue', 'Plays a dialogue entry'],
  ['flow-if', 'branch', 'If', 'Runs its steps if a test holds', { test: 'true' }],
  ['flow-else', 'branch', 'Else', 'Runs its steps when the If before it did not'],
  ['flow-while', 'branch', 'While', 'Repeats its steps while a test holds', { test: 'false' }],
  ['flow-all', 'branch', 'All of', 'Runs its steps side by side, and waits for all'],
  ['flow-any', 'branch', 'First of', 'Runs its steps side by side, until one is done'],
  ['flow-steps', 'branch', 'In order', 'Groups steps, as one branch of All of or First of'],
  ['flow-macro', 'branch', 'Macro', 'Runs the steps of a template'],
];

/** An item for each custom node type that the stage uses. */
function customItems(backend: ScriptBackend): PaletteItem[] {
  const items = new Map<string, PaletteItem>();
  for (const node of backend.stage.querySelectorAll(':is(flow-script, flow-activator, object-activator) *')) {
    const tag = node.localName;
    const kind = backend.isEntry(node) ? 'entry' : backend.isStep(node) ? 'step' : null;
    if (kind && !backend.tags.has(tag)) items.set(tag, [tag, kind, tag, 'A node of this page’s own']);
  }
  return [...items.values()];
}

export function paletteItems(backend: ScriptBackend): PaletteItem[] {
  return [...ITEMS, ...customItems(backend)];
}

/** Creates an item's element, with an id or a variable name that the stage does not have yet. */
export function createNode({ stage }: ScriptBackend, [tag, , , , attributes = {}]: PaletteItem): Element {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  if (node.id) node.id = uniqueId(stage, node.id);
  if (tag !== 'flow-var') return node;
  const taken = [...stage.querySelectorAll('flow-var')].map((other) => other.getAttribute('name'));
  for (let count = 2; taken.includes(node.getAttribute('name')); count++) {
    node.setAttribute('name', `${attributes.name}${count}`);
  }
  return node;
}
