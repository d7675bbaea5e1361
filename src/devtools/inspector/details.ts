import { css, html, nothing, type TemplateResult } from 'lit';
import { relativeUrl } from '../editing/files.js';
import { countOf, nameOf, namesOf } from '../editing/format.js';
import '../ui/attribute-list.js';
import { duplicateAndDeleteButtons, iconButton } from '../ui/buttons.js';
import { defineElement } from '../ui/define.js';
import type { Shortcuts } from '../ui/shortcuts.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles } from '../ui/styles.js';
import { repetitionsOf } from './building/arranging.js';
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
  .bar {
    gap: 0;
  }
  .notice p + .button,
  .notice .button + .button {
    margin-top: 5px;
    border-color: var(--tool-muted);
  }
`;

const HINTS = {
  scene:
    'Click something to select it, or open Add. Drag to look around, drag with Shift to slide, and scroll to zoom.',
  add: 'Drag a piece onto the scene, or click it and then click the scene.',
};

/** The selected element's name, buttons and fields. */
export class Details extends StoreElement<InspectorStore> {
  static override styles = [baseStyles, styles];

  #element: Element | null = null;
  /** Whether the element is part of a prefab instance, and so is not in the markup. */
  #isInstance = false;

  get shortcuts(): Shortcuts {
    const { store } = this;
    const { arranging } = store;
    return {
      f: () => store.frameSelection(),
      Enter: () => this.renderRoot.querySelector<HTMLElement>('hybrid-attribute-list')?.focus(),
      Delete: () => arranging.delete(),
      Backspace: () => arranging.delete(),
      'Ctrl+d': () => arranging.duplicate(),
      'Ctrl+g': () => arranging.group(),
      'Ctrl+Shift+g': () => arranging.ungroup(),
      g: () => arranging.dropToFloor(),
      t: () => arranging.makeTemplate(),
      'Alt+ArrowUp': () => arranging.nudge('up'),
      'Alt+ArrowDown': () => arranging.nudge('down'),
      'Alt+ArrowRight': () => arranging.nudge('nest'),
      'Alt+ArrowLeft': () => arranging.nudge('unnest'),
    };
  }

  protected override willUpdate(): void {
    const { selection, level } = this.store;
    if (selection === this.#element) return;
    this.#element = selection;
    this.#isInstance = selection !== null && level.lockOf(selection) !== null;
    const scroller = this.renderRoot.querySelector<HTMLElement>('.scroller');
    if (scroller) scroller.scrollTop = 0;
    // Keep the focus in the inspector when the focused button is about to be removed.
    if (this.shadowRoot?.activeElement?.closest(selection ? '.notice' : '.notice, .bar')) scroller?.focus();
  }

  protected override render(): TemplateResult {
    const element = this.#element;
    return html`
      ${element ? this.#renderBar() : nothing}
      <div class="scroller" tabindex="0">
        ${element ? this.#renderNotice(element) : html`<p class="hint">${this.store.tab === 'Add' ? HINTS.add : HINTS.scene}</p>`}
        <hybrid-attribute-list
          .store=${this.store}
          .element=${element}
          .disabled=${this.#isInstance}
        ></hybrid-attribute-list>
      </div>
    `;
  }

  #renderBar(): TemplateResult {
    const { store } = this;
    const { arranging, selected } = store;
    const disabled = !store.removable.length;
    const addChild = (): unknown => this.#isInstance || this.dispatchEvent(new Event('add-child'));
    const drop = (): void => arranging.dropToFloor();
    const makeTemplate = (): void => arranging.makeTemplate();
    const buttons = [
      iconButton({ icon: 'frame', label: 'Look at it', keys: 'F', onClick: () => store.frameSelection() }),
      iconButton({ icon: 'child', label: 'Add a child', disabled: this.#isInstance, onClick: addChild }),
      iconButton({
        icon: 'floor',
        label: 'Drop to the floor',
        keys: 'G',
        disabled: !store.movable.length,
        onClick: drop,
      }),
      iconButton({ icon: 'group', label: 'Group', keys: 'Ctrl+G', disabled, onClick: () => arranging.group() }),
      iconButton({ icon: 'template', label: 'Make a template', keys: 'T', disabled, onClick: makeTemplate }),
      ...duplicateAndDeleteButtons(
        disabled,
        () => arranging.duplicate(),
        () => arranging.delete(),
      ),
    ];
    const name = namesOf(selected);
    return html`<div class="bar"><strong class="selection-name" title=${name}>${name}</strong>${buttons}</div>`;
  }

  /** Says where an edit goes and how far it reaches, where that is not plain. */
  #renderNotice(element: Element): TemplateResult | typeof nothing {
    const { store } = this;
    const { level, selected } = store;
    const repetitions = this.#isInstance ? 0 : repetitionsOf(element);
    const url = level.files.urlOf(level.sourceOf(element));
    const source = level.instances.levelIn(element) ? undefined : store.templates.sourceOf(element);
    const sentences = [
      selected.length > 1 && `An edit changes all ${selected.length}. The values shown are from ${nameOf(element)}.`,
      this.#isInstance && 'This is a copy that the game made, so it is not in the markup.',
      repetitions && `Moving or deleting this takes ${countOf(repetitions, 'copy', 'copies')} with it.`,
      (element instanceof HTMLTemplateElement || !element.isConnected) &&
        'An edit to a template changes every copy of it.',
      url && !this.#isInstance && `It is in ${relativeUrl(url, document.baseURI)}.`,
    ].filter(Boolean);
    const button = (label: string, onClick: () => void): TemplateResult =>
      html`<button type="button" class="button" @click=${onClick}>${label}</button> `;
    const buttons = [
      source && store.templates.has(source) && button('Edit its template', () => store.select(source)),
      repetitions > 1 && button('Split into single copies', () => store.arranging.split(element)),
    ].filter(Boolean);
    if (!sentences.length && !buttons.length) return nothing;
    return html`<div class="notice">
      ${sentences.length ? html`<p>${sentences.join(' ')}</p>` : nothing}${buttons}
    </div>`;
  }
}

defineElement('hybrid-inspector-details', Details);
