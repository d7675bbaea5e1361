import { attribute } from '../../../core/attributes/attribute.js';
import { name, number, parser } from '../../../core/attributes/parsers.js';
import { matchesFilter, reference } from '../../../core/elements/references.js';
import { isGameEvent } from '../../../core/runtime/cosmetic-events.js';
import { canFollow, coversTarget } from '../../../core/runtime/triggers.js';
import { parseExpression } from '../../../expressions/language.js';
import { detailOf, otherOf } from '../../../expressions/event-data.js';
import { Scope, checkSyntax } from '../../../expressions/scope.js';
import { describe } from '../../../expressions/value.js';
import { FlowNode } from '../flow-node.js';
import { ROUNDING } from '../runtime/flow-system.js';
import type { NodeRun } from '../runtime/node-run.js';

interface State {
  /** The step in which the wait ends. */
  due: number;
  listens: boolean;
}

const seconds = number({ min: 0 });
const duration = parser<number | string>('a number of 0 or more, or an {expression}', (input) =>
  typeof input === 'string' && /^\s*\{/.test(input) ? input.trim() : seconds.parse(input),
);

/**
 * Waits for an event, for a condition, or for time to pass. With several of these it waits for the first, and with
 * none, for one step.
 *
 * @tag flow-wait
 */
export class FlowWait extends FlowNode<State> {
  /** The type of event to wait for. */
  @attribute(name()) accessor event: string | null = null;

  /** The event's target. By default the scene element around it, else any element in the stage. */
  @attribute(reference()) accessor from: string | null = null;

  /** Only an event whose `other` passes this filter counts. */
  @attribute(reference()) accessor match: string | null = null;

  /** Only an event for which this expression is true counts. In it, `event` is the detail of that event. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** An expression to wait for. If it is already true, there is no wait. */
  @attribute(name('an expression')) accessor until: string | null = null;

  /** Seconds of game time, as a number or an `{expression}`. The wait lasts at least one step. */
  @attribute(duration) accessor seconds: number | string | null = null;

  /** @internal */
  override run(run: NodeRun<State>): void {
    const { tick, stage } = run.runtime;
    if (this.event && isGameEvent(this, this.event)) {
      if (this.from) run.target(this.from, 'from');
      run.state.listens = true;
      run.listen(this.event);
    }
    if (this.seconds !== null || !(run.state.listens || this.until)) {
      run.state.due = tick + Math.max(1, Math.ceil(this.#secondsIn(run) * stage.rate - ROUNDING));
    }
  }

  /** @internal */
  override finished(run: NodeRun<State>): boolean {
    const { due = Infinity, listens } = run.state;
    if (run.runtime.tick >= due || (listens && !run.listening)) return true;
    if (!this.until) {
      run.sleep(due);
      return false;
    }
    const { volatile, names } = parseExpression(this.until);
    if (run.valueIn('until', this.until)) return true;
    if (!volatile) run.sleep(due, names);
    return false;
  }

  /** @internal */
  acceptsEvent(run: NodeRun<State>, event: Event): boolean {
    const { runtime, flow } = run;
    const source = this.from ? run.find(this.from) : (run.sceneElement ?? runtime.stage);
    const isFrom = (target: unknown): boolean =>
      target instanceof Element && coversTarget(source!, target, runtime.stage) && canFollow(this, target);
    // Outside a shadow root, an event's target is retargeted to that root's host.
    if (!source || !(isFrom(event.target) || event.composedPath()[0] === source)) return false;
    const detail = detailOf(event);
    if (this.match && !matchesFilter(this, this.match, otherOf(detail))) return false;
    if (!this.test) return true;
    const { owners, locals } = flow;
    return Boolean(new Scope(runtime, this, { owners, locals, event: detail }).valueIn('test', this.test));
  }

  protected override check(): void {
    if (this.event) isGameEvent(this, this.event);
    checkSyntax(this, 'test', this.test);
    checkSyntax(this, 'until', this.until);
    if (typeof this.seconds === 'string') checkSyntax(this, 'seconds', this.seconds, 'text');
  }

  #secondsIn(run: NodeRun<State>): number {
    if (typeof this.seconds !== 'string') return this.seconds ?? 0;
    const value = run.valueIn('seconds', this.seconds, 'text');
    if (typeof value === 'number') return value;
    if (value !== undefined) run.report('seconds', this.seconds, `expected a number, not ${describe(value)}.`);
    return 0;
  }
}
