// The entry of the lazy part that <flow-graph> loads. It may import only types from outside src/devtools.
import type { GraphBackend } from '../backend/graph-backend.js';
import { FlowView } from './flow-view.js';

/** Draws the scripts in `subject` into a shadow root, until `signal` is aborted. */
export function mountGraph(root: ShadowRoot, subject: Element, backend: GraphBackend, signal: AbortSignal): FlowView {
  const view = Object.assign(new FlowView(), { subject, backend });
  view.setAttribute('exportparts', 'node, running, gate, value, controls');
  root.append(view);
  signal.addEventListener('abort', () => view.remove());
  view.refresh(true);
  return view;
}
