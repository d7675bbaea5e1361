import { duplicateOf, instanceRootOf } from '../editing/authored.js';
import { iconButton, setUsable, textButton } from '../ui/buttons.js';
import { Fields } from '../editing/fields.js';
import { make, nameOf, update } from '../editing/make.js';
import type { ToolStore } from '../editing/tool-store.js';
import type { SceneBackend } from '../backend/scene-backend.js';
import type { Templates } from './templates.js';

const HINT =
  'Click something in the scene or in the list. Drag to look around, drag with Shift to slide, and scroll to zoom.';

/** The selected element: its name, its fields, and what can be done to it as a whole. */
export class Details {
  readonly box: HTMLElement;
  readonly fields: Fields;
  readonly #store: ToolStore<SceneBackend>;
  readonly #templates: Templates;
  readonly #name = make('strong', 'gap');
  readonly #bar: HTMLElement;
  readonly #actions = [
    iconButton('duplicate', 'Duplicate', () => this.duplicate(), 'Ctrl+D'),
    iconButton('delete', 'Delete', () => this.remove(), 'Delete'),
  ];
  readonly #notice = make('div', 'notice');
  readonly #hint = make('p', 'hint', {}, HINT);
  readonly #scroller: HTMLElement;
  #shown: Element | null | undefined;

  /** @param frame - Brings the selection into view. */
  constructor(store: ToolStore<SceneBackend>, templates: Templates, frame: () => void) {
    this.#store = store;
    this.#templates = templates;
    this.fields = new Fields(store.backend, store.history);
    this.#bar = make('div', 'bar', {}, this.#name, iconButton('frame', 'Look at it', frame, 'F'), ...this.#actions);
    this.#scroller = make('div', 'scroller', { tabIndex: 0 }, this.#hint, this.#notice, this.fields.box);
    this.box = make('div', 'details', {}, this.#bar, this.#scroller);
  }

  refresh(): void {
    const { selection } = this.#store;
    if (selection !== this.#shown) this.#start((this.#shown = selection));
    update(this.#name, { textContent: selection ? nameOf(selection) : '' });
    this.fields.show(selection);
  }

  duplicate(): void {
    const store = this.#store;
    const element = this.#removable;
    if (!element?.parentNode) return;
    const copy = duplicateOf(store.backend, element);
    const place = { parent: element.parentNode, before: element.nextSibling };
    store.history.edit(`Duplicate ${nameOf(element)}`, () => store.history.move(copy, place));
    store.select(copy);
    store.setStatus(`Added ${nameOf(copy)} in the same place.`);
  }

  remove(): void {
    const store = this.#store;
    const element = this.#removable;
    if (!element) return;
    store.history.edit(`Delete ${nameOf(element)}`, () => store.history.move(element, null));
    store.setStatus(`Deleted ${nameOf(element)}.`);
  }

  get #removable(): Element | null {
    const { backend, selection } = this.#store;
    return selection && selection !== backend.stage && !instanceRootOf(backend, selection) ? selection : null;
  }

  #start(element: Element | null): void {
    const stamp = element && instanceRootOf(this.#store.backend, element);
    const inTemplate = element instanceof HTMLTemplateElement || element?.isConnected === false;
    this.#bar.hidden = this.fields.box.hidden = !element;
    this.#hint.hidden = element !== null;
    this.#scroller.scrollTop = 0;
    this.fields.box.disabled = stamp !== null;
    for (const button of this.#actions) setUsable(button, this.#removable !== null);
    if (this.#notice.matches(':focus-within')) this.#scroller.focus();
    this.#notice.hidden = !stamp && !inTemplate;
    if (element && stamp) this.#notice.replaceChildren(...this.#originOf(element));
    else this.#notice.textContent = 'An edit to a template changes every copy of it.';
  }

  #originOf(element: Element): (string | Node)[] {
    const source = this.#templates.sourceOf(element);
    if (typeof source === 'string') return [`This comes from ${source}. Edit that file to change it.`];
    const text = 'This is a copy that the game made, so it is not in the markup.';
    if (!source || !this.#templates.has(source)) return [text];
    return [text, textButton('Edit its template', 'Changes every copy', () => this.#store.select(source))];
  }
}
