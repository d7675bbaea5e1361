import type { ColliderDesc } from '@dimforge/rapier3d-compat';
import type { Model } from '../../../assets/geometry/model.js';
import type { Runtime } from '../../../core/runtime/runtime.js';
import { NO_ROTATION } from '../../../math/rotation.js';
import { ONE, ZERO, type Vector } from '../../../math/vector.js';
import { bake } from '../../colliders/bake.js';
import { engineName, type Rapier } from '../engine.js';
import { hullsOf, MAX_HULL_POINTS, type Hull, type HullKind } from './hulls.js';

/** A hull of fewer points is built on the main thread. */
const MIN_POINTS_FOR_WORKER = 3000;

/** A model's hull or convex parts. They stay convex at any scale, so they are built once. */
interface CacheEntry {
  hulls: readonly Hull[] | null;
  /** The worker's job: undefined before it starts, and null once it has ended. */
  job?: Promise<unknown> | null;
  /** The stages that count the job as loading. */
  readonly waiting: WeakSet<AbortSignal>;
}

const cache = new WeakMap<Model, Partial<Record<string, CacheEntry>>>();

function entryFor(rapier: Rapier, model: Model, kind: HullKind): CacheEntry {
  const all = cache.get(model) ?? {};
  cache.set(model, all);
  // The two builds of Rapier differ in their last bits.
  return (all[`${kind} ${engineName(rapier, 'simd')}`] ??= { hulls: null, waiting: new WeakSet() });
}

function pointsIn({ meshes }: Model): number {
  return meshes.reduce((sum, { points }) => sum + points.length / 3, 0);
}

/** Builds a model's hulls in a worker, which counts as one of the stage's downloads. Returns true until it ends. */
export function makeHullsAhead(runtime: Runtime, rapier: Rapier, model: Model, kind: HullKind): boolean {
  if ((kind === 'hull' && pointsIn(model) < MIN_POINTS_FOR_WORKER) || engineName(rapier, 'simd') === 'plain')
    return false;
  const entry = entryFor(rapier, model, kind);
  if (entry.hulls || entry.job === null) return false;
  entry.job ??= import('./hulls-off-thread.js')
    .then(async ({ hullsOffThread }) => (entry.hulls ??= await hullsOffThread(rapier, kind, bake(model.meshes, ONE))))
    // If the worker fails, `describeHulls` builds them on the main thread.
    .catch(() => undefined)
    .finally(() => (entry.job = null));
  if (!entry.waiting.has(runtime.signal)) void entry.job.then(runtime.loading.begin());
  entry.waiting.add(runtime.signal);
  return true;
}

/** A model's hull or convex parts, which are built now if no worker has built them. */
export function modelHulls(rapier: Rapier, model: Model, kind: HullKind): readonly Hull[] {
  return (entryFor(rapier, model, kind).hulls ??= hullsOf(rapier, kind, bake(model.meshes, ONE)));
}

/** Describes the collider. May return null for a flat model. */
export function describeHulls(rapier: Rapier, model: Model, kind: HullKind, scale: Vector): ColliderDesc | null {
  const { ColliderDesc: Desc } = rapier;
  if (kind === 'hull' && pointsIn(model) <= MAX_HULL_POINTS) return Desc.convexHull(bake(model.meshes, scale)[0]);
  const hulls = modelHulls(rapier, model, kind);
  if (!hulls.length) return null;
  if (kind === 'hull') return Desc.convexHull(bake(hulls, scale)[0]);
  return Desc.compound(
    hulls.map((hull) => new rapier.ConvexPolyhedron(...bake([hull], scale))),
    hulls.map(() => ZERO),
    hulls.map(() => NO_ROTATION),
  );
}
