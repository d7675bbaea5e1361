import type { Problem } from '../../core/problems.js';
import { make, update } from '../editing/make.js';
import { isStanding } from '../editing/standing.js';
import type { SceneProbe } from '../scene-probe.js';

/** The stage's problems, newest first. Each leads to its element. */
export class ProblemList {
  readonly box: HTMLElement;
  readonly #probe: SceneProbe;
  readonly #go: (element: Element) => void;
  readonly #list = make('ul', 'problems');
  readonly #none = make('p', 'hint', {}, 'Nothing has gone wrong.');
  readonly #rows = new Map<Problem, HTMLElement>();

  constructor(probe: SceneProbe, go: (element: Element) => void) {
    this.#probe = probe;
    this.#go = go;
    this.box = make('div', 'scroller', {}, this.#none, this.#list);
  }

  /** Tells how many still stand. */
  refresh(): number {
    const { problems } = this.#probe;
    for (const problem of problems.slice(this.#rows.size)) {
      const button = make('button', '', { onclick: () => this.#go(problem.element) }, problem.message);
      this.#rows.set(problem, button);
      this.#list.prepend(make('li', '', {}, button));
    }
    for (const [problem, row] of this.#rows) update(row, { className: isStanding(problem) ? '' : 'past' });
    update(this.#none, { hidden: problems.length > 0 });
    return problems.filter(isStanding).length;
  }
}
