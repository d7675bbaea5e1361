import { css, html, nothing, type LitElement, type TemplateResult } from 'lit';
import { nameOf } from '../editing/format.js';
import { kindColors } from '../flow-graph/kind-colors.js';
import { iconButton, pauseButton, thenToGame } from '../ui/buttons.js';
import '../ui/copy-button.js';
import { defineElement } from '../ui/define.js';
import { historyButtons, historyShortcuts, saveButton } from '../ui/history-controls.js';
import { captureInput, runShortcut } from '../ui/shortcuts.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles, themeStyles } from '../ui/styles.js';
import { DragController, type DragPreview } from './drag-controller.js';
import './node-pane.js';
import type { NodePane } from './node-pane.js';
import './palette.js';
import type { FlowEditorStore } from './store.js';

const styles = css`
  :host {
    position: absolute;
    inset: 0;
    container-type: size;
  }
  .tool {
    --tool-background: var(--graph-background, #11151f);
    --tool-color: var(--graph-color, #e9eef7);
    --tool-accent: var(--graph-accent, #ffd25e);
    position: absolute;
    inset: 0;
    display: grid;
    grid-template:
      'bar bar' auto 'palette palette' auto 'graph pane' minmax(0, 1fr) 'status status' auto / minmax(0, 1fr)
      300px;
  }
  .bar {
    grid-area: bar;
  }
  hybrid-flow-palette {
    grid-area: palette;
  }
  .graph {
    position: relative;
    grid-area: graph;
    background: var(--tool-background);
  }
  hybrid-flow-node-pane {
    grid-area: pane;
    border-left: 1px solid var(--tool-border);
  }
  .status {
    grid-area: status;
  }
  @container (max-width: 720px) {
    .tool {
      grid-template: 'bar' auto 'palette' auto 'graph' minmax(0, 1fr) 'pane' min(28%, 210px) 'status' auto / minmax(
          0,
          1fr
        );
    }
    hybrid-flow-node-pane {
      border-top: 1px solid var(--tool-border);
      border-left: 0;
    }
  }

  .drag-layer {
    position: absolute;
    inset: 0;
    container-type: size;
    pointer-events: none;
  }
  .signal {
    position: absolute;
    overflow: visible;
    fill: none;
    stroke: var(--hue);
    stroke-width: 2.5;
    stroke-dasharray: 6 4;
  }
  .ghost {
    position: absolute;
    padding: 4px 9px;
    border: 1px dashed var(--tool-muted);
    border-radius: 8px;
    background: var(--tool-raised);
    white-space: nowrap;
  }
  .ghost.can-drop {
    border-color: transparent;
    background: var(--tool-accent);
    color: var(--tool-background);
  }
`;

function renderDragPreview({ title, hint, pointer: { x, y }, wireStart }: DragPreview): TemplateResult {
  // The label stays beside the pointer until it meets the right edge.
  const style = `translate: min(${x + 14}px, 100cqw - 100%) ${y + 16}px`;
  return html`
    <div class="drag-layer" aria-hidden="true">
      <svg class="signal"><path d=${wireStart ? `M${wireStart.x} ${wireStart.y}L${x} ${y}` : nothing}></path></svg>
      <div class="ghost ${hint ? 'can-drop' : ''}" .style=${style}><strong>${title}</strong> ${hint}</div>
    </div>
  `;
}

/** A toolbar, a palette and a pane of fields around the graph, which is slotted in. */
export class FlowEditor extends StoreElement<FlowEditorStore> {
  static override styles = [baseStyles, themeStyles, kindColors, styles];

  readonly #drag = new DragController(this);
  /** Captures, so that the arrows select before the graph can pan with them. With Shift they still pan. */
  readonly #graphKeys = { capture: true, handleEvent: (event: KeyboardEvent) => this.#onGraphKeyDown(event) };

  constructor() {
    super();
    captureInput(this, () => ({
      ...historyShortcuts(this.store),
      ...this.renderRoot.querySelector<NodePane>('hybrid-flow-node-pane')?.shortcuts,
      ' ': () => this.store.togglePause(),
      '.': () => this.store.runOneNode(),
    }));
  }

  /** Also waits for the palette, whose height decides the graph's. */
  protected override async getUpdateComplete(): Promise<boolean> {
    const complete = await super.getUpdateComplete();
    await this.renderRoot.querySelector<LitElement>('hybrid-flow-palette')?.updateComplete;
    return complete;
  }

  protected override render(): TemplateResult {
    const { store } = this;
    const { preview } = this.#drag;
    return html`
      <div class="tool" tabindex="-1">
        <div class="bar">
          ${this.#renderRunButtons()}
          <span class="grow"></span>
          ${historyButtons(store)} ${saveButton(store)}
          <hybrid-copy-button .store=${store} tooltip="Copy ${nameOf(store.view.subject)}"></hybrid-copy-button>
        </div>
        <hybrid-flow-palette .store=${store} .drag=${this.#drag}></hybrid-flow-palette>
        <div
          class="graph"
          @pointerdown=${(event: PointerEvent) => this.#drag.startFromGraph(event)}
          @keydown=${this.#graphKeys}
        >
          <slot></slot>
        </div>
        <hybrid-flow-node-pane .store=${store}></hybrid-flow-node-pane>
        <p class="status" role="status">${store.status}</p>
        ${preview ? renderDragPreview(preview) : nothing}
      </div>
    `;
  }

  #renderRunButtons(): TemplateResult[] {
    const { store } = this;
    const { stage, breakpoints, networked } = store.backend;
    return [
      iconButton({
        icon: 'restart',
        label: 'Restart',
        disabled: networked,
        onClick: thenToGame(store, () => store.restart()),
      }),
      pauseButton(
        stage.paused,
        networked,
        thenToGame(store, () => store.togglePause()),
      ),
      iconButton({
        icon: 'forward',
        label: 'Run one node',
        keys: '.',
        disabled: !breakpoints.pausedAt,
        onClick: () => store.runOneNode(),
      }),
    ];
  }

  #onGraphKeyDown(event: KeyboardEvent): void {
    const { store } = this;
    if (!store.view.isGraphEvent(event)) return;
    const [previous, next] = [-1, 1].map((offset) => () => store.selectNeighbour(offset));
    const arrows = { ArrowUp: previous, ArrowLeft: previous, ArrowDown: next, ArrowRight: next };
    if (runShortcut(event, { ...arrows, Escape: () => store.select(null) })) event.stopPropagation();
  }
}

defineElement('hybrid-flow-editor', FlowEditor);
