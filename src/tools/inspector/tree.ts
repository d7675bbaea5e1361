import { childContainerOf } from '../editing/authored.js';
import { make, nameOf, update } from '../editing/make.js';
import { templatesBeside } from '../editing/markup.js';
import { isUnresolved } from '../editing/unresolved.js';
import { runShortcut, type ToolStore } from '../editing/tool-store.js';
import type { SceneBackend } from '../backend/scene-backend.js';
import type { Templates } from './templates.js';

/** Of one element's children, or of what a search finds. */
const MAX_ROWS = 300;
/** The first of these that an element has tells it from its like. */
const TELLING = ['template', 'src', 'name', 'action', 'event', 'activator', 'shape', 'type'];

const hintOf = (element: Element): string =>
  TELLING.map((name) => element.getAttribute(name))
    .find(Boolean)
    ?.split('/')
    .at(-1) ?? '';

/** The stage's elements, and the templates beside it, with a search. Only what is unfolded has rows. */
export class Tree {
  readonly search = make('input', 'search', { type: 'search', ariaLabel: 'Find', placeholder: 'Find a tag or an id' });
  readonly list = make('div', 'tree', { role: 'tree', ariaLabel: 'Elements', tabIndex: 0 });
  readonly note = make('p', 'hint');
  readonly #store: ToolStore<SceneBackend>;
  readonly #templates: Templates;
  readonly #open = new WeakSet<Element>();
  #rows = new Map<Element, HTMLElement>();
  #revealed: Element | null = null;
  #serial = 0;

  /** @param frame - Brings the selection into view. */
  constructor(store: ToolStore<SceneBackend>, templates: Templates, frame: () => void) {
    this.#store = store;
    this.#templates = templates;
    this.#open.add(store.backend.stage);
    this.search.oninput = () => this.refresh();
    this.search.onkeydown = (event) => {
      if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
      event.preventDefault();
      this.list.focus();
      this.#go(0);
    };
    this.list.ondblclick = ({ target }) => (target as Element).matches('.twist') || frame();
    this.list.onkeydown = (event) => this.#key(event);
  }

  refresh(): void {
    const { selection, backend } = this.#store;
    const reveals = selection !== this.#revealed;
    this.#revealed = selection;
    if (reveals && selection) for (const above of this.#templates.ancestorsOf(selection)) this.#open.add(above);
    const query = this.search.value.trim().toLowerCase();
    const { levels, leftOut } = query ? this.#found(query) : this.#unfolded();
    const faulty = new Set(backend.problems.filter(isUnresolved).map(({ element }) => element));
    const rows = new Map<Element, HTMLElement>();
    for (const [element, level] of levels) {
      const row = this.#rows.get(element) ?? this.#rowFor(element);
      const [, tag, id, hint] = row.children;
      const origin = backend.originOf(element);
      const idle = backend.isLive(element) && !(element as SceneBackend['stage']).member.active;
      const states = [origin && 'stamped', idle && 'idle', faulty.has(element) && 'faulty'];
      update(row, {
        className: ['row', ...states.filter(Boolean)].join(' '),
        ariaLevel: String(level),
        ariaSelected: String(element === selection),
        ariaExpanded: query || !childContainerOf(element).firstElementChild ? null : String(this.#open.has(element)),
      });
      row.style.setProperty('--level', String(level));
      const color = element.getAttribute('color') ?? '';
      row.style.setProperty('--swatch', CSS.supports('color', color) ? color : 'transparent');
      update(tag, { textContent: element.localName });
      update(id, { textContent: element.id && `#${element.id}` });
      update(hint, { textContent: origin === 'spawned' ? origin : hintOf(element) });
      rows.set(element, row);
    }
    for (const [element, row] of this.#rows) if (!rows.has(element)) row.remove();
    // Rows that stay are not moved, so that a click which has begun on one still ends there.
    let next = this.list.firstChild;
    for (const row of rows.values()) {
      if (row === next) next = row.nextSibling;
      else this.list.insertBefore(row, next);
    }
    this.#rows = rows;
    const note = leftOut ? `${leftOut} more are not listed. Search for them, or click them.` : '';
    update(this.note, { textContent: rows.size ? note : 'Nothing has that name.', hidden: rows.size > 0 && !note });
    update(this.list, { hidden: !rows.size });
    const chosen = selection && rows.get(selection);
    if (chosen) this.list.setAttribute('aria-activedescendant', chosen.id);
    else this.list.removeAttribute('aria-activedescendant');
    if (chosen && reveals) this.#scrollTo(chosen);
  }

  get #roots(): Element[] {
    const { backend } = this.#store;
    return [backend.stage, ...templatesBeside(backend)];
  }

  #unfolded(): { levels: Map<Element, number>; leftOut: number } {
    const { selection } = this.#store;
    const wanted = new Set(selection ? [selection, ...this.#templates.ancestorsOf(selection)] : []);
    const levels = new Map<Element, number>();
    let leftOut = 0;
    const visit = (elements: Element[], level: number): void =>
      elements.forEach((element, i) => {
        if (i >= MAX_ROWS && !wanted.has(element)) return void leftOut++;
        levels.set(element, level);
        if (this.#open.has(element)) visit([...childContainerOf(element).children], level + 1);
      });
    visit(this.#roots, 1);
    return { levels, leftOut };
  }

  #found(query: string): { levels: Map<Element, number>; leftOut: number } {
    const within = (element: Element): Element[] => [
      element,
      ...[...childContainerOf(element).children].flatMap(within),
    ];
    const found = this.#roots
      .flatMap(within)
      .filter((element) => `${nameOf(element)} ${hintOf(element)}`.toLowerCase().includes(query));
    const levels = new Map(found.slice(0, MAX_ROWS).map((element) => [element, 1]));
    return { levels, leftOut: found.length - levels.size };
  }

  #rowFor(element: Element): HTMLElement {
    const parts = ['twist', 'tag', 'id', 'about'].map((name) => make('span', name));
    const onclick = ({ target }: MouseEvent): void => {
      if (target === parts[0]) this.#fold(element, !this.#open.has(element));
      else this.#store.select(element);
    };
    return make('div', '', { role: 'treeitem', id: `row-${this.#serial++}`, onclick }, ...parts);
  }

  /** `scrollIntoView` would scroll the page as well. */
  #scrollTo({ offsetTop, offsetHeight }: HTMLElement): void {
    const { list } = this;
    const [min, max] = [offsetTop + offsetHeight - list.clientHeight, offsetTop];
    const nearest = Math.min(max, Math.max(list.scrollTop, min));
    list.scrollTop = Math.abs(nearest - list.scrollTop) > offsetHeight ? (min + max) / 2 : nearest;
  }

  #fold(element: Element, open: boolean): void {
    this.#open[open ? 'add' : 'delete'](element);
    this.refresh();
  }

  #go(index: number): void {
    const elements = [...this.#rows.keys()];
    if (elements.length) this.#store.select(elements[Math.max(0, Math.min(index, elements.length - 1))]);
  }

  #key(event: KeyboardEvent): void {
    const store = this.#store;
    const selection = store.selection ?? store.backend.stage;
    const index = [...this.#rows.keys()].indexOf(store.selection as Element);
    const expanded = this.#rows.get(selection)?.ariaExpanded;
    runShortcut(event, {
      ArrowDown: () => this.#go(index + 1),
      ArrowUp: () => this.#go(index - 1),
      Home: () => this.#go(0),
      End: () => this.#go(Infinity),
      ArrowRight: () => (expanded === 'false' ? this.#fold(selection, true) : expanded && this.#go(index + 1)),
      ArrowLeft: () => {
        if (expanded === 'true') this.#fold(selection, false);
        else store.select(this.#templates.ancestorsOf(selection).at(0) ?? selection);
      },
    });
  }
}
