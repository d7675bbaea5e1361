import { copyPose, type Pose } from '../../math/pose.js';
import { Random } from '../../math/random.js';
import { aboutAxis, combine, eulerFacing, fromEuler } from '../../math/rotation.js';
import { copy, multiply, normalized, RIGHT, scaled, UP, vec3, length, type Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { cueOf } from '../effects/cue.js';
import type { MeshDecal } from './mesh-decal.js';
import { looseBodyOf } from './receivers.js';

/** Turns +Y to +Z, and the top of the image, −Z, up. */
const STAND_UP = aboutAxis(RIGHT, 90);

/** A decal's box where the tag is. Its scale is half its size. */
export function boxOf({ sceneNode, size, depth }: MeshDecal): Pose {
  const box = copyPose(sceneNode.world);
  multiply(box.scale, vec3(size.x / 2, depth ?? Math.max(size.x, size.y) / 2, size.y / 2), box.scale);
  return box;
}

/** Its box on a surface. The turn depends only on the place, so a step that is repeated leaves the same mark. */
export function boxAt(decal: MeshDecal, point: Vector, normal: Vector): Pose {
  const box = boxOf(decal);
  const random = new Random(Math.round(point.x * 7919 + point.y * 104729 + point.z * 1299709));
  const upright = combine(fromEuler(eulerFacing(normal)), STAND_UP);
  combine(upright, aboutAxis(UP, random.between(-decal.spin, decal.spin)), box.rotation);
  copy(point, box.position);
  return box;
}

/** Where an event leaves its mark. A null point means under the tag itself. */
export function siteOf(decal: MeshDecal, event: Event): { point: Vector | null; normal: Vector } {
  const { target, point, normal } = cueOf(event);
  const heardFromAfar = target && !target.contains(decal) && !decal.elementRecord.properties.isGiven('position');
  const other = (event as CustomEvent<{ other?: unknown } | null | undefined>).detail?.other;
  // A collision's normal is that of the other body. When the level is hit, it is the level that takes the mark.
  const levelIsHit =
    event.type.startsWith('collision-') &&
    other instanceof SceneElement &&
    looseBodyOf(other.sceneNode) &&
    !(target && looseBodyOf(target.sceneNode));
  return {
    point: point ?? (heardFromAfar ? target.worldPosition : null),
    normal: normal && length(normal) ? scaled(normalized(normal), levelIsHit ? -1 : 1) : UP,
  };
}
