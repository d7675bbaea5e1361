import { css, html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import { clamp } from '../../math/vector.js';
import { templatesBeside } from '../editing/markup.js';
import { isUnresolved } from '../editing/unresolved.js';
import { defineElement } from '../ui/define.js';
import { runShortcut } from '../ui/shortcuts.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles } from '../ui/styles.js';
import type { InspectorStore } from './store.js';
import { TreeDrag } from './tree-drag.js';
import { expandedRows, matchingRows, summaryOf, type TreeRow, type TreeRows } from './tree-rows.js';

const styles = css`
  :host {
    display: contents;
  }
  input {
    flex: none;
    margin: 6px 8px;
  }
  .tree {
    position: relative;
    flex: 2 1 0;
    min-height: 48px;
  }
  .hint {
    padding: 4px 10px;
  }
  .row {
    display: flex;
    align-items: center;
    height: 24px;
    padding: 0 8px 0 calc(var(--level) * 12px - 10px);
    white-space: nowrap;
    cursor: default;
    -webkit-user-select: none;
    user-select: none;
  }
  .row:hover {
    background: var(--tool-raised);
  }
  .row[aria-selected='true'] {
    background: color-mix(in srgb, var(--tool-accent) 20%, var(--tool-background));
    box-shadow: inset 3px 0 var(--tool-accent);
  }
  .row.before {
    box-shadow: inset 0 2px var(--tool-accent);
  }
  .row.after {
    box-shadow: inset 0 -2px var(--tool-accent);
  }
  .row.inside {
    box-shadow: inset 0 0 0 2px var(--tool-accent);
  }
  .toggle {
    display: grid;
    flex: none;
    place-items: center;
    width: 20px;
    height: 100%;
  }
  [aria-expanded] > .toggle::before {
    content: '';
    width: 6px;
    height: 8px;
    background: var(--tool-muted);
    clip-path: polygon(0 0, 100% 50%, 0 100%);
  }
  [aria-expanded='true'] > .toggle::before {
    rotate: 90deg;
  }
  .id {
    color: #9cc0ff;
  }
  .summary {
    margin-left: 8px;
    overflow: hidden;
    color: var(--tool-muted);
    font-size: 12px;
    text-overflow: ellipsis;
  }
  .summary::after {
    content: '';
    display: inline-block;
    width: 9px;
    height: 9px;
    border-radius: 2px;
    background: var(--swatch);
  }
  .summary:not(:empty)::after {
    margin-left: 6px;
  }
  .instance .tag {
    color: #c9b3ff;
    font-style: italic;
  }
  .inactive .tag {
    color: var(--tool-muted);
    text-decoration: line-through;
  }
  .has-problem .tag {
    color: var(--tool-error);
  }
  .has-problem::after {
    content: '⚠';
    margin-left: auto;
    color: var(--tool-error);
  }
`;

/** A searchable tree of the stage's elements and of the templates beside it. Collapsed elements have no child rows. */
export class ElementTree extends StoreElement<InspectorStore> {
  static override styles = [baseStyles, styles];
  static override properties = { selection: { attribute: false }, query: { state: true } };

  /** Comes from the parent, which makes room for the selection's fields before the tree scrolls to it. */
  declare selection: Element | null;
  declare private query: string | undefined;
  readonly #list = createRef<HTMLElement>();
  readonly #expanded = new WeakSet<Element>();
  readonly #rowIds = new WeakMap<Element, string>();
  readonly #drag = new TreeDrag(this, (row) => this.#elementOf(row));
  #rowCount = 0;
  #content: TreeRows = { rows: [], omitted: 0 };
  #selected: ReadonlySet<Element> = new Set();
  /** The selection that was last scrolled into view. */
  #revealed: Element | null = null;

  override focus(): void {
    this.#list.value?.focus();
  }

  protected override willUpdate(): void {
    const { backend, templates } = this.store;
    const { selection, query } = this;
    const ancestors = selection ? templates.ancestorsOf(selection) : [];
    if (!this.hasUpdated) this.#expanded.add(backend.stage);
    this.#selected = new Set(this.store.selected);
    if (selection !== this.#revealed) for (const ancestor of ancestors) this.#expanded.add(ancestor);
    const roots = [backend.stage, ...templatesBeside(backend)];
    const pinned = new Set(selection ? [selection, ...ancestors] : []);
    this.#content = query ? matchingRows(roots, query) : expandedRows(roots, this.#expanded, pinned);
  }

  protected override render(): TemplateResult {
    const { rows, omitted } = this.#content;
    const note = omitted ? `${omitted} more are not listed. Search for them, or click them.` : '';
    // Starting a search replaces the whole list, which is faster than removing thousands of rows one by one.
    return html`
      <input
        type="search"
        aria-label="Find"
        placeholder="Find a tag or an id"
        @input=${({ target }: Event) => (this.query = (target as HTMLInputElement).value.trim().toLowerCase())}
        @keydown=${(event: KeyboardEvent) => this.#onSearchKeyDown(event)}
      />
      ${keyed(Boolean(this.query), this.#renderList(rows))}
      <p class="hint" ?hidden=${rows.length > 0 && !note}>${rows.length ? note : 'Nothing has that name.'}</p>
    `;
  }

  protected override updated(): void {
    if (this.selection === this.#revealed) return;
    this.#revealed = this.selection;
    this.#scrollToSelection();
  }

  #renderList(rows: readonly TreeRow[]): TemplateResult {
    const selected = rows.find(({ element }) => element === this.selection);
    const withProblems = new Set(this.store.backend.problems.filter(isUnresolved).map(({ element }) => element));
    return html`
      <div
        ${ref(this.#list)}
        class="tree scroller"
        role="tree"
        tabindex="0"
        aria-label="Elements"
        aria-multiselectable="true"
        aria-activedescendant=${selected ? this.#idOf(selected.element) : nothing}
        ?hidden=${!rows.length}
        @pointerdown=${(event: PointerEvent) => this.#drag.start(event)}
        @click=${(event: MouseEvent) => this.#onClick(event)}
        @dblclick=${({ target }: MouseEvent) => (target as Element).matches('.toggle') || this.store.frameSelection()}
        @keydown=${(event: KeyboardEvent) => this.#onKeyDown(event)}
      >
        ${repeat(
          rows,
          ({ element }) => element,
          (row) => this.#renderRow(row, withProblems.has(row.element)),
        )}
      </div>
    `;
  }

  #renderRow({ element, level, expanded }: TreeRow, hasProblem: boolean): TemplateResult {
    const { backend, level: markup } = this.store;
    const origin = backend.originOf(element) && markup.lockOf(element) && backend.originOf(element);
    const { drop } = this.#drag;
    const color = element.getAttribute('color');
    // There may be thousands of rows, and `textContent` saves the marker node of each child binding.
    return html`<div
      id=${this.#idOf(element)}
      class="row ${origin ? 'instance' : ''} ${backend.isInactive(element) ? 'inactive' : ''} ${hasProblem ? 'has-problem' : ''} ${drop?.target === element ? drop.side : ''}"
      role="treeitem"
      aria-level=${level}
      aria-selected=${this.#selected.has(element)}
      aria-expanded=${expanded ?? nothing}
      .style=${`--level: ${level}; --swatch: ${color && CSS.supports('color', color) ? color : 'transparent'}`}
    >
      <span class="toggle"></span><span class="tag" .textContent=${element.localName}></span
      ><span class="id" .textContent=${element.id && `#${element.id}`}></span
      ><span class="summary" .textContent=${origin === 'spawned' ? origin : summaryOf(element)}></span>
    </div>`;
  }

  #idOf(element: Element): string {
    let id = this.#rowIds.get(element);
    if (!id) this.#rowIds.set(element, (id = `row-${this.#rowCount++}`));
    return id;
  }

  /** Scrolls to a nearby row, and centres a distant one. `scrollIntoView` would scroll the page too. */
  #scrollToSelection(): void {
    const list = this.#list.value;
    const row = this.selection && list?.querySelector<HTMLElement>(`#${this.#idOf(this.selection)}`);
    if (!list || !row) return;
    const [min, max] = [row.offsetTop + row.offsetHeight - list.clientHeight, row.offsetTop];
    const nearest = clamp(list.scrollTop, min, max);
    list.scrollTop = Math.abs(nearest - list.scrollTop) > row.offsetHeight ? (min + max) / 2 : nearest;
  }

  #setExpanded(element: Element, expanded: boolean): void {
    if (expanded) this.#expanded.add(element);
    else this.#expanded.delete(element);
    this.requestUpdate();
  }

  #selectRow(index: number): void {
    const { rows } = this.#content;
    if (rows.length) this.store.select(rows[clamp(index, 0, rows.length - 1)].element);
  }

  /** Adds the rows from the selection's to the one at `index`. */
  #extendTo(index: number): void {
    const { store } = this;
    const { rows } = this.#content;
    const [from, to] = [rows.findIndex(({ element }) => element === this.selection), clamp(index, 0, rows.length - 1)];
    const span = rows.slice(Math.min(from < 0 ? to : from, to), Math.max(from, to) + 1).map(({ element }) => element);
    const others = store.selected.filter((element) => !span.includes(element));
    store.select(...others, ...(to < from ? span.reverse() : span));
  }

  #elementOf(part: Element | null): Element | undefined {
    const id = part?.closest('.row')?.id;
    return this.#content.rows.find((row) => this.#idOf(row.element) === id)?.element;
  }

  #onClick(event: MouseEvent): void {
    const target = event.target as Element;
    const element = this.#elementOf(target);
    if (!element || (event.detail && this.#drag.dragged)) return;
    if (target.matches('.toggle')) this.#setExpanded(element, !this.#expanded.has(element));
    else if (event.shiftKey) this.#extendTo(this.#content.rows.findIndex((row) => row.element === element));
    else this.store.choose(element, event.ctrlKey || event.metaKey);
  }

  #onSearchKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
    event.preventDefault();
    this.focus();
    this.#selectRow(0);
  }

  #onKeyDown(event: KeyboardEvent): void {
    const { store, selection } = this;
    const { rows } = this.#content;
    const current = selection ?? store.backend.stage;
    const index = rows.findIndex(({ element }) => element === selection);
    const expanded = rows.find(({ element }) => element === current)?.expanded;
    runShortcut(event, {
      ArrowDown: () => this.#selectRow(index + 1),
      ArrowUp: () => this.#selectRow(index - 1),
      'Shift+ArrowDown': () => this.#extendTo(index + 1),
      'Shift+ArrowUp': () => this.#extendTo(index - 1),
      Home: () => this.#selectRow(0),
      End: () => this.#selectRow(Infinity),
      ArrowRight: () => {
        if (expanded) this.#selectRow(index + 1);
        else if (expanded === false) this.#setExpanded(current, true);
      },
      ArrowLeft: () => {
        if (expanded) this.#setExpanded(current, false);
        else store.select(store.templates.ancestorsOf(current).at(0) ?? current);
      },
    });
  }
}

defineElement('hybrid-inspector-tree', ElementTree);
