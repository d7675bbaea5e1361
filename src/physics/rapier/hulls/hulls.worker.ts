import * as rapier from '@dimforge/rapier3d-simd-compat';
import { defineJob } from '../../../core/workers/job.js';
import type { Triangles } from '../../colliders/bake.js';
import type { Rapier } from '../engine.js';
import { hullsOf, type HullKind } from './hulls.js';

/** The export that the build adds to Rapier: the URL or bytes of its wasm. A worker's copy gets it from the page. */
export interface WasmSource {
  readonly wasm?: { source: () => unknown };
}

export default defineJob(import.meta.url, async (task: { kind: HullKind; triangles: Triangles; wasm: unknown }) => {
  const own = (rapier as WasmSource).wasm;
  if (own) own.source = () => task.wasm;
  await rapier.init();
  return hullsOf(rapier as unknown as Rapier, task.kind, task.triangles);
});
