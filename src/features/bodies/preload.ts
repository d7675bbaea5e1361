import { modelFiles } from '../../assets/gltf/model-files.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import type { HullKind } from '../../physics/rapier/hulls/hulls.js';
import { preloadShape } from '../../render/preload.js';
import type { Preloader } from '../../scene/prefabs/preload.js';
import { modelTags } from '../../scene/shapes/shape-source.js';

/** For each kind of hull, a selector for the bodies that use it. */
const HULLS: readonly (readonly [HullKind, bodies: string])[] = [
  ['convex-parts', '[collider="convex-parts" i]'],
  ['hull', '[collider="hull" i], rigid-body:not([collider], [type])'],
];

/** Preloads the physics engine, and the body's model and texture. */
export function preloadBody(tag: Element, preloader: Preloader): void {
  preloader.runtime.system(PhysicsSystem).loadEngine();
  preloadShape(tag, preloader);
}

/** Preloads the model that a tag's collider is made from, and computes its hulls. */
export function preloadCollider(tag: Element, preloader: Preloader): void {
  const hulls = HULLS.find(([, bodies]) => tag.closest(bodies))?.[0];
  preloader.file(tag, 'src', modelFiles, {
    required: true,
    arrived: (model) => hulls && preloader.runtime.existing(PhysicsSystem)?.makeHullsAhead(model, hulls),
  });
}

/** Like `preloadBody`, for a body whose colliders come from its visible shapes unless it has a `<body-collider>`. */
export function preloadSolidBody(tag: Element, preloader: Preloader): void {
  preloadBody(tag, preloader);
  if (tag.matches(':has(> body-collider)')) return;
  for (const part of [tag, ...tag.querySelectorAll([...modelTags].join())]) preloadCollider(part, preloader);
}
