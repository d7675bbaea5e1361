import type { Problem } from '../../core/problems.js';
import { make, update } from '../editing/make.js';
import { isUnresolved } from '../editing/unresolved.js';
import type { SceneBackend } from '../backend/scene-backend.js';

/** The stage's problems, newest first. Each leads to its element. */
export class ProblemList {
  readonly box: HTMLElement;
  readonly #backend: SceneBackend;
  readonly #go: (element: Element) => void;
  readonly #list = make('ul', 'problems');
  readonly #none = make('p', 'hint', {}, 'Nothing has gone wrong.');
  readonly #rows = new Map<Problem, HTMLElement>();

  constructor(backend: SceneBackend, go: (element: Element) => void) {
    this.#backend = backend;
    this.#go = go;
    this.box = make('div', 'scroller', {}, this.#none, this.#list);
  }

  /** Tells how many still stand. */
  refresh(): number {
    const { problems } = this.#backend;
    for (const problem of problems.slice(this.#rows.size)) {
      const button = make('button', '', { onclick: () => this.#go(problem.element) }, problem.message);
      this.#rows.set(problem, button);
      this.#list.prepend(make('li', '', {}, button));
    }
    for (const [problem, row] of this.#rows) update(row, { className: isUnresolved(problem) ? '' : 'past' });
    update(this.#none, { hidden: problems.length > 0 });
    return problems.filter(isUnresolved).length;
  }
}
