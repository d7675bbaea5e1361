import { css, html, LitElement, nothing, type TemplateResult } from 'lit';
import type { ToolStore } from '../editing/tool-store.js';
import { defineElement } from './define.js';
import { baseStyles } from './styles.js';

const styles = css`
  :host {
    display: contents;
  }
  textarea {
    position: absolute;
    z-index: 2;
    inset: 40px 8px 48px;
    width: auto;
    height: auto;
    font: 12px monospace;
    white-space: pre;
    resize: none;
  }
`;

/** The Copy HTML button. Where the clipboard is unavailable, it shows the markup for the user to copy. */
export class CopyButton extends LitElement {
  static override styles = [baseStyles, styles];
  static override properties = { store: { attribute: false }, tooltip: {}, fallbackText: { state: true } };

  declare store: ToolStore;
  declare tooltip: string;
  declare private fallbackText: string | undefined;

  protected override render(): TemplateResult {
    return html`
      <button type="button" class="button" title=${this.tooltip} @click=${() => this.#copy()}>Copy HTML</button>
      ${this.fallbackText === undefined ? nothing : this.#renderFallback(this.fallbackText)}
    `;
  }

  #renderFallback(text: string): TemplateResult {
    return html`
      <textarea
        readonly
        aria-label="The markup"
        .value=${text}
        @blur=${() => (this.fallbackText = undefined)}
        @keydown=${({ key }: KeyboardEvent) => key === 'Escape' && this.renderRoot.querySelector('button')?.focus()}
      ></textarea>
    `;
  }

  async #copy(): Promise<void> {
    const text = this.store.markup();
    try {
      await navigator.clipboard.writeText(text);
      this.store.setStatus(`Copied ${text.split('\n').length} lines of HTML.`);
    } catch {
      // Plain http has no clipboard, and an iframe may be denied it.
      this.fallbackText = text;
      this.store.setStatus('The browser keeps the clipboard from this page. Press Ctrl+C to copy, then Escape.');
      await this.updateComplete;
      const area = this.renderRoot.querySelector('textarea');
      area?.focus();
      area?.select();
    }
  }
}

defineElement('hybrid-copy-button', CopyButton);
