import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import { cornersOf } from '../../math/bounds.js';
import { pose, toWorld } from '../../math/pose.js';
import { set, vec3, type Point } from '../../math/vector.js';
import type { Renderable } from '../../render/renderable.js';
import type { Plane } from '../../scene/transform/planes.js';

/** A shape with more vertices than this is sampled. A model is shown as its box. */
const MAX_POINTS = 256;

const drawn = pose();
const placed = pose();

/** The convex hull of the points, by Andrew's monotone chain. */
function hullOf(points: Point[]): Point[] {
  points.sort((a, b) => a.x - b.x || a.y - b.y);
  const half = (run: readonly Point[]): Point[] => {
    const chain: Point[] = [];
    for (const point of run) {
      while (chain.length > 1) {
        const [a, b] = [chain[chain.length - 2], chain[chain.length - 1]];
        if ((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x) > 0) break;
        chain.pop();
      }
      chain.push(point);
    }
    return chain.slice(0, -1);
  };
  return [...half(points), ...half(points.reverse())];
}

export interface Footprint {
  readonly outline: readonly Point[];
  /** How far its nearest point is in front of the plane. */
  readonly height: number;
}

/** The outline of a renderable, projected onto the plane. */
export function footprintOf(
  { element, appearance: { fittedModel } }: Renderable,
  plane: Plane,
  alpha: number,
): Footprint {
  placeFittedModel(fittedModel, element.sceneNode.drawn(alpha, drawn), placed);
  let corners = cornersOf(fittedModel.model.bounds, placed);
  if (fittedModel.shape && fittedModel.shape !== 'box') {
    const { points } = fittedModel.model.meshes[0];
    // A lathe's rings have 33 vertices. A stride that shared a factor with 33 would sample only a few meridians.
    const stride = 3 * (points.length / 3 > MAX_POINTS ? 7 : 1);
    corners = [];
    for (let i = 0; i < points.length; i += stride)
      corners.push(toWorld(placed, set(vec3(), points[i], points[i + 1], points[i + 2])));
  }
  return {
    outline: hullOf(corners.map((corner) => plane.pointOf(corner))),
    height: corners.reduce((most, corner) => Math.max(most, plane.heightOf(corner)), -Infinity),
  };
}
