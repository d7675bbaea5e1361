import { css, html, unsafeCSS, type LitElement, type TemplateResult } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { isUnresolved } from '../editing/unresolved.js';
import { iconButton } from '../ui/buttons.js';
import '../ui/copy-button.js';
import { defineElement } from '../ui/define.js';
import { historyButtons, historyShortcuts, saveButton } from '../ui/history-controls.js';
import { captureInput, runShortcut, type Shortcuts } from '../ui/shortcuts.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles, themeStyles } from '../ui/styles.js';
import { listenToClipboard } from './clipboard.js';
import { COLORS } from './colors.js';
import './details.js';
import { DockController } from './dock.js';
import './frame-times.js';
import './palette.js';
import { PanelController } from './panel-controller.js';
import './problem-list.js';
import { TABS, type InspectorStore, type Tab } from './store.js';
import './toolbar.js';
import './transport.js';
import './tree.js';
import './viewport/viewport.js';
import type { Viewport } from './viewport/viewport.js';

/** The components that contribute shortcuts to the whole inspector. */
const SHORTCUT_SOURCES = 'hybrid-inspector-toolbar, hybrid-inspector-details, hybrid-inspector-transport';

const styles = css`
  :host {
    all: initial;
  }
  .tool {
    --tool-background: #11151f;
    --tool-color: #e9eef7;
    --tool-accent: ${unsafeCSS(COLORS.selection)};
    position: fixed;
    z-index: 1;
    inset: 8px 8px auto auto;
    display: flex;
    flex-direction: column;
    width: min(350px, 100% - 16px);
    height: min(100% - 16px, 960px);
    margin: 0;
    padding: 2px 0 0;
    overflow: hidden;
    border: 1px solid var(--tool-border);
    border-radius: 10px;
    box-shadow: 0 6px 28px rgb(0 0 0 / 45%);
  }
  @media (max-width: 600px) and (orientation: portrait) {
    .tool {
      inset: auto 8px 8px;
      width: auto;
      height: 62%;
    }
  }
  .tool.folded {
    height: auto;
  }
  .folded > :is(.tabs, .page) {
    display: none;
  }
  .heading {
    gap: 2px;
    padding-right: 2px;
  }
  .heading .square {
    min-width: 24px;
    margin: 0 -1px;
  }
  .title {
    padding: 4px 0 4px 2px;
    overflow: hidden;
    text-overflow: ellipsis;
    cursor: move;
    touch-action: none;
    -webkit-user-select: none;
    user-select: none;
  }

  .tabs {
    display: flex;
    flex: none;
    padding: 0 6px;
    border-bottom: 1px solid var(--tool-border);
  }
  .tabs button {
    height: 30px;
    padding: 0 10px;
    border: 0;
    background: none;
    color: var(--tool-muted);
    font: inherit;
    cursor: pointer;
  }
  .tabs [aria-selected='true'] {
    box-shadow: inset 0 -2px var(--tool-accent);
    color: inherit;
  }
  .count {
    margin-left: 6px;
    padding: 0 6px;
    border-radius: 8px;
    background: #b3303c;
    color: white;
    font-size: 12px;
  }
  .page {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
`;

/** The inspector: a layer over the stage's picture, and a floating panel. */
export class Inspector extends StoreElement<InspectorStore> {
  static override styles = [baseStyles, themeStyles, styles];
  static override properties = { folded: { state: true } };

  declare private folded: boolean | undefined;
  readonly #floating = new PanelController(this);

  constructor() {
    super();
    new DockController(
      this,
      () => this.store.backend.stage,
      () => !this.folded && !this.#floating.moved,
    );
    captureInput(this, () => {
      const sources = [...this.renderRoot.querySelectorAll<Element & { shortcuts: Shortcuts }>(SHORTCUT_SOURCES)];
      const { store } = this;
      const own = {
        ...historyShortcuts(store),
        a: () => void this.#openPalette(false),
        Escape: store.pending ? () => store.setPending(null) : undefined,
      };
      return sources.reduce<Shortcuts>((all, { shortcuts }) => ({ ...all, ...shortcuts }), own);
    });
  }

  protected override firstUpdated(): void {
    const viewport = this.renderRoot.querySelector<Viewport>('hybrid-inspector-viewport');
    listenToClipboard(this, this.store, () => viewport?.pointer);
  }

  protected override render(): TemplateResult {
    const { store, folded } = this;
    const { selection, selected, pending, options, tab } = store;
    // Without a tabindex on the panel, a click on it would focus the stage's picture.
    return html`
      <hybrid-inspector-viewport
        .store=${store}
        .selected=${selected}
        .pending=${pending}
        .carried=${store.carried}
        .options=${options}
      ></hybrid-inspector-viewport>
      <section
        ${ref(this.#floating.panel)}
        class="tool ${folded ? 'folded' : ''}"
        aria-label="Inspector"
        popover="manual"
        tabindex="-1"
      >
        ${this.#renderTitleBar()}
        <hybrid-inspector-toolbar .store=${store}></hybrid-inspector-toolbar>
        <div class="tabs" role="tablist" @keydown=${(event: KeyboardEvent) => this.#onTabKeyDown(event)}>
          ${TABS.map((each) => this.#renderTab(each))}
        </div>
        <div id="page" class="page" role="tabpanel" aria-label=${tab}>
          <hybrid-inspector-tree
            .store=${store}
            .selection=${selection}
            ?inactive=${tab !== 'Scene'}
          ></hybrid-inspector-tree>
          <hybrid-inspector-palette .store=${store} ?inactive=${tab !== 'Add'}></hybrid-inspector-palette>
          <hybrid-inspector-details
            .store=${store}
            ?empty=${!selection}
            ?inactive=${tab !== 'Scene' && tab !== 'Add'}
            @add-child=${() => this.#openPalette(true)}
          ></hybrid-inspector-details>
          <hybrid-inspector-problems
            .store=${store}
            ?inactive=${tab !== 'Problems'}
            @problem-select=${({ detail }: CustomEvent<Element>) => this.#goTo(detail)}
          ></hybrid-inspector-problems>
          <hybrid-inspector-frames .store=${store} ?inactive=${tab !== 'Frames'}></hybrid-inspector-frames>
        </div>
        <hybrid-inspector-transport .store=${store}></hybrid-inspector-transport>
        <p class="status" role="status">${store.status}</p>
      </section>
    `;
  }

  #renderTitleBar(): TemplateResult {
    const { store, folded } = this;
    return html`
      <div class="bar heading">
        <strong
          class="title grow"
          title="Drag to move the panel"
          @pointerdown=${(event: PointerEvent) => this.#floating.startDrag(event)}
        >
          Inspector
        </strong>
        ${historyButtons(store)} ${saveButton(store)}
        <hybrid-copy-button
          .store=${store}
          tooltip="Copy the stage as it starts, with its templates"
        ></hybrid-copy-button>
        ${iconButton({ icon: 'fold', label: 'Fold the panel', expanded: !folded, onClick: () => (this.folded = !folded) })}
        ${iconButton({ icon: 'close', label: 'Close', onClick: () => store.close() })}
      </div>
    `;
  }

  #renderTab(tab: Tab): TemplateResult {
    const { store } = this;
    const count = tab === 'Problems' ? store.backend.problems.filter(isUnresolved).length : 0;
    const isOpen = tab === store.tab;
    return html`
      <button
        role="tab"
        aria-controls="page"
        aria-selected=${isOpen}
        tabindex=${isOpen ? 0 : -1}
        @click=${() => store.openTab(tab)}
      >
        ${tab}<span class="count" ?hidden=${!count}>${count}</span>
      </button>
    `;
  }

  #onTabKeyDown(event: KeyboardEvent): void {
    const move = (offset: number) => (): void => {
      const index = (TABS.indexOf(this.store.tab) + offset + TABS.length) % TABS.length;
      this.store.openTab(TABS[index]);
      this.renderRoot.querySelectorAll<HTMLElement>('[role=tab]')[index].focus();
    };
    runShortcut(event, { ArrowLeft: move(-1), ArrowRight: move(1) });
  }

  async #openPalette(inside: boolean): Promise<void> {
    this.store.openTab('Add');
    this.store.setOptions({ inside });
    await this.updateComplete;
    const palette = this.renderRoot.querySelector<LitElement>('hybrid-inspector-palette');
    await palette?.updateComplete;
    palette?.focus();
  }

  async #goTo(element: Element): Promise<void> {
    const { store } = this;
    if (!store.backend.stage.contains(element)) return store.setStatus('That element is not in the stage.');
    store.openTab('Scene');
    store.select(element);
    await this.updateComplete;
    const tree = this.renderRoot.querySelector<LitElement>('hybrid-inspector-tree');
    await tree?.updateComplete;
    tree?.focus();
  }
}

defineElement('hybrid-inspector', Inspector);
