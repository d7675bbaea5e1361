// The entry of the lazy part that `inspect` loads.
import type { SceneBackend } from '../backend/scene-backend.js';
import { Inspector } from './inspector.js';
import { InspectorStore } from './store.js';

/** Adds the inspector to the stage's shadow root, until `signal` is aborted. */
export function mountInspector(backend: SceneBackend, signal: AbortSignal): InspectorStore {
  const store = new InspectorStore(backend, signal);
  const inspector = Object.assign(new Inspector(), { store });
  backend.stage.shadowRoot?.append(inspector);
  signal.addEventListener('abort', () => inspector.remove());
  return store;
}
