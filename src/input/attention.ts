import type { Runtime } from '../core/runtime/runtime.js';

/** Knows when the players are in a menu or at a title screen, where their devices do not reach the game. */
export class Attention {
  static readonly id = 'attention';
  /** The open menus and `pause` panels. */
  readonly holders = new Set<Element>();
  /** True while a panel over a running game has the gamepad's d-pad and its A and B buttons. */
  padTaken = false;
  readonly #runtime: Runtime;
  /** Whether the stage resumes when the last holder lets go. */
  #resumes = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Whether the page has resumed the stage over the holders' heads, which closes them. */
  get overruled(): boolean {
    return !this.#runtime.stage.paused && !this.#runtime.driver;
  }

  /**
   * Takes the players' input, and pauses the stage. A network session goes on, for the other players.
   * @param resumes - Whether the stage resumes afterwards even if it was paused already.
   */
  hold(holder: Element, resumes = false): void {
    const { stage, driver } = this.#runtime;
    this.holders.add(holder);
    if (driver) return;
    this.#resumes ||= resumes || !stage.paused;
    stage.paused = true;
  }

  release(holder: Element): void {
    if (!this.holders.delete(holder) || this.holders.size) return;
    if (this.#resumes && !this.#runtime.driver) this.#runtime.stage.paused = false;
    this.#resumes = false;
  }
}

/** Whether a menu or a `pause` panel has the players' input. */
export function isInMenu(runtime: Runtime): boolean {
  const attention = runtime.existing(Attention);
  return attention !== undefined && attention.holders.size > 0 && !attention.overruled;
}
