import { FlowAll } from './nodes/flow-all.js';
import { FlowAny } from './nodes/flow-any.js';
import { nodesIn, type Runnable, type NodeRunState } from './runtime/node-run.js';

/** Whether a node was unknown to the saved flow, because it has since been added to the page or was disabled. */
type IsNew = (node: Element) => boolean;

/** The remaining nodes of a block that runs its children in order. */
function queueOf({ node, queue, branches }: NodeRunState, isNew: IsNew): readonly Runnable[] {
  // If the current node has been removed, continue from the next queued one.
  const current = branches.at(0)?.node;
  const from = current ?? queue.at(0);
  // A <flow-else> is run by its <flow-if>, so it is not part of a sequence.
  if (from?.parentElement !== node || from.localName === 'flow-else') return queue;
  const queued = new Set(queue);
  const remaining: Runnable[] = [];
  for (let next = current ? from.nextElementSibling : from; next; next = next.nextElementSibling) {
    const step = next as Runnable;
    if (queued.has(step) ? step.runsInSequence || !step.hasAttribute('disabled') : step.runsInSequence && isNew(step))
      remaining.push(step);
  }
  return remaining;
}

/** Adapts a saved flow to the page's current script. Nodes that the flow has passed do not run again. */
export function fitToScript(run: NodeRunState, isNew: IsNew): NodeRunState {
  const branches = run.branches.map((branch) => fitToScript(branch, isNew));
  if (!(run.node instanceof FlowAll || run.node instanceof FlowAny))
    return { ...run, branches, queue: queueOf(run, isNew) };
  const added = run.begun ? nodesIn(run.node).filter(isNew) : [];
  for (const node of added) branches.push({ node, state: {}, queue: [], branches: [], listening: null, begun: false });
  return { ...run, branches };
}
