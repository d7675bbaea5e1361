import { css, html, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Problem } from '../../core/diagnostics/problems.js';
import { isUnresolved } from '../editing/unresolved.js';
import { defineElement } from '../ui/define.js';
import { StoreElement } from '../ui/store-element.js';
import { baseStyles } from '../ui/styles.js';

const styles = css`
  :host {
    display: contents;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .problem {
    width: 100%;
    padding: 8px 10px;
    border: 0;
    border-bottom: 1px solid var(--tool-border);
    background: none;
    box-shadow: inset 3px 0 var(--tool-error);
    color: inherit;
    font: inherit;
    text-align: left;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .problem:hover {
    background: var(--tool-raised);
  }
`;

/** The problems that still hold, newest first. A click on one fires `problem-select`, with its element as the detail. */
export class ProblemList extends StoreElement {
  static override styles = [baseStyles, styles];

  protected override render(): TemplateResult {
    const problems = this.store.backend.problems.filter(isUnresolved);
    return html`
      <div class="scroller">
        <p class="hint" ?hidden=${problems.length > 0}>Nothing is wrong.</p>
        <ul>
          ${repeat(
            problems.toReversed(),
            (problem) => problem,
            (problem) => this.#renderProblem(problem),
          )}
        </ul>
      </div>
    `;
  }

  #renderProblem(problem: Problem): TemplateResult {
    const onClick = (): unknown => this.dispatchEvent(new CustomEvent('problem-select', { detail: problem.element }));
    return html`
      <li>
        <button class="problem" @click=${onClick}>${problem.message}</button>
      </li>
    `;
  }
}

defineElement('hybrid-inspector-problems', ProblemList);
