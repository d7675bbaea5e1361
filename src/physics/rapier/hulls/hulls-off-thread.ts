import { runInWorker } from '../../../core/workers/off-thread.js';
import type { Triangles } from '../../colliders/bake.js';
import type { Rapier } from '../engine.js';
import type { Hull, HullKind } from './hulls.js';
import makeHulls, { type WasmSource } from './hulls.worker.js';

/** Runs `hullsOf` in a worker. The worker uses the page's own wasm, so the result is identical. */
export async function hullsOffThread(rapier: Rapier, kind: HullKind, triangles: Triangles): Promise<Hull[]> {
  return runInWorker(makeHulls, { kind, triangles, wasm: await (rapier as WasmSource).wasm?.source() });
}
