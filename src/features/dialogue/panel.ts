import { html, nothing, render, type TemplateResult } from 'lit';
import type { Conversation } from './conversation.js';
import type { DialogueBox } from './dialogue-box.js';
import type { DialogueLine } from './lines.js';
import { panelStyles } from './panel-styles.js';

interface View {
  readonly line: DialogueLine;
  readonly typed: number;
  readonly highlighted: number;
  readonly label: string;
}

/** Draws a `<dialogue-box>`, and turns clicks and keys on it into its commands. */
export class Panel {
  readonly #box: DialogueBox;
  readonly #root: ShadowRoot;
  #view: View | null = null;
  /** True while a command is queued. A second click in the same step would answer a line that nobody has seen. */
  #commandPending = false;
  /** Where the focus was before the dialogue took it. */
  #focusBefore: Element | null = null;

  constructor(box: DialogueBox) {
    this.#box = box;
    this.#root = box.attachShadow({ mode: 'open' });
    this.#root.adoptedStyleSheets = [panelStyles.styleSheet as CSSStyleSheet];
    render(this.#template(), this.#root);
  }

  show(conversation: Conversation | undefined): void {
    this.#commandPending = false;
    const before = this.#view;
    const line = conversation?.state.line;
    if (!line && !before) return;
    const { highlighted = 0 } = conversation?.state ?? {};
    const view = line ? { line, typed: conversation.typed, highlighted, label: this.#box.nextLabel } : null;
    const moved = view?.line !== before?.line || view?.highlighted !== before?.highlighted;
    if (!moved && view?.typed === before?.typed && view?.label === before?.label) return;
    const hadFocus = this.#root.activeElement !== null;
    this.#view = view;
    render(this.#template(), this.#root);
    if (moved) this.#moveFocus(hadFocus);
    if (moved) this.#scroll(view?.line !== before?.line);
  }

  /** Scrolls to the top of a new line, or to the highlighted choice. `scrollIntoView` would scroll the page too. */
  #scroll(isNewLine: boolean): void {
    const panel = this.#root.querySelector('[part=panel]');
    const choice = this.#root.querySelector<HTMLElement>('[part~=highlighted]');
    if (panel) panel.scrollTop = choice && !isNewLine ? choice.offsetTop + choice.offsetHeight - panel.clientHeight : 0;
  }

  #template(): TemplateResult {
    const line = this.#view?.line;
    // The live region must always exist, or screen readers ignore it. It gets whole lines, not single letters.
    return html`
      <p class="spoken" aria-live="polite" aria-atomic="true">
        ${line?.speaker ? `${line.speaker}: ` : ''}${line?.text}
      </p>
      ${this.#view ? this.#panel(this.#view) : nothing}
    `;
  }

  #panel({ line: { speaker, text, choices }, typed, highlighted, label }: View): TemplateResult {
    // Do not split a surrogate pair: half an emoji shows as a broken character.
    const cut = /[\udc00-\udfff]/.test(text.charAt(typed)) ? typed - 1 : typed;
    const words = html`${text.slice(0, cut)}<span class="untyped">${text.slice(cut)}</span>`;
    const buttons = choices.map(
      (choice, index) => html`
        <button
          part=${index === highlighted ? 'choice highlighted' : 'choice'}
          @click=${(event: Event) => this.#choose(event, index)}
          @focus=${() => this.#highlight(index)}
          .textContent=${choice.text}
        ></button>
      `,
    );
    return html`
      <div part="panel" role="group" aria-label=${speaker || nothing} @click=${this.#advance} @keydown=${this.#onKey}>
        ${speaker ? html`<div part="speaker" dir="auto" aria-hidden="true">${speaker}</div>` : nothing}
        <div part="text" dir="auto" aria-hidden="true">${words}</div>
        ${choices.length ? html`<div part="choices">${buttons}</div>` : html`<button part="next" aria-label=${label}></button>`}
      </div>
    `;
  }

  readonly #advance = (): void => {
    const view = this.#view;
    if (view && this.#maySend()) this.#box[view.typed < view.line.text.length ? 'reveal' : 'next']();
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    // Ignore key repeat, so that a key held since before the dialogue does not skip lines.
    if (event.repeat && (event.key === 'Enter' || event.key === ' ')) event.preventDefault();
    if (event.key === 'Escape' && this.#maySend()) this.#box.skip();
  };

  #choose(event: Event, index: number): void {
    event.stopPropagation();
    if (this.#maySend()) this.#box.choose(index);
  }

  #highlight(index: number): void {
    if (index !== this.#view?.highlighted && !this.#commandPending) this.#box.highlight(index);
  }

  #maySend(): boolean {
    if (this.#commandPending || this.#box.elementRecord.runtime?.stage.paused) return false;
    return (this.#commandPending = true);
  }

  /**
   * Takes the focus from the game or the body, never from a field or the rest of the page, and restores it afterwards.
   */
  #moveFocus(hadFocus: boolean): void {
    const box = this.#box;
    const stage = box.elementRecord.runtime?.stage;
    if (!this.#view) {
      if (hadFocus && this.#focusBefore instanceof HTMLElement) this.#focusBefore.focus({ preventScroll: true });
      this.#focusBefore = null;
      return;
    }
    if (!hadFocus) {
      const { activeElement, body } = box.ownerDocument;
      const inGame = stage?.matches(':focus, :has(button:focus)') || activeElement === body;
      if (!inGame || box.passive || stage?.noInput || !box.ownerDocument.hasFocus()) return;
      this.#focusBefore = (box.getRootNode() as Document | ShadowRoot).activeElement;
    }
    this.#root.querySelector<HTMLElement>('[part~=highlighted], [part=next]')?.focus({ preventScroll: true });
  }
}
