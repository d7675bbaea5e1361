import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Problem } from '../../core/diagnostics/problems.js';
import { isUnresolved } from '../editing/unresolved.js';
import './attribute-field.js';
import type { AttributeField } from './attribute-field.js';
import { defineElement } from './define.js';
import { StoreElement } from './store-element.js';
import { baseStyles } from './styles.js';
import { textFields } from './text-fields.js';

/** Attributes that most tags have and few pages set. They are listed last unless the element has them. */
const RARELY_SET = ['at', 'angle', 'plane', 'bone', 'outline', 'cosmetic', 'hidden', 'disabled', 'class'];
/** Listed first, with those that the element has. */
const ALWAYS_WANTED = ['id', 'position', 'rotation', 'scale'];
/** Stage attributes for which the inspector has buttons. */
const STAGE_CONTROLS = ['inspect', 'paused'];
const TAKES_PARAMETERS = 'prefab-copy, prefab-spawner, template, flow-macro';

const styles = css`
  :host {
    display: block;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 2px 4px 8px 10px;
    border: 0;
  }
  .problems {
    padding: 4px 0;
    color: var(--tool-error);
    white-space: pre-line;
  }
  .text {
    display: block;
    width: calc(100% - 26px);
    height: auto;
    margin: 3px 0;
    padding: 3px 5px;
    resize: vertical;
  }
  .new-parameter {
    width: calc(100% - 26px);
    margin-top: 6px;
  }
`;

/** A problem's message without its prefix, which names the element and the attribute. */
function shortMessage({ message }: Problem): string {
  return message.replace(/^<.*?>( [\w-]+(=".*?")?)?: /, '');
}

/** A field for each attribute that an element has, or that its tag declares. */
export class AttributeList extends StoreElement {
  static override styles = [baseStyles, styles];
  static override properties = { element: { attribute: false }, disabled: { type: Boolean }, last: {} };

  declare element: Element | null;
  declare disabled: boolean;
  /** The name of an attribute to list at the very end. */
  declare last: string | undefined;
  /** Sorted once for each element, so that fields do not move while they are edited. */
  #names = new Set<string>();

  override focus(): void {
    this.#fields.at(0)?.focus();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { element } = this;
    if (changed.has('element')) {
      // Blurring commits typed text to the previous element before its fields are removed.
      const active = this.shadowRoot?.activeElement;
      ((active?.shadowRoot?.activeElement ?? active) as HTMLElement | null)?.blur();
      this.#names = new Set(element ? this.#sortedNames(element) : []);
    }
    for (const name of element?.getAttributeNames() ?? []) this.#names.add(name);
  }

  protected override render(): unknown {
    return this.element ? keyed(this.element, this.#renderFields(this.element)) : nothing;
  }

  #renderFields(element: Element): TemplateResult {
    const { store, disabled } = this;
    const problems = store.backend.problems.filter((problem) => problem.element === element && isUnresolved(problem));
    const general = problems.filter(({ attribute }) => !attribute).map(shortMessage);
    const names = [...this.#names].filter((name) => this.#isListed(element, name));
    const field = (name: string): TemplateResult => {
      const problem = problems.findLast(({ attribute }) => attribute === name);
      return html`
        <hybrid-attribute-field
          .store=${store}
          .element=${element}
          .name=${name}
          .problem=${problem ? shortMessage(problem) : ''}
          .disabled=${disabled}
        ></hybrid-attribute-field>
      `;
    };
    return html`
      <fieldset aria-label="Attributes" ?disabled=${disabled}>
        ${general.length ? html`<p class="problems">${general.join('\n')}</p>` : nothing} ${textFields(store, element)}
        ${repeat(names, (name) => name, field)}
        ${element.matches(TAKES_PARAMETERS) ? this.#renderNewParameter() : nothing}
      </fieldset>
    `;
  }

  /** Parameters have no declarations, so the user types the name of a new one. */
  #renderNewParameter(): TemplateResult {
    return html`
      <input
        class="new-parameter"
        aria-label="New parameter"
        placeholder="Name a new data-… parameter"
        @change=${({ target }: Event) => this.#addParameter(target as HTMLInputElement)}
      />
    `;
  }

  get #fields(): AttributeField[] {
    return [...this.renderRoot.querySelectorAll<AttributeField>('hybrid-attribute-field')];
  }

  #sortedNames(element: Element): string[] {
    const rank = (name: string): number => {
      if (name === this.last) return RARELY_SET.length;
      return element.hasAttribute(name) || ALWAYS_WANTED.includes(name) ? -2 : RARELY_SET.indexOf(name);
    };
    const declared = this.store.backend.declarationsOf(element).keys();
    return ['id', ...declared, ...element.getAttributeNames(), 'class'].sort((a, b) => rank(a) - rank(b));
  }

  #isListed(element: Element, name: string): boolean {
    if (element === this.store.backend.stage) return !STAGE_CONTROLS.includes(name);
    // The stage rewrites a label's style in every frame.
    return name !== 'style' || element.localName !== 'world-label';
  }

  async #addParameter(input: HTMLInputElement): Promise<void> {
    const name = `data-${input.value.trim().replace(/^data-/, '')}`.toLowerCase();
    input.value = '';
    if (!/^data-[\w-]+$/.test(name)) return;
    this.#names.add(name);
    this.requestUpdate();
    await this.updateComplete;
    const field = this.#fields.find((each) => each.name === name);
    await field?.updateComplete;
    field?.focus();
  }
}

defineElement('hybrid-attribute-list', AttributeList);
