import { css, html, nothing, type TemplateResult } from 'lit';
import { nameOf } from '../editing/format.js';
import '../ui/attribute-list.js';
import { duplicateAndDeleteButtons, iconButton } from '../ui/buttons.js';
import { defineElement } from '../ui/define.js';
import type { Shortcuts } from '../ui/shortcuts.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles } from '../ui/styles.js';
import type { FlowEditorStore } from './store.js';

const MOVES = [
  { direction: 'up', label: 'Move earlier', arrow: 'Up' },
  { direction: 'down', label: 'Move later', arrow: 'Down' },
  { direction: 'nest', label: 'Move into the block before', arrow: 'Right' },
  { direction: 'unnest', label: 'Move out of its block', arrow: 'Left' },
] as const;

const styles = css`
  :host {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }
  .bar {
    gap: 0;
  }
  .scroller {
    overscroll-behavior: auto;
  }
  .hint p {
    margin-bottom: 8px;
  }
  .breakpoint[aria-pressed='true'] {
    color: #ff5257;
  }
  .breakpoint[aria-pressed='true'] .icon {
    fill: currentColor;
  }
`;

const hint = html`
  <div class="hint">
    <p>Click a card to edit it, and drag it to move it.</p>
    <p>Drag a node in from the palette, or click it there to add it after the selected card.</p>
    <p>Drag from an activator to an On card to wire them.</p>
  </div>
`;
const instanceNotice = html`<p class="notice">
  This is a copy that the game made. Edit the template or the file that it comes from.
</p>`;

/** The selected node's fields, and buttons to move, duplicate and delete it. */
export class NodePane extends StoreElement<FlowEditorStore> {
  static override styles = [baseStyles, styles];

  get shortcuts(): Shortcuts {
    const { store } = this;
    const remove = (): void => store.edits.remove(store.selection);
    return {
      ...Object.fromEntries(
        MOVES.map(({ direction, arrow }) => [`Alt+Arrow${arrow}`, () => store.moveSelection(direction)]),
      ),
      'Ctrl+d': () => store.edits.duplicate(store.selection),
      Delete: remove,
      Backspace: remove,
      b: () => store.toggleBreakpoint(),
      Enter: () => this.renderRoot.querySelector<HTMLElement>('hybrid-attribute-list')?.focus(),
    };
  }

  protected override willUpdate(): void {
    // The focused button or field is about to be removed along with the selection.
    if (!this.store.selection && this.shadowRoot?.activeElement?.matches(':not(.scroller)')) this.store.view.focus();
  }

  protected override render(): TemplateResult {
    const { store } = this;
    const node = store.selection;
    const isInstance = node !== null && store.level.lockOf(node) !== null;
    return html`
      ${node ? this.#renderBar(node) : nothing}
      <div class="scroller" tabindex="0">
        ${node ? nothing : hint} ${isInstance ? instanceNotice : nothing}
        <hybrid-attribute-list
          last="id"
          .store=${store}
          .element=${node}
          .disabled=${isInstance}
        ></hybrid-attribute-list>
      </div>
    `;
  }

  #renderBar(node: Element): TemplateResult {
    const { store } = this;
    const { edits, backend } = store;
    const breakpoint = iconButton({
      icon: 'breakpoint',
      label: 'Breakpoint',
      keys: 'B',
      pressed: backend.breakpointNodes.has(node),
      disabled: !store.canBreakAt(node),
      onClick: () => store.toggleBreakpoint(),
    });
    const moves = MOVES.map(({ direction, label, arrow }) =>
      iconButton({
        icon: direction,
        label,
        keys: `Alt+${arrow}`,
        disabled: !edits.placement.positionToward(node, direction),
        onClick: () => store.moveSelection(direction),
      }),
    );
    const others = duplicateAndDeleteButtons(
      !edits.canRemove(node),
      () => edits.duplicate(node),
      () => edits.remove(node),
    );
    return html`
      <div class="bar"><strong class="selection-name">${nameOf(node)}</strong>${breakpoint}${moves}${others}</div>
    `;
  }
}

defineElement('hybrid-flow-node-pane', NodePane);
