import { css, html, nothing, type TemplateResult } from 'lit';
import { nameOf } from '../editing/format.js';
import { defineElement } from '../ui/define.js';
import { trackDrag } from '../ui/drag.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles } from '../ui/styles.js';
import { GROUPS, paletteItems, type PaletteItem } from './building/palette-items.js';
import type { InspectorStore } from './store.js';

const styles = css`
  :host {
    display: contents;
  }
  input[type='search'] {
    flex: 1;
  }
  .bar {
    gap: 10px;
    padding: 6px 8px;
  }
  label {
    display: flex;
    align-items: center;
    gap: 5px;
  }
  .scroller {
    flex: 3 1 0;
    min-height: 72px;
    padding: 0 8px 8px;
  }
  h2 {
    margin: 6px 2px 4px;
    color: var(--tool-muted);
    font-size: 12px;
    font-weight: 600;
  }
  .items {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(130px, 1fr));
    gap: 4px;
  }
  .button {
    display: flex;
    align-items: center;
    gap: 7px;
    height: 28px;
    cursor: grab;
    touch-action: pan-y;
  }
  .button span {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .swatch {
    flex: none;
    width: 12px;
    height: 12px;
    border: 1px solid rgb(0 0 0 / 40%);
    border-radius: 3px;
  }
  .ghost {
    position: fixed;
    inset: 0 auto auto 0;
    margin: 0;
    padding: 4px 9px;
    border: 0;
    border-radius: 8px;
    background: var(--tool-accent);
    color: var(--tool-background);
    pointer-events: none;
  }
`;

/** Everything that can be added: ready-made pieces, the page's templates, its models and every tag. */
export class Palette extends StoreElement<InspectorStore> {
  static override styles = [baseStyles, styles];
  static override properties = { query: { state: true } };

  declare private query: string | undefined;
  #items: readonly PaletteItem[] = [];
  #version = -1;
  #dragged = false;

  override focus(): void {
    this.renderRoot.querySelector('input')?.focus();
  }

  protected override willUpdate(changed: Map<PropertyKey, unknown>): void {
    const { level } = this.store;
    if (level.listVersion !== this.#version || changed.has('inactive')) this.#items = paletteItems(level);
    this.#version = level.listVersion;
  }

  protected override render(): TemplateResult {
    const { store } = this;
    const { selection } = store;
    const found = this.#matches;
    return html`
      <div class="bar">
        <input
          type="search"
          aria-label="Find something to add"
          placeholder="Find a piece, model or tag"
          @input=${({ target }: Event) => (this.query = (target as HTMLInputElement).value)}
          @keydown=${({ key }: KeyboardEvent) => key === 'Enter' && found.length && store.placing.add(found[0])}
        />
        <label title=${selection ? `Add inside ${nameOf(selection)}` : 'Add inside the selection'}>
          <input
            type="checkbox"
            .checked=${store.options.inside}
            @change=${({ target }: Event) => store.setOptions({ inside: (target as HTMLInputElement).checked })}
          />
          As a child
        </label>
      </div>
      <div class="scroller">
        ${GROUPS.map((group) => this.#renderGroup(group, found))}
        <p class="hint" ?hidden=${found.length > 0}>Nothing has that name.</p>
      </div>
      <div class="ghost" popover="manual" aria-hidden="true"></div>
    `;
  }

  /** The items that have every word of the query. Those that have it in their title come first. */
  get #matches(): PaletteItem[] {
    const words = this.query?.toLowerCase().split(/\s+/) ?? [];
    const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
    const found = this.#items.filter(({ title, about }) => has(`${title} ${about}`));
    return found.sort((a, b) => Number(has(b.title)) - Number(has(a.title)));
  }

  #renderGroup(group: PaletteItem['group'], found: readonly PaletteItem[]): TemplateResult | typeof nothing {
    const items = found.filter((item) => item.group === group);
    if (!items.length) return nothing;
    return html`
      <h2>${group}</h2>
      <div class="items" role="group" aria-label=${group}>${items.map((item) => this.#renderItem(item))}</div>
    `;
  }

  #renderItem(item: PaletteItem): TemplateResult {
    const held = this.store.pending?.item;
    const isHeld = held?.title === item.title && held.about === item.about;
    return html`
      <button
        type="button"
        class="button ${isHeld ? 'highlighted' : ''}"
        aria-label="Add ${item.title}"
        title=${item.about}
        @pointerdown=${(event: PointerEvent) => this.#onPointerDown(event, item)}
        @click=${({ detail }: MouseEvent) => this.#onClick(item, detail > 0, isHeld)}
      >
        ${item.swatch ? html`<span class="swatch" .style=${`background: ${item.swatch}`}></span>` : nothing}
        <span>${item.title}</span>
      </button>
    `;
  }

  #onClick(item: PaletteItem, byPointer: boolean, isHeld: boolean): void {
    const { store } = this;
    // A drag that returns to its button also fires a click.
    if (byPointer && this.#dragged) return;
    if (!byPointer || !store.placing.needsSurface(item)) store.placing.add(item);
    else if (isHeld) store.setPending(null);
    else if (store.startBuilding())
      store.setPending({ item }, `Click the scene to place ${item.title}. With Shift, place several.`);
  }

  #onPointerDown(press: PointerEvent, item: PaletteItem): void {
    const { store } = this;
    const ghost = this.renderRoot.querySelector('.ghost') as HTMLElement;
    this.#dragged = false;
    if (press.button) return;
    const isOverScene = ({ clientX, clientY }: PointerEvent): boolean =>
      (this.getRootNode() as ShadowRoot).elementFromPoint(clientX, clientY)?.localName === 'hybrid-inspector-viewport';
    trackDrag(press, store.signal, {
      move: (event) => {
        if (!this.#dragged && store.startBuilding()) store.setPending(null, `Drop ${item.title} on the scene.`);
        this.#dragged = true;
        ghost.textContent = item.title;
        ghost.style.translate = `${event.clientX + 14}px ${event.clientY + 16}px`;
        ghost.togglePopover(true);
        store.carry(isOverScene(event) ? { item, at: event } : null);
      },
      drop: (event) => (isOverScene(event) ? store.placing.add(item, event) : store.setStatus('')),
      cancel: () => store.signal.aborted || store.setStatus(''),
      end: () => {
        if (store.signal.aborted) return;
        ghost.togglePopover(false);
        store.carry(null);
      },
    });
  }
}

defineElement('hybrid-inspector-palette', Palette);
