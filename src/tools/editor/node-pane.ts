import { stampAround } from '../editing/authored.js';
import { iconButton, setPressed, setUsable } from '../editing/buttons.js';
import { Fields } from '../editing/fields.js';
import { make, nameOf, update } from '../editing/make.js';
import type { Shortcuts, Workbench } from '../editing/workbench.js';
import type { ScriptProbe } from '../script-probe.js';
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
  readonly #bench: Workbench<ScriptProbe>;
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

  constructor(bench: Workbench<ScriptProbe>, edits: ScriptEdits) {
    this.#bench = bench;
    this.#edits = edits;
    this.#fields = new Fields(bench.probe, bench.history, ['id']);
    const move = (way: (typeof MOVES)[number][0]) => (): void => {
      if (bench.selection) edits.move(bench.selection, edits.structure.placeToward(bench.selection, way));
    };
    const duplicate = (): void => edits.duplicate(bench.selection);
    const remove = (): void => edits.remove(bench.selection);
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
    const { probe, selection: node } = this.#bench;
    const isStamped = node !== null && stampAround(probe, node) !== null;
    update(this.#bar, { hidden: !node });
    update(this.#hint, { hidden: node !== null });
    update(this.#notice, { hidden: !isStamped });
    update(this.#fields.box, { hidden: !node, disabled: isStamped });
    this.#fields.show(node);
    if (!node) return;
    update(this.#name, { textContent: nameOf(node) });
    setPressed(this.#breakpoint, probe.marks.has(node));
    setUsable(this.#breakpoint, this.#mayStopAt(node));
    MOVES.forEach(([way], i) => setUsable(this.#moves[i], this.#edits.structure.placeToward(node, way) !== null));
    for (const button of this.#others) setUsable(button, this.#edits.mayRemove(node));
  }

  #mayStopAt(node: Element): boolean {
    return this.#bench.probe.isStep(node) || this.#edits.structure.holdsSteps(node);
  }

  #toggleBreakpoint(): void {
    const bench = this.#bench;
    const { selection: node, probe } = bench;
    if (!node || !this.#mayStopAt(node)) return;
    if (!probe.marks.delete(node)) probe.marks.add(node);
    bench.select(node);
    bench.say(probe.marks.has(node) ? `The game will pause before ${nameOf(node)}.` : 'The breakpoint is gone.');
  }
}
