import { attribute } from '../../../core/attributes/attribute.js';
import { boolean } from '../../../core/attributes/parsers.js';
import { tagOf } from '../../../core/diagnostics/problems.js';
import { reference } from '../../../core/elements/references.js';
import { FlowActivator } from '../flow-activator.js';
import { FlowNode } from '../flow-node.js';
import { ObjectActivator } from '../object-activator.js';
import type { NodeRun } from '../runtime/node-run.js';
import { trace } from '../runtime/trace.js';

interface State {
  object: Element;
  id: number;
}

function activatorAt(target: Element): FlowActivator | ObjectActivator | undefined {
  if (target instanceof FlowActivator || target instanceof ObjectActivator) return target;
  return [...target.children].find((child) => child instanceof ObjectActivator);
}

/**
 * Activates an object, and can wait until it has finished.
 *
 * @tag flow-activate
 */
export class FlowActivate extends FlowNode<State> {
  /** An `<object-activator>`, an element that has one as a child, or a `<flow-activator>`. */
  @attribute(reference()) accessor target: string | null = null;

  /** Waits for the object's feedback. */
  @attribute(boolean()) accessor feedback = false;

  /** Only the first flow continues; later ones end here. */
  @attribute(boolean()) accessor oneShot = false;

  /** @internal */
  override run(run: NodeRun<State>): void {
    const { flow, runtime } = run;
    if (this.oneShot) {
      const memory = flow.flows.memory.of<{ fired: boolean }>(this);
      if (memory.fired) {
        trace(runtime, this, 'is spent, and ends the flow');
        flow.end();
        return;
      }
      memory.fired = true;
    }
    const target = run.target(this.target);
    if (!target) return;
    const activator = activatorAt(target);
    if (!activator) {
      run.report('target', this.target ?? undefined, `expected an <object-activator>, and ${tagOf(target)} has none.`);
      return;
    }
    trace(runtime, this, `activates ${tagOf(activator)}`);
    if (activator instanceof ObjectActivator) {
      run.state = { object: activator, id: activator.fire(flow.event, this.feedback) };
      return;
    }
    activator.fire(flow.event);
    if (this.feedback) run.report('feedback', undefined, `only an <object-activator> feeds back; not waiting.`);
  }

  /** @internal */
  override finished(run: NodeRun<State>): boolean {
    const { object, id = 0 } = run.state;
    if (!(object instanceof ObjectActivator) || !object.owes(id)) return true;
    run.sleep(Infinity, [object]);
    return false;
  }

  /** @internal */
  override cancel({ state: { object, id = 0 } }: NodeRun<State>): void {
    if (object instanceof ObjectActivator) object.settle(id);
  }
}
