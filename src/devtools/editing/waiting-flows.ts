import type { Runtime } from '../../core/runtime/runtime.js';
import { FlowSystem } from '../../features/scripting/runtime/flow-system.js';
import { NodeRun, nodesIn } from '../../features/scripting/runtime/node-run.js';
import type { Change } from './saver.js';

/** For a block whose current node was taken away: the nodes that it had passed by then. */
const passedBy = new WeakMap<NodeRun, ReadonlySet<Element>>();

/** A block queues its child nodes when it begins. This queues them again, as they now stand. */
function requeue(run: NodeRun): void {
  if (run.element.matches('flow-all, flow-any')) return;
  const nodes = nodesIn(run.element);
  const current = run.branches.at(0)?.element;
  const passed = passedBy.get(run);
  if (current) passedBy.delete(run);
  if (current && nodes.includes(current)) run.queue = nodes.slice(nodes.indexOf(current) + 1);
  else if (!current && passed) run.queue = nodes.slice(nodes.findLastIndex((node) => passed.has(node)) + 1);
}

function fit(run: NodeRun, edited: ReadonlySet<Node>, begun: ReadonlySet<NodeRun>): void {
  const { element, flow } = run;
  run.branches = run.branches.flatMap((branch) => {
    const node = branch.element;
    // A <flow-else> is run by the <flow-if> beside it.
    const isElse = node.localName === 'flow-else';
    if (node.isConnected && !node.disabled && (isElse || node.parentElement === element)) {
      if (branch.branches.length || !edited.has(node) || !begun.has(branch)) return branch;
      branch.cancel();
      return new NodeRun(flow, node);
    }
    branch.cancel();
    if (!isElse) passedBy.set(run, new Set(nodesIn(element).filter((each) => !run.queue.includes(each))));
    return [];
  });
  requeue(run);
  for (const branch of run.branches) fit(branch, edited, begun);
}

/** Makes each waiting flow go on through its script as it now stands. A node that was edited begins again. */
export function fitFlows(runtime: Runtime, changes: readonly Change[]): void {
  const flows = runtime.existing(FlowSystem);
  if (!flows) return;
  const edited = new Set<Node>();
  for (const change of changes) if (change.kind === 'attribute' && change.name !== 'id') edited.add(change.node);
  const removed = changes.flatMap((change) => (change.kind === 'place' && !change.to ? [change.node] : []));
  const begun = new Set(flows.waits.runs());
  for (const flow of [...flows.live.values()]) {
    if (removed.some((node) => node.contains(flow.source))) flow.end();
    // A flow may outlive its element, as that of a spawned copy does.
    if (!flow.source.isConnected) continue;
    fit(flow.root, edited, begun);
    flow.wake = 0;
  }
}
