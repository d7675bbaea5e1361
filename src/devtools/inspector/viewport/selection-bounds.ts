import { cornersOf, emptyBounds, enclose, isEmpty } from '../../../math/bounds.js';
import { toLocal } from '../../../math/pose.js';
import { vec3, type Vector } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import type { SceneBackend } from '../../backend/scene-backend.js';

/** Limits the cost, because the bounds are measured in every frame. */
const MAX_PARTS = 2000;

/** The corners of the oriented box around an element and its descendants. Empty if none of them has a shape. */
export function selectionBounds(backend: SceneBackend, element: SceneElement): Vector[] {
  const frame = { ...backend.drawnPose(element), scale: vec3(1, 1, 1) };
  const bounds = emptyBounds();
  const own = backend.cornersOf(element);
  for (const corner of own) enclose(bounds, toLocal(frame, corner));
  // Leave out zones, and the objects that stand on a plane.
  const parts = element.asPlane ? [] : [...element.querySelectorAll(':not(trigger-zone)')].slice(0, MAX_PARTS);
  for (const part of parts) {
    if (!backend.isInScene(part) || !part.elementRecord.active) continue;
    for (const corner of backend.cornersOf(part)) enclose(bounds, toLocal(frame, corner));
  }
  return isEmpty(bounds) ? [] : cornersOf(bounds, frame);
}
