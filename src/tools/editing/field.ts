import type { Declaration } from '../../core/attribute.js';
import type { MarkupBackend } from '../backend/markup-backend.js';
import { iconButton } from '../ui/buttons.js';
import { controlFor, formatNumber, textControl, type Control } from '../ui/controls.js';
import type { History } from './history.js';
import { make, update } from './make.js';

/** A template's parameter, which is filled in before the value is read. */
const PARAMETER = /\{[\w-]+\}/;

/** One attribute of one element: its inputs, what is wrong with it, and its live value where that differs. */
export class Field {
  readonly row: HTMLElement;
  readonly name: string;
  readonly #backend: MarkupBackend;
  readonly #history: History;
  readonly #element: Element;
  readonly #declaration: Declaration | undefined;
  readonly #control: Control;
  readonly #reset: HTMLButtonElement;
  readonly #note = make('p', 'remark', { id: `remark-${Math.random().toString(36).slice(2)}` });
  #shown: string | null | undefined;
  /** Why what was typed has not been written. */
  #refusal = '';

  constructor(backend: MarkupBackend, history: History, element: Element, name: string) {
    this.#backend = backend;
    this.#history = history;
    this.#element = element;
    this.name = name;
    const declaration = (this.#declaration = backend.declarationsOf(element).get(name));
    const wiring = { backend, name, write: this.#write.bind(this) };
    const typed = declaration && !this.#isParameter(element.getAttribute(name));
    const { inputs } = (this.#control = typed ? controlFor(wiring, declaration) : textControl(wiring));
    for (const input of inputs) input.setAttribute('aria-describedby', this.#note.id);
    this.#reset = iconButton('undo', `Reset ${name}`, () => {
      this.#write(null);
      this.row.querySelector<HTMLElement>('input, select')?.focus();
    });
    const title = declaration ? `${name}: ${declaration.parser.expected('')}` : name;
    const label = make('span', 'name', { title, onclick: () => inputs.at(-1)?.focus() }, name);
    this.row = make('div', 'field', {}, label, make('div', 'inputs', {}, ...inputs), this.#reset, this.#note);
    this.row.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape') return;
      this.#shown = undefined;
      this.refresh('');
    });
  }

  /** @param problem - What the stage has said of this attribute. */
  refresh(problem: string): void {
    const text = this.#element.getAttribute(this.name);
    if (text !== this.#shown) {
      this.#shown = text;
      this.#refusal = '';
      this.#control.show(text);
    }
    const fault = this.#refusal || this.#faultIn(text) || problem;
    update(this.row, { className: `field${text === null ? '' : ' given'}${fault ? ' bad' : ''}` });
    update(this.#reset, { hidden: text === null });
    update(this.#note, { textContent: fault || this.#liveValue(), role: this.#refusal ? 'alert' : null });
    for (const input of this.#control.inputs) update(input, { ariaInvalid: fault ? 'true' : null });
  }

  #isParameter(text: string | null): boolean {
    return !this.#element.isConnected && PARAMETER.test(text ?? '');
  }

  #faultIn(text: string | null): string {
    const parser = this.#declaration?.parser;
    if (text === null || !parser || this.#isParameter(text) || parser.parse(text) !== undefined) return '';
    return `Expected ${parser.expected(text)}.`;
  }

  #liveValue(): string {
    const [backend, element, declaration] = [this.#backend, this.#element, this.#declaration];
    if (!declaration || !backend.isLive(element)) return '';
    const start = backend.initialValueOf(element, this.name);
    // `at` and `angle` always have a live value, which says nothing new unless the markup uses them.
    if (declaration.live && start === null) return '';
    if (/^(position|rotation)$/.test(this.name) && element.matches('[at], [angle]')) return '';
    const rounded = (value: unknown): string =>
      backend.show(value).replace(/-?\d+\.\d+(e-\d+)?|-?\de-\d+/g, (number) => formatNumber(Number(number), 2));
    const now = rounded(Reflect.get(element, declaration.property));
    return now === rounded(start) ? '' : `now ${now}`;
  }

  #write(text: string | null, gesture?: unknown): void {
    const { name } = this;
    const danger = text !== null && this.#backend.dangerIn(this.#element, name, text);
    this.#refusal = danger ? `This cannot be edited here: ${danger}.` : this.#faultIn(text);
    if (!this.#refusal) {
      const label = `${text === null ? 'Reset' : 'Set'} ${name}`;
      this.#history.edit(label, () => this.#history.set(this.#element, name, text), gesture);
      this.#shown = undefined;
    }
    this.refresh('');
  }
}
