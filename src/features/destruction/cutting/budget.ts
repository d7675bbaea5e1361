export class OverBudget extends Error {}

/** Counts steps of work. Unlike a deadline, it stops at the same place on every machine, in a worker and on the page. */
export class Budget {
  #left: number;

  constructor(steps: number) {
    this.#left = steps;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new OverBudget();
  }
}
