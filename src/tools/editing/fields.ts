import type { MarkupBackend } from '../backend/markup-backend.js';
import { Field } from './field.js';
import type { History } from './history.js';
import { make, update } from './make.js';
import { isUnresolved } from './unresolved.js';

/** What nearly every tag has and few pages set. It comes last, unless this element has it. */
const SELDOM = ['at', 'angle', 'plane', 'bone', 'hidden', 'disabled', 'class'];
/** The inspector has its own buttons for these. */
const OWN = ['inspect', 'paused'];
const MAX_SUGGESTIONS = 200;

/** The fields of one element, made from its tag's declarations and its other attributes. */
export class Fields {
  readonly box = make('fieldset', 'fields', { ariaLabel: 'Attributes' });
  readonly #backend: MarkupBackend;
  readonly #history: History;
  readonly #last: readonly string[];
  readonly #faults = make('p', 'faults');
  #element: Element | null = null;
  #fields: Field[] = [];

  /** @param last - Attributes to put at the very end. */
  constructor(backend: MarkupBackend, history: History, last: readonly string[] = []) {
    this.#backend = backend;
    this.#history = history;
    this.#last = last;
  }

  /** Call it in every frame: it follows what the page and the game change. */
  show(element: Element | null): void {
    if (element !== this.#element) this.#start(element);
    if (!element) return;
    for (const name of element.getAttributeNames()) this.#add(element, name);
    const problems = this.#backend.problems.filter((problem) => problem.element === element && isUnresolved(problem));
    const textOf = ({ message }: { message: string }): string => message.replace(/^<.*?>( [\w-]+(=".*?")?)?: /, '');
    for (const field of this.#fields) {
      const problem = problems.findLast(({ attribute }) => attribute === field.name);
      field.refresh(problem ? textOf(problem) : '');
    }
    const others = problems.filter(({ attribute }) => !attribute).map(textOf);
    update(this.#faults, { textContent: others.join('\n') });
  }

  focus(): void {
    this.box.querySelector<HTMLElement>('input, select')?.focus();
  }

  #start(element: Element | null): void {
    // What was being typed belongs to the element that it was typed for.
    this.box.querySelector<HTMLElement>(':focus')?.blur();
    this.#element = element;
    this.#fields = [];
    this.box.replaceChildren(this.#faults);
    this.#faults.textContent = '';
    if (!element) return;
    const declared = this.#backend.declarationsOf(element);
    const rank = (name: string): number =>
      this.#last.includes(name) ? SELDOM.length : element.hasAttribute(name) ? -1 : SELDOM.indexOf(name);
    const names = ['id', ...declared.keys(), ...element.getAttributeNames(), 'class'];
    this.box.append(this.#idsNear(element));
    for (const name of names.sort((a, b) => rank(a) - rank(b))) this.#add(element, name);
    if (element.matches('prefab-copy, prefab-spawner, template, flow-macro')) this.box.append(this.#adder(element));
  }

  #add(element: Element, name: string): void {
    if (this.#fields.some((field) => field.name === name)) return;
    if (element === this.#backend.stage ? OWN.includes(name) : name === 'style' && element.matches('world-label'))
      return;
    const field = new Field(this.#backend, this.#history, element, name);
    const isReference = this.#backend.declarationsOf(element).get(name)?.parser.expected('').includes('selector');
    if (isReference) field.row.querySelector('input')?.setAttribute('list', 'ids');
    this.#fields.push(field);
    this.box.insertBefore(field.row, this.box.querySelector('.adder'));
  }

  #idsNear(element: Element): HTMLElement {
    const scope = element.isConnected ? this.#backend.stage : (element.getRootNode() as ParentNode);
    const named = [...scope.querySelectorAll('[id]')].slice(0, MAX_SUGGESTIONS);
    const options = new Map(named.map(({ id, localName }) => [id, new Option(localName, `#${id}`)]));
    return make('datalist', '', { id: 'ids' }, ...options.values());
  }

  /** Parameters are declared nowhere, so they are named here. */
  #adder(element: Element): HTMLElement {
    const input = make('input', 'adder', { ariaLabel: 'New parameter', placeholder: 'Name a new data-… parameter' });
    input.onchange = () => {
      const name = `data-${input.value.trim().replace(/^data-/, '')}`.toLowerCase();
      input.value = '';
      if (!/^data-[\w-]+$/.test(name)) return;
      this.#add(element, name);
      const field = this.#fields.find((each) => each.name === name);
      field?.refresh('');
      field?.row.querySelector('input')?.focus();
    };
    return input;
  }
}
