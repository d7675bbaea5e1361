import { tagOf } from '../../core/diagnostics/problems.js';
import { describeMissing, resolve } from '../../core/elements/references.js';
import { parentOf } from '../../core/elements/tree.js';
import { toLocal, toWorld, type Pose } from '../../math/pose.js';
import { rotate } from '../../math/rotation.js';
import { UP, vec3, type Point, type Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { isLand } from '../paths/land.js';
import type { Ground } from './layout.js';
import type { PrefabScatter } from './prefab-scatter.js';

const DEFAULT_SIZE: Point = { x: 20, y: 20 };

/** A height field or a ground plane. */
export type Surface = SceneElement & { readonly size: Point | Vector };

function isSurface(element: Element): element is Surface {
  return isLand(element) || (element instanceof SceneElement && element.asPlane?.kind === 'ground');
}

/** The width and depth of something whose `size` has two numbers or three. */
export function extentOf(size: Point | Vector): Point {
  return { x: size.x, y: 'z' in size ? size.z : size.y };
}

/** What a scatter stands on. Null if nothing, and undefined if its `on` is wrong. */
export function surfaceOf(scatter: PrefabScatter): Surface | null | undefined {
  const { on } = scatter;
  if (!on) {
    for (let above = parentOf(scatter); above; above = parentOf(above)) if (isSurface(above)) return above;
    return null;
  }
  const found = resolve(scatter, on);
  if (found && isSurface(found)) return found;
  const text = found
    ? `expected a <height-field> or a <ground-plane>, and that is ${tagOf(found)}.`
    : describeMissing(scatter, on);
  if (scatter.runtime.started) scatter.elementRecord.report({ attribute: 'on', value: on, text });
  return undefined;
}

/** The heights of a flat surface, which may be tilted. */
function planeHeights(frame: Pose, extent: Point): Ground['heightAt'] {
  const [normal, { position }] = [rotate(UP, frame.rotation), frame];
  return (x, z) => {
    const y = position.y - (normal.x * (x - position.x) + normal.z * (z - position.z)) / normal.y;
    if (!Number.isFinite(y)) return null;
    const local = toLocal(frame, vec3(x, y, z));
    return 2 * Math.abs(local.x) <= extent.x && 2 * Math.abs(local.z) <= extent.y ? y : null;
  };
}

export function groundOf(scatter: PrefabScatter, surface: Surface | null): Ground {
  const whole = surface && extentOf(surface.size);
  const frame = (surface && !scatter.size ? surface : scatter).sceneNode.world;
  const area = scatter.size ?? whole ?? DEFAULT_SIZE;
  const land = surface && isLand(surface) ? surface.land : null;
  return {
    placeAt: (across, along) => toWorld(frame, vec3(across * area.x, 0, along * area.y)),
    heightAt: land
      ? (x, z) => land.heightAt(x, z)
      : surface && planeHeights(surface.sceneNode.world, extentOf(surface.size)),
  };
}
