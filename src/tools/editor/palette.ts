import { uniqueId } from '../editing/authored.js';
import { make } from '../editing/make.js';
import type { CardKind } from '../graph/model.js';
import type { ScriptBackend } from '../backend/script-backend.js';
import type { Dragging } from './dragging.js';
import type { ScriptEdits } from './script-edits.js';

type Item = readonly [tag: string, kind: CardKind, title: string, about: string, attributes?: Record<string, string>];

/** A new node starts with values that do no harm. One that has none to offer is red until it is filled in. */
const ITEMS: readonly Item[] = [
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

/** The page's own kinds of node, as far as the stage uses them. */
function ownItems(backend: ScriptBackend): Item[] {
  const items = new Map<string, Item>();
  for (const node of backend.stage.querySelectorAll(':is(flow-script, flow-activator, object-activator) *')) {
    const tag = node.localName;
    const kind = backend.isEntry(node) ? 'entry' : backend.isStep(node) ? 'step' : null;
    if (kind && !backend.tags.has(tag)) items.set(tag, [tag, kind, tag, 'A node of this page’s own']);
  }
  return [...items.values()];
}

/** A button for each kind of node, to click or to drag into the graph. */
export function paletteOf(backend: ScriptBackend, edits: ScriptEdits, dragging: Dragging): HTMLElement {
  const buttons = [...ITEMS, ...ownItems(backend)].map(([tag, kind, title, about, attributes = {}]) => {
    const create = (): Element => {
      const node = document.createElement(tag);
      const names = [...backend.stage.querySelectorAll('flow-var')].map((other) => other.getAttribute('name'));
      for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
      if (node.id) node.id = uniqueId(backend.stage, node.id);
      for (let count = 2; tag === 'flow-var' && names.includes(node.getAttribute('name')); count++) {
        node.setAttribute('name', `${attributes.name}${count}`);
      }
      return node;
    };
    const button = make(
      'button',
      kind,
      { type: 'button', ariaLabel: `Add ${title}`, title: `${about}: <${tag}>` },
      title,
    );
    // A drag that comes back to the button ends in a click.
    let dragged = false;
    button.onpointerdown = (press) => {
      dragged = false;
      if (!press.button) dragging.fromPalette(press, create(), title, () => (dragged = true));
    };
    button.onclick = ({ detail }) => void ((detail && dragged) || edits.add(create()));
    return button;
  });
  return make('div', 'palette', { role: 'group', ariaLabel: 'Palette' }, ...buttons);
}
