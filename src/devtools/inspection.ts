import { causeOf } from '../core/diagnostics/problems.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { System } from '../core/runtime/system.js';
import type { HybridStage } from '../stage/hybrid-stage.js';
import { SceneBackend } from './backend/scene-backend.js';
import type { InspectorStore } from './inspector/store.js';
import { importInspector } from './parts.js';

/** Loads a stage's inspector, and notifies it of frames and restores. It holds no simulation state. */
export default class Inspection implements System {
  static readonly id = 'inspection';
  readonly #runtime: Runtime;
  #connection: AbortController | null = null;
  #inspector: InspectorStore | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Opens or closes the inspector to match the stage's `inspect`. */
  sync(): void {
    if (!(this.#runtime.stage as HybridStage).inspect) this.dispose();
    else if (!this.#connection) void this.#load((this.#connection = new AbortController()).signal);
  }

  draw(): void {
    this.#inspector?.afterFrame();
  }

  load(): void {
    this.#inspector?.afterRestore();
  }

  dispose(): void {
    this.#connection?.abort();
    this.#connection = this.#inspector = null;
  }

  async #load(signal: AbortSignal): Promise<void> {
    const runtime = this.#runtime;
    const loaded = runtime.loading.begin();
    try {
      const { mountInspector } = await importInspector();
      if (signal.aborted) return;
      this.#inspector = mountInspector(new SceneBackend(runtime, signal), signal);
    } catch (error) {
      this.dispose();
      runtime.problems.report(runtime.stage, { text: `the inspector did not load: ${causeOf(error)}.` });
    } finally {
      loaded();
    }
  }
}
