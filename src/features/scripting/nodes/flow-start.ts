import { FlowNode } from '../flow-node.js';
import type { Entry } from '../runtime/entries.js';
import { trace } from '../runtime/trace.js';

interface State {
  fired: boolean;
}

/**
 * An entry that runs when its script starts.
 *
 * @tag flow-start
 */
export class FlowStart extends FlowNode<State> {
  /** @internal */
  override fires(entry: Entry<State>): boolean {
    entry.wake = Infinity;
    if (entry.state.fired) return false;
    trace(entry.runtime, this, 'is fired by its script');
    return (entry.state.fired = true);
  }
}
