import { tagOf } from '../../core/diagnostics/problems.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { GameMenu } from './game-menu.js';
import { Hints } from './hints.js';
import { Menu } from './menu.js';

/** Runs a stage's `<game-menu>` and its `<input-hint>` elements. */
export default class Menus implements System {
  static readonly id = 'menus';
  readonly hints: Hints;
  readonly #runtime: Runtime;
  /** The menus that are in the game. The first is the one that works. */
  readonly #elements = new Set<GameMenu>();
  #menu: Menu | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.hints = new Hints(runtime);
  }

  /** Takes in a menu that has been added, edited or removed. */
  updateMenu(element: GameMenu): void {
    const { wanted, host } = element.elementRecord;
    if (wanted && host === this.#runtime) this.#elements.add(element);
    else this.#elements.delete(element);
    const first = [...this.#elements].at(0);
    if (first !== this.#menu?.element) {
      this.#menu?.dispose();
      this.#menu = first ? new Menu(this.#runtime, first) : null;
    }
    this.#menu?.render();
    if (first && first !== element && this.#elements.has(element))
      element.elementRecord.report({ text: `the stage has ${tagOf(first)} already; ignoring this one.` });
  }

  isOpen(element: GameMenu): boolean {
    return element === this.#menu?.element && this.#menu.page !== null;
  }

  setOpen(element: GameMenu, open: boolean): void {
    if (!this.#runtime.stepping) this.#runtime.commitQueue.apply();
    if (element === this.#menu?.element) this.#menu.setOpen(open);
  }

  start(): void {
    this.#menu?.preferences.apply();
    this.hints.refresh();
  }

  draw(): void {
    this.#menu?.update();
    this.hints.refreshIfRebound();
  }

  dispose(): void {
    this.#menu?.dispose();
  }
}
