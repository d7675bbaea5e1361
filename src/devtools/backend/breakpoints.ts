import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { FlowSystem } from '../../features/scripting/runtime/flow-system.js';
import type { Flow } from '../../features/scripting/runtime/flow.js';
import { nodesIn, type NodeRun } from '../../features/scripting/runtime/node-run.js';

/** Pauses a flow and the stage before a node that has a breakpoint. It has no effect while there are no breakpoints. */
export class Breakpoints implements System {
  static readonly id = 'breakpoints';
  readonly #runtime: Runtime;
  /** The nodes that have breakpoints, with one set for each editor. */
  readonly #nodeSets = new Set<ReadonlySet<Element>>();
  /** Turns that were paused and have been resumed, so they must not pause again. */
  readonly #released = new WeakSet<NodeRun>();
  #paused: NodeRun[] = [];
  /** The flow that is being single-stepped. It pauses at its next node, with or without a breakpoint. */
  #stepped: Flow | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** The node before which the first paused flow is waiting. */
  get pausedAt(): Element | null {
    return this.#waiting.at(0)?.element ?? null;
  }

  add(nodes: ReadonlySet<Element>, signal: AbortSignal): void {
    const flows = this.#runtime.system(FlowSystem);
    this.#nodeSets.add(nodes);
    flows.shouldBreak = (run) => this.#shouldPause(run);
    signal.addEventListener('abort', () => {
      this.#nodeSets.delete(nodes);
      if (this.#nodeSets.size) return;
      flows.shouldBreak = undefined;
      if (this.pausedAt) this.#runtime.stage.paused = false;
      this.load();
    });
  }

  /**
   * Resumes the first paused flow within the step in which it paused, so that a breakpoint costs no game time.
   * @param singleStep - Whether to pause again at the flow's next node.
   */
  resume(singleStep: boolean): void {
    const runtime = this.#runtime;
    const [run, ...others] = this.#waiting;
    if (!run || !runtime.commit()) return;
    const { flow } = run;
    this.#paused = others;
    this.#released.add(run);
    this.#stepped = singleStep ? flow : null;
    runtime.stage.paused = others.length > 0;
    runtime.continueStep(() => flow.advance());
    if (singleStep && flow.ended) runtime.stage.paused = true;
  }

  /** Releases the paused flows if the page or the player has resumed the stage. */
  input(): void {
    if (!this.#paused.length || this.#runtime.stage.paused) return;
    for (const run of this.#paused.splice(0)) this.#released.add(run);
    this.#stepped = null;
  }

  load(): void {
    this.#paused = [];
    this.#stepped = null;
  }

  get #waiting(): NodeRun[] {
    return this.#paused.filter(({ flow }) => !flow.ended);
  }

  #shouldPause(run: NodeRun): boolean {
    const { flow } = run;
    const { driver, resimulating, stage } = this.#runtime;
    if (driver || resimulating || this.#released.has(run)) return false;
    if (!this.#paused.some((paused) => paused.flow === flow)) {
      if (flow !== this.#stepped && !this.#hasBreakpoint(run)) return false;
      this.#paused.push(run);
      stage.paused = true;
    }
    flow.wake = 0;
    return true;
  }

  /** A breakpoint on an entry or an activator pauses before its first node. */
  #hasBreakpoint({ element, flow: { source } }: NodeRun): boolean {
    for (const nodes of this.#nodeSets) {
      if (nodes.has(element) || (nodes.has(source) && nodesIn(source)[0] === element)) return true;
    }
    return false;
  }
}
