import type { Runtime } from '../../core/runtime.js';
import type { System } from '../../core/system.js';
import type { Flow } from '../../flow/flow.js';
import { Flows } from '../../flow/flows.js';
import { nodesIn, type Turn } from '../../flow/turn.js';

/** Holds a flow before a marked node, and pauses the stage. With no marks it changes nothing. */
export class Breakpoints implements System {
  static readonly id = 'breakpoints';
  readonly #runtime: Runtime;
  /** One set for each editor. */
  readonly #nodeSets = new Set<ReadonlySet<Element>>();
  /** Those that were held, and may now begin. */
  readonly #released = new WeakSet<Turn>();
  #paused: Turn[] = [];
  /** The flow that stops at its next node, marked or not. */
  #stepped: Flow | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** The node before which the first held flow stands. */
  get pausedAt(): Element | null {
    return this.#waiting.at(0)?.element ?? null;
  }

  add(nodes: ReadonlySet<Element>, signal: AbortSignal): void {
    const flows = this.#runtime.system(Flows);
    this.#nodeSets.add(nodes);
    flows.halts = (turn) => this.#shouldPause(turn);
    signal.addEventListener('abort', () => {
      this.#nodeSets.delete(nodes);
      if (this.#nodeSets.size) return;
      flows.halts = undefined;
      if (this.pausedAt) this.#runtime.stage.paused = false;
      this.load();
    });
  }

  /**
   * Lets the first held flow go on, within the step in which it was held, so that the stop costs it no game time.
   * @param follow - It stops again at its next node.
   */
  resume(singleStep: boolean): void {
    const runtime = this.#runtime;
    const [turn, ...others] = this.#waiting;
    if (!turn || !runtime.commit()) return;
    const { flow } = turn;
    this.#paused = others;
    this.#released.add(turn);
    this.#stepped = singleStep ? flow : null;
    runtime.stage.paused = others.length > 0;
    runtime.stepping = true;
    try {
      flow.advance();
    } finally {
      runtime.stepping = false;
    }
    if (singleStep && flow.ended) runtime.stage.paused = true;
  }

  /** The page or the player may resume the stage too. */
  input(): void {
    if (!this.#paused.length || this.#runtime.stage.paused) return;
    for (const turn of this.#paused.splice(0)) this.#released.add(turn);
    this.#stepped = null;
  }

  load(): void {
    this.#paused = [];
    this.#stepped = null;
  }

  get #waiting(): Turn[] {
    return this.#paused.filter(({ flow }) => !flow.ended);
  }

  #shouldPause(turn: Turn): boolean {
    const { flow } = turn;
    const { driver, resimulating, stage } = this.#runtime;
    if (driver || resimulating || this.#released.has(turn)) return false;
    if (!this.#paused.some((paused) => paused.flow === flow)) {
      if (flow !== this.#stepped && !this.#hasBreakpoint(turn)) return false;
      this.#paused.push(turn);
      stage.paused = true;
    }
    flow.wake = 0;
    return true;
  }

  /** A mark on an entry or an activator stands before its first node. */
  #hasBreakpoint({ element, flow: { source } }: Turn): boolean {
    for (const nodes of this.#nodeSets) {
      if (nodes.has(element) || (nodes.has(source) && nodesIn(source)[0] === element)) return true;
    }
    return false;
  }
}
