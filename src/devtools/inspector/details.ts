import { css, html, nothing, type TemplateResult } from 'lit';
import { instanceRootOf } from '../editing/authored.js';
import { nameOf } from '../editing/format.js';
import '../ui/attribute-list.js';
import { duplicateAndDeleteButtons, iconButton } from '../ui/buttons.js';
import { defineElement } from '../ui/define.js';
import type { Shortcuts } from '../ui/shortcuts.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles } from '../ui/styles.js';
import type { InspectorStore } from './store.js';

const styles = css`
  :host {
    display: flex;
    flex: 3 1 0;
    flex-direction: column;
    min-height: 0;
    border-top: 1px solid var(--tool-border);
  }
  :host([empty]),
  :host([empty]) .scroller {
    flex: none;
  }
  .notice .button {
    display: block;
    margin-top: 5px;
    border-color: var(--tool-muted);
  }
`;

const hint = html`
  <p class="hint">
    Click something in the scene or in the list. Drag to look around, drag with Shift to slide, and scroll to zoom.
  </p>
`;

/** The selected element's name, buttons and fields. */
export class Details extends StoreElement<InspectorStore> {
  static override styles = [baseStyles, styles];

  #element: Element | null = null;
  /** Whether the element is part of a prefab instance, and so is not in the markup. */
  #isInstance = false;
  /** The template element or the file that an instance was copied from. */
  #source: Element | string | undefined;

  get shortcuts(): Shortcuts {
    const { store } = this;
    return {
      f: () => store.frameSelection(),
      Enter: () => this.renderRoot.querySelector<HTMLElement>('hybrid-attribute-list')?.focus(),
      Delete: () => store.deleteSelection(),
      Backspace: () => store.deleteSelection(),
      'Ctrl+d': () => store.duplicateSelection(),
    };
  }

  protected override willUpdate(): void {
    const { selection, backend, templates } = this.store;
    if (selection === this.#element) return;
    this.#element = selection;
    this.#isInstance = selection !== null && instanceRootOf(backend, selection) !== null;
    this.#source = selection && this.#isInstance ? templates.sourceOf(selection) : undefined;
    const scroller = this.renderRoot.querySelector<HTMLElement>('.scroller');
    if (scroller) scroller.scrollTop = 0;
    // Keep the focus in the inspector when the focused button is about to be removed.
    if (this.shadowRoot?.activeElement?.closest(selection ? '.notice' : '.notice, .bar')) scroller?.focus();
  }

  protected override render(): TemplateResult {
    const element = this.#element;
    return html`
      ${element ? this.#renderBar(element) : nothing}
      <div class="scroller" tabindex="0">
        ${element ? this.#renderNotice(element) : hint}
        <hybrid-attribute-list
          .store=${this.store}
          .element=${element}
          .disabled=${this.#isInstance}
        ></hybrid-attribute-list>
      </div>
    `;
  }

  #renderBar(element: Element): TemplateResult {
    const { store } = this;
    const buttons = duplicateAndDeleteButtons(
      !store.removable,
      () => store.duplicateSelection(),
      () => store.deleteSelection(),
    );
    return html`
      <div class="bar">
        <strong class="selection-name">${nameOf(element)}</strong>
        ${iconButton({ icon: 'frame', label: 'Look at it', keys: 'F', onClick: () => store.frameSelection() })}
        ${buttons}
      </div>
    `;
  }

  #renderNotice(element: Element): TemplateResult | typeof nothing {
    const { store } = this;
    const source = this.#source;
    if (!this.#isInstance) {
      const isTemplate = element instanceof HTMLTemplateElement || !element.isConnected;
      return isTemplate ? html`<div class="notice">An edit to a template changes every copy of it.</div>` : nothing;
    }
    if (typeof source === 'string') {
      return html`<div class="notice">This comes from ${source}. Edit that file to change it.</div>`;
    }
    const editButton = (template: Element): TemplateResult => html`
      <button type="button" class="button" title="Changes every copy" @click=${() => store.select(template)}>
        Edit its template
      </button>
    `;
    return html`
      <div class="notice">
        This is a copy that the game made, so it is not in the markup.
        ${source && store.templates.has(source) ? editButton(source) : nothing}
      </div>
    `;
  }
}

defineElement('hybrid-inspector-details', Details);
