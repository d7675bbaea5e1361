import { css, html, nothing, type TemplateResult } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { guard } from 'lit/directives/guard.js';
import type { Declaration } from '../../core/attributes/attribute.js';
import { formatNumber } from '../editing/format.js';
import { iconButton } from './buttons.js';
import { controlFor, textControl, type Control } from './controls.js';
import { defineElement } from './define.js';
import { StoreElement } from './store-element.js';
import { baseStyles } from './styles.js';

/** A template's `{parameter}`, which is substituted before the value is parsed. */
const PARAMETER = /\{[\w-]+\}/;

const styles = css`
  :host {
    display: block;
  }
  .field {
    display: grid;
    grid-template-columns: minmax(72px, 31%) minmax(0, 1fr) 26px;
    align-items: center;
    min-height: 28px;
  }
  .name {
    padding-right: 6px;
    overflow: hidden;
    color: var(--tool-muted);
    white-space: nowrap;
    text-overflow: ellipsis;
  }
  .set .name {
    color: inherit;
    font-weight: 600;
  }
  .inputs,
  .choice {
    display: flex;
    align-items: center;
    gap: 3px;
  }
  .inputs:has(.choice) {
    flex-wrap: wrap;
    gap: 5px 9px;
    padding: 4px 0;
  }
  input:not([type]),
  select {
    flex: 1;
    width: 0;
  }
  [type='color'] {
    flex: none;
    width: 34px;
    padding: 0 1px;
    cursor: pointer;
  }
  /* The arrow is drawn, and the real <select> lies over it unseen. */
  .list {
    position: relative;
    flex: none;
    width: 24px;
    height: 24px;
    border-radius: 5px;
    background: var(--tool-raised);
  }
  .list::before {
    content: '';
    position: absolute;
    inset: 10px 7px 9px;
    background: currentColor;
    clip-path: polygon(0 0, 100% 0, 50% 100%);
  }
  .list:has(:focus-visible) {
    outline: 2px solid var(--tool-accent);
  }
  .list select {
    position: absolute;
    width: 100%;
    opacity: 0;
    cursor: pointer;
  }
  .unset {
    opacity: 0.35;
  }
  .axis-x {
    border-left: 3px solid #f2555a;
  }
  .axis-y {
    border-left: 3px solid #5cc74f;
  }
  .axis-z {
    border-left: 3px solid #4a90ff;
  }
  .undo {
    color: var(--tool-muted);
  }
  .note {
    grid-column: 2 / -1;
    padding-bottom: 3px;
    color: var(--tool-muted);
    font-size: 12px;
    overflow-wrap: anywhere;
  }
  .invalid :is(.note, .name) {
    color: var(--tool-error);
  }
  [aria-invalid] {
    border-color: var(--tool-error);
  }
`;

/** Edits one attribute of one element, and shows its error or its live value. Use a new field for another attribute. */
export class AttributeField extends StoreElement {
  static override styles = [baseStyles, styles];
  static override properties = {
    element: { attribute: false },
    name: {},
    problem: {},
    disabled: { type: Boolean },
    rejection: { state: true },
    revision: { state: true },
  };

  declare element: Element;
  declare name: string;
  /** The stage's message about this attribute, if it has one. */
  declare problem: string;
  declare disabled: boolean;
  /** Why the typed value was not written. */
  declare private rejection: string;
  declare private revision: number;
  #declaration: Declaration | undefined;
  #control = textControl();
  #text: string | null = null;
  /** Identifies a run of continuous writes to the history. */
  #gesture = {};

  constructor() {
    super();
    this.rejection = '';
    this.revision = 0;
  }

  override focus(): void {
    this.#inputs.at(0)?.focus();
  }

  protected override willUpdate(): void {
    const text = this.store.level.sourceOf(this.element).getAttribute(this.name);
    if (!this.hasUpdated) {
      this.#declaration = this.store.backend.declarationsOf(this.element).get(this.name);
      this.#control = this.#chooseControl(text);
    }
    if (text !== this.#text) this.#revert();
    this.#text = text;
  }

  protected override render(): TemplateResult {
    const { store, element, name, revision, disabled, rejection } = this;
    const text = this.#text;
    const error = rejection || this.#validate(text) || this.problem;
    const note = error || this.#liveValue();
    const invalid = error !== '';
    const write = this.#write.bind(this);
    const inputs = (): unknown => this.#control({ store, element, name, text, revision, invalid, disabled, write });
    const reset = (): void => {
      write(null);
      this.focus();
    };
    return html`
      <div
        class=${classMap({ field: true, set: text !== null, invalid })}
        @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && this.#revert()}
        @focusin=${() => (this.#gesture = {})}
        @change=${() => (this.#gesture = {})}
      >
        <span
          class="name"
          title=${this.#declaration ? `${name}: ${this.#declaration.parser.expected('')}` : name}
          @click=${() => this.#inputs.at(-1)?.focus()}
          >${name}</span
        >
        <div class="inputs">${guard([revision, invalid, disabled, store.level.listVersion], inputs)}</div>
        ${text === null || disabled ? nothing : iconButton({ icon: 'undo', label: `Reset ${name}`, onClick: reset })}
        <p id="note" class="note" role=${rejection ? 'alert' : nothing} ?hidden=${!note}>${note}</p>
      </div>
    `;
  }

  get #inputs(): HTMLElement[] {
    return [...this.renderRoot.querySelectorAll<HTMLElement>('input, :not(.list) > select')];
  }

  #chooseControl(text: string | null): Control {
    const declaration = this.#declaration;
    return declaration && !this.#isParameter(text) ? controlFor(this.store, this.element, declaration) : textControl();
  }

  /** Discards what has been typed, and shows the attribute's value. */
  #revert(): void {
    this.rejection = '';
    this.revision++;
  }

  #isParameter(text: string | null): boolean {
    return !this.store.level.sourceOf(this.element).isConnected && PARAMETER.test(text ?? '');
  }

  /** Returns an error message, or an empty string for a valid value. */
  #validate(text: string | null): string {
    const parser = this.#declaration?.parser;
    if (text === null || !parser || this.#isParameter(text) || parser.parse(text) !== undefined) return '';
    return `Expected ${parser.expected(text)}.`;
  }

  /** The value in the running game, if it differs from the starting value. */
  #liveValue(): string {
    const { element, name } = this;
    const { backend } = this.store;
    const declaration = this.#declaration;
    if (!declaration || !backend.isLive(element)) return '';
    const initial = backend.initialValueOf(element, name);
    // `at` and `angle` mirror `position` and `rotation`. Only the pair that the markup uses shows a live value.
    if (declaration.live && initial === null) return '';
    if (/^(position|rotation)$/.test(name) && element.matches('[at], [angle]')) return '';
    const rounded = (value: unknown): string =>
      backend.show(value).replace(/-?\d+\.\d+(e-\d+)?|-?\de-\d+/g, (number) => formatNumber(Number(number), 2));
    const current = rounded(Reflect.get(element, declaration.property));
    return current === rounded(initial) ? '' : `now ${current}`;
  }

  #write(text: string | null, continuous = false): void {
    const { element, name } = this;
    const { backend } = this.store;
    const danger = text !== null && backend.dangerIn(element, name, text);
    this.rejection = danger ? `This cannot be edited here: ${danger}.` : this.#validate(text);
    this.rejection ||= this.store.setAttribute(element, name, text, continuous ? this.#gesture : undefined);
    if (!this.rejection) this.#revert();
  }
}

defineElement('hybrid-attribute-field', AttributeField);
