import { Model, ModelMesh } from '../../../assets/geometry/model.js';
import { MeshData } from '../../../assets/shapes/mesh-data.js';
import { aboutAxis, NO_ROTATION } from '../../../math/rotation.js';
import { atan2 } from '../../../math/trig.js';
import { absolute, lerp, multiply, FORWARD, ONE, subtract, UP, vec3 } from '../../../math/vector.js';
import type { Point, Vec3, Vector } from '../../../math/vector.js';
import type { ColliderShape } from '../../../physics/colliders/collider-shape.js';
import type { CellBox } from '../cells.js';
import { modelPoint, type Relief } from '../drawing/relief.js';
import { areaOf, boundsOf, clockwise, edgesOf, gapBetween, type Polygon } from './polygons.js';

/** The minimum size of a collider, in metres. Rapier misbehaves at zero. */
const MIN_SIZE = 0.001;
/** A polygon that fills this fraction of its bounding box is treated as that box. */
const WHOLE = 1 - 1e-6;
/** Any convex polygon fills at least about this fraction of the box aligned with its longest edge. */
const SNUG = 0.49;

function atLeastMinSize({ x, y, z }: Vector): Vec3 {
  return vec3(Math.max(x, MIN_SIZE), Math.max(y, MIN_SIZE), Math.max(z, MIN_SIZE));
}

/** @param scale - The scale from model space to metres. */
export function boxColliders(boxes: readonly CellBox[], relief: Relief, scale: Vector): ColliderShape[] {
  const [back, front] = relief.span;
  return boxes.map(({ column, row, columns, rows }) => {
    const from = multiply(modelPoint(relief, column, row, back), scale);
    const to = multiply(modelPoint(relief, column + columns, row + rows, front), scale);
    const size = atLeastMinSize(absolute(subtract(to, from)));
    return { type: 'box', position: lerp(from, to, 0.5), rotation: NO_ROTATION, size, model: null };
  });
}

/** An axis that gives a polygon a tight bounding box: the x axis if that is good enough, or else its longest edge. */
function axisOf(polygon: Polygon): Point {
  const { left, top, right, bottom } = boundsOf(polygon);
  const share = areaOf(polygon) / ((right - left) * (bottom - top));
  if (!(share < (polygon.length === 4 ? WHOLE : SNUG))) return { x: 1, y: 0 };
  const [from, to] = edgesOf(polygon).reduce((a, b) => (gapBetween(...b) > gapBetween(...a) ? b : a));
  const length = gapBetween(from, to);
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}

/**
 * Extrudes each convex polygon through the blocks' depth into a collider: a box for a rectangle, or else a hull.
 * @param polygons - In the map's pixels.
 * @param scale - The scale from model space to metres.
 */
export function prismColliders(polygons: readonly Polygon[], relief: Relief, scale: Vector): ColliderShape[] {
  const { kind, cell, span } = relief;
  const isGround = kind === 'ground';
  // Work in metres, with y up the map and z out of it.
  const toBody = (x: number, y: number, z: number): Vec3 => (isGround ? vec3(x, z, -y) : vec3(x, y, z));
  const [across, up, out] = isGround ? [scale.x, scale.z, scale.y] : [scale.x, scale.y, scale.z];
  const [middle, depth] = [((span[0] + span[1]) / 2) * out, Math.max(Math.abs((span[1] - span[0]) * out), MIN_SIZE)];
  const models = new Map<string, Model>();
  const prismOf = (outline: Polygon): Model => {
    const mesh = new MeshData();
    const at = ({ x, y }: Point, side: number): Vec3 => toBody(x, y, (side * depth) / 2);
    for (const [i, [from, to]] of edgesOf(outline).entries()) {
      mesh.face(at(from, -1), at(to, -1), at(to, 1), at(from, 1));
      if (!i || i === outline.length - 1) continue;
      mesh.face(at(outline[0], 1), at(from, 1), at(to, 1));
      mesh.face(at(outline[0], -1), at(to, -1), at(from, -1));
    }
    return new Model([ModelMesh.of(mesh.toGeometry())]);
  };
  return polygons.map((pixels): ColliderShape => {
    const polygon = clockwise(pixels.map(({ x, y }) => ({ x: (x / cell.x) * across, y: (-y / cell.x) * up })));
    const axis = axisOf(polygon);
    const rotated = polygon.map(({ x, y }) => ({ x: x * axis.x + y * axis.y, y: y * axis.x - x * axis.y }));
    const { left, top, right, bottom } = boundsOf(rotated);
    const [x, y, width, height] = [(left + right) / 2, (top + bottom) / 2, right - left, bottom - top];
    const position = toBody(x * axis.x - y * axis.y, x * axis.y + y * axis.x, middle);
    const rotation = axis.x === 1 ? NO_ROTATION : aboutAxis(isGround ? UP : FORWARD, atan2(axis.y, axis.x));
    if (Math.min(width, height) <= MIN_SIZE || areaOf(rotated) >= WHOLE * width * height)
      return {
        type: 'box',
        position,
        rotation,
        size: atLeastMinSize(absolute(toBody(width, height, depth))),
        model: null,
      };
    const outline = rotated.map((corner) => ({ x: Math.fround(corner.x - x), y: Math.fround(corner.y - y) }));
    const key = JSON.stringify(outline);
    const model = models.get(key) ?? prismOf(outline);
    models.set(key, model);
    return { type: 'hull', position, rotation, size: ONE, model };
  });
}
