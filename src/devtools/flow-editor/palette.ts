import { css, html, LitElement, type TemplateResult } from 'lit';
import { kindColors } from '../flow-graph/kind-colors.js';
import { defineElement } from '../ui/define.js';
import { baseStyles } from '../ui/styles.js';
import type { DragController } from './drag-controller.js';
import { createNode, paletteItems, type PaletteItem } from './palette-items.js';
import type { FlowEditorStore } from './store.js';

const styles = css`
  :host {
    display: block;
    min-width: 0;
  }
  .palette {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
    padding: 2px 8px 8px;
    border-bottom: 1px solid var(--tool-border);
  }
  .button {
    border-color: color-mix(in srgb, var(--hue) 50%, var(--tool-background));
    background: color-mix(in srgb, var(--hue) 13%, var(--tool-background));
    color: color-mix(in srgb, var(--hue) 55%, var(--tool-color));
    font-weight: 600;
    cursor: grab;
    touch-action: none;
  }
  @container (max-height: 420px) {
    .palette {
      flex-wrap: nowrap;
      overflow-x: auto;
    }
    .button {
      touch-action: pan-x;
    }
  }
`;

/** A button for each kind of node, to click or to drag into the graph. */
export class FlowPalette extends LitElement {
  static override styles = [baseStyles, kindColors, styles];
  static override properties = { store: { attribute: false }, drag: { attribute: false } };

  declare store: FlowEditorStore;
  declare drag: DragController;
  #dragged = false;

  protected override render(): TemplateResult {
    return html`
      <div class="palette" role="group" aria-label="Palette">
        ${paletteItems(this.store.backend).map((item) => this.#renderItem(item))}
      </div>
    `;
  }

  #renderItem(item: PaletteItem): TemplateResult {
    const [tag, kind, title, about] = item;
    return html`
      <button
        type="button"
        class="button ${kind}"
        aria-label="Add ${title}"
        title=${`${about}: <${tag}>`}
        @pointerdown=${(event: PointerEvent) => this.#onPointerDown(event, item)}
        @click=${(event: MouseEvent) => this.#onClick(event, item)}
      >
        ${title}
      </button>
    `;
  }

  #onPointerDown(event: PointerEvent, item: PaletteItem): void {
    const [, , title] = item;
    this.#dragged = false;
    if (event.button) return;
    this.drag.startFromPalette(event, createNode(this.store.backend, item), title, () => (this.#dragged = true));
  }

  #onClick({ detail }: MouseEvent, item: PaletteItem): void {
    // A drag that returns to its button also fires a click. A click by keyboard has no `detail`.
    if (!detail || !this.#dragged) this.store.edits.add(createNode(this.store.backend, item));
  }
}

defineElement('hybrid-flow-palette', FlowPalette);
