// The entry of the lazy part that <flow-graph editable> loads.
import { css } from 'lit';
import type { ScriptBackend } from '../backend/script-backend.js';
import type { FlowView } from '../flow-graph/flow-view.js';
import { FlowEditor } from './flow-editor.js';
import { FlowEditorStore } from './store.js';

/** Makes the `<flow-graph>` taller while it has an editor. */
const hostStyles = css`
  :host {
    height: 36em;
  }
`;

/** Wraps a mounted graph in the editor, until `signal` is aborted. */
export async function mountEditor(view: FlowView, backend: ScriptBackend, signal: AbortSignal): Promise<void> {
  const root = view.getRootNode() as ShadowRoot;
  const store = new FlowEditorStore(backend, signal, view);
  const editor = Object.assign(new FlowEditor(), { store });
  const sheet = hostStyles.styleSheet as CSSStyleSheet;
  root.adoptedStyleSheets.push(sheet);
  root.appendChild(editor).append(view);
  signal.addEventListener('abort', () => {
    editor.remove();
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
  });
  // The graph is laid out in the space that the editor leaves for it.
  await editor.updateComplete;
  if (signal.aborted) return;
  view.editor = store;
  view.refresh(true);
}
