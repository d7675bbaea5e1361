import { cornersOf, emptyBounds, enclose, isEmpty, type Bounds } from '../../../math/bounds.js';
import { toLocal } from '../../../math/pose.js';
import { vec3, type Vector } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import type { SceneBackend } from '../../backend/scene-backend.js';

/** Limits the cost, because the bounds are measured in every frame. */
const MAX_PARTS = 2000;

/** The corners of the box of each shape in an element. */
function partCorners(backend: SceneBackend, element: SceneElement): Vector[] {
  // Leave out zones, and the objects that stand on a plane.
  const parts = element.asPlane ? [] : [...element.querySelectorAll(':not(trigger-zone)')].slice(0, MAX_PARTS);
  const shown = parts.filter((part): part is SceneElement => backend.isInScene(part) && part.elementRecord.active);
  // The shapes inside a rigid body replace its own.
  const isReplaced = (part: SceneElement): boolean =>
    part.matches('rigid-body:has(gltf-model, mesh-shape)') && !backend.isDrawn(part);
  return [element, ...shown].flatMap((part) => (isReplaced(part) ? [] : backend.cornersOf(part)));
}

/** The corners of the oriented box around an element and its descendants. Empty if none of them has a shape. */
export function selectionBounds(backend: SceneBackend, element: SceneElement): Vector[] {
  const frame = { ...backend.drawnPose(element), scale: vec3(1, 1, 1) };
  const bounds = emptyBounds();
  for (const corner of partCorners(backend, element)) enclose(bounds, toLocal(frame, corner));
  return isEmpty(bounds) ? [] : cornersOf(bounds, frame);
}

/** The box around some elements, along the world's axes. One with no shape counts as a point. */
export function worldBounds(backend: SceneBackend, elements: readonly SceneElement[]): Bounds {
  const bounds = emptyBounds();
  for (const element of elements) {
    const corners = partCorners(backend, element);
    for (const corner of corners.length ? corners : [element.worldPosition]) enclose(bounds, corner);
  }
  return bounds;
}
