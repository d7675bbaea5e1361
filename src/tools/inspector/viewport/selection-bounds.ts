import { cornersOf, emptyBounds, enclose, isEmpty } from '../../../math/bounds.js';
import { toLocal } from '../../../math/pose.js';
import { vec3, type Vector } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import type { SceneBackend } from '../../backend/scene-backend.js';

/** It is measured for every picture. */
const MAX_PARTS = 2000;

/** The corners of the box around an element and all inside it, along its own axes. None if nothing has a shape. */
export function selectionBounds(backend: SceneBackend, element: SceneElement): Vector[] {
  const frame = { ...backend.drawnPose(element), scale: vec3(1, 1, 1) };
  const bounds = emptyBounds();
  const own = backend.cornersOf(element);
  for (const corner of own) enclose(bounds, toLocal(frame, corner));
  // What stands on a plane is no part of it, and a zone is only a thing's reach.
  const parts = element.asPlane ? [] : [...element.querySelectorAll(':not(trigger-zone)')].slice(0, MAX_PARTS);
  for (const part of parts) {
    if (!backend.isInScene(part) || !part.member.active) continue;
    for (const corner of backend.cornersOf(part)) enclose(bounds, toLocal(frame, corner));
  }
  return isEmpty(bounds) ? [] : cornersOf(bounds, frame);
}
