import { FlowAll } from './nodes/flow-all.js';
import { FlowAny } from './nodes/flow-any.js';
import { nodesIn, type Runnable, type NodeRunState } from './runtime/node-run.js';

/** Whether the saved flow knew nothing of a node: it is new to the page, or was disabled in the markup. */
type IsNew = (node: Element) => boolean;

/** The nodes that are still to come in a block that runs them in order. */
function queueOf({ node, queue, branches }: NodeRunState, isNew: IsNew): readonly Runnable[] {
  // If the node that it was at is gone, it goes on with the next one that it knows.
  const current = branches.at(0)?.node;
  const from = current ?? queue.at(0);
  // A <flow-else> is run by its <flow-if>, and is no step of a sequence.
  if (from?.parentElement !== node || from.localName === 'flow-else') return queue;
  const queued = new Set(queue);
  const toCome: Runnable[] = [];
  for (let next = current ? from.nextElementSibling : from; next; next = next.nextElementSibling) {
    const step = next as Runnable;
    if (queued.has(step) ? step.takesTurn || !step.hasAttribute('disabled') : step.takesTurn && isNew(step))
      toCome.push(step);
  }
  return toCome;
}

/** Makes a saved flow go on through its script as the page has it now. No node that it has passed runs again. */
export function fitToScript(turn: NodeRunState, isNew: IsNew): NodeRunState {
  const branches = turn.branches.map((branch) => fitToScript(branch, isNew));
  if (!(turn.node instanceof FlowAll || turn.node instanceof FlowAny))
    return { ...turn, branches, queue: queueOf(turn, isNew) };
  const added = turn.begun ? nodesIn(turn.node).filter(isNew) : [];
  for (const node of added) branches.push({ node, state: {}, queue: [], branches: [], listening: null, begun: false });
  return { ...turn, branches };
}
