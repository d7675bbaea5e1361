import { modelFiles } from '../../assets/gltf/model-files.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import type { HullKind } from '../../physics/rapier/hulls/hulls.js';
import { preloadShape } from '../../render/preload.js';
import type { Preloader } from '../../scene/prefabs/preload.js';

/** The bodies whose models give each kind of hull. */
const HULLS: readonly (readonly [HullKind, bodies: string])[] = [
  ['convex-parts', '[collider="convex-parts" i]'],
  ['hull', '[collider="hull" i], rigid-body:not([collider], [type])'],
];

/** Loads the physics engine, and what a body is drawn from. */
export function preloadBody(tag: Element, preloader: Preloader): void {
  preloader.runtime.system(PhysicsSystem).loadEngine();
  preloadShape(tag, preloader);
}

/** Loads the model that a tag gives a collider from, and makes its hulls. */
export function preloadCollider(tag: Element, preloader: Preloader): void {
  const hulls = HULLS.find(([, bodies]) => tag.closest(bodies))?.[0];
  preloader.file(tag, 'src', modelFiles, {
    required: true,
    arrived: (model) => hulls && preloader.runtime.existing(PhysicsSystem)?.makeHullsAhead(model, hulls),
  });
}

/** As `preloadBody`, for a body that collides as it looks unless it has a `<body-collider>`. */
export function preloadSolidBody(tag: Element, preloader: Preloader): void {
  preloadBody(tag, preloader);
  if (tag.matches(':has(> body-collider)')) return;
  for (const part of [tag, ...tag.querySelectorAll('mesh-shape, gltf-model')]) preloadCollider(part, preloader);
}
