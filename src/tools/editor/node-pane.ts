import { instanceRootOf } from '../editing/authored.js';
import { iconButton, setPressed, setUsable } from '../ui/buttons.js';
import { Fields } from '../editing/fields.js';
import { make, nameOf, update } from '../editing/make.js';
import type { Shortcuts, ToolStore } from '../editing/tool-store.js';
import type { ScriptBackend } from '../backend/script-backend.js';
import type { ScriptEdits } from './script-edits.js';

const HINT = [
  'Click a card to edit it, and drag it to move it.',
  'Drag a node in from the palette, or click it there to add it after the selected card.',
  'Drag from an activator to an On card to wire them.',
];
const MOVES = [
  ['up', 'Move earlier', 'Up'],
  ['down', 'Move later', 'Down'],
  ['nest', 'Move into the block before', 'Right'],
  ['unnest', 'Move out of its block', 'Left'],
] as const;

/** The selected node: its fields, and what can be done to it. */
export class NodePane {
  readonly box: HTMLElement;
  readonly shortcuts: Shortcuts;
  readonly #store: ToolStore<ScriptBackend>;
  readonly #edits: ScriptEdits;
  readonly #fields: Fields;
  readonly #name = make('strong', 'gap');
  readonly #bar: HTMLElement;
  readonly #breakpoint = iconButton('breakpoint', 'Breakpoint', () => this.#toggleBreakpoint(), 'B');
  readonly #moves: HTMLElement[];
  readonly #others: HTMLElement[];
  readonly #notice = make(
    'p',
    'notice',
    {},
    'This is a stamped copy. Edit the template or the file that it comes from.',
  );
  readonly #hint = make('div', 'hint', {}, ...HINT.map((text) => make('p', '', {}, text)));

  constructor(store: ToolStore<ScriptBackend>, edits: ScriptEdits) {
    this.#store = store;
    this.#edits = edits;
    this.#fields = new Fields(store.backend, store.history, ['id']);
    const move = (way: (typeof MOVES)[number][0]) => (): void => {
      if (store.selection) edits.move(store.selection, edits.placement.positionToward(store.selection, way));
    };
    const duplicate = (): void => edits.duplicate(store.selection);
    const remove = (): void => edits.remove(store.selection);
    this.#moves = MOVES.map(([way, label, key]) => iconButton(way, label, move(way), `Alt+${key}`));
    this.#others = [
      iconButton('duplicate', 'Duplicate', duplicate, 'Ctrl+D'),
      iconButton('delete', 'Delete', remove, 'Delete'),
    ];
    this.shortcuts = {
      ...Object.fromEntries(MOVES.map(([way, , key]) => [`Alt+Arrow${key}`, move(way)])),
      'Ctrl+d': duplicate,
      Delete: remove,
      Backspace: remove,
      b: () => this.#toggleBreakpoint(),
      Enter: () => this.#fields.focus(),
    };
    this.#bar = make('div', 'bar', {}, this.#name, this.#breakpoint, ...this.#moves, ...this.#others);
    const scroller = make('div', 'scroller', { tabIndex: 0 }, this.#hint, this.#notice, this.#fields.box);
    this.box = make('div', 'pane', {}, this.#bar, scroller);
  }

  refresh(): void {
    const { backend, selection: node } = this.#store;
    const isStamped = node !== null && instanceRootOf(backend, node) !== null;
    update(this.#bar, { hidden: !node });
    update(this.#hint, { hidden: node !== null });
    update(this.#notice, { hidden: !isStamped });
    update(this.#fields.box, { hidden: !node, disabled: isStamped });
    this.#fields.show(node);
    if (!node) return;
    update(this.#name, { textContent: nameOf(node) });
    setPressed(this.#breakpoint, backend.breakpointNodes.has(node));
    setUsable(this.#breakpoint, this.#mayStopAt(node));
    MOVES.forEach(([way], i) => setUsable(this.#moves[i], this.#edits.placement.positionToward(node, way) !== null));
    for (const button of this.#others) setUsable(button, this.#edits.canRemove(node));
  }

  #mayStopAt(node: Element): boolean {
    return this.#store.backend.isStep(node) || this.#edits.placement.acceptsSteps(node);
  }

  #toggleBreakpoint(): void {
    const store = this.#store;
    const { selection: node, backend } = store;
    if (!node || !this.#mayStopAt(node)) return;
    if (!backend.breakpointNodes.delete(node)) backend.breakpointNodes.add(node);
    store.select(node);
    store.setStatus(
      backend.breakpointNodes.has(node) ? `The game will pause before ${nameOf(node)}.` : 'The breakpoint is gone.',
    );
  }
}
