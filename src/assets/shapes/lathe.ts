import type { BufferGeometry } from 'three';
import { cos, sin } from '../../math/trig.js';
import { vec3, type Point, type Vector } from '../../math/vector.js';
import { MeshData } from './mesh-data.js';
import { edgesOf, samePoint, normalizeOutline } from './outline.js';

/** A multiple of four, so that a round shape reaches its bounding box on every side. */
const SEGMENTS = 32;

/** Points along an ellipse, counter-clockwise from `from` to `to` degrees. */
export function arc(centre: Point, radii: Point, from: number, to: number): Point[] {
  const count = Math.round((Math.abs(to - from) / 360) * SEGMENTS);
  return Array.from({ length: count + 1 }, (_, i) => {
    const angle = from + ((to - from) * i) / count;
    return { x: centre.x + radii.x * cos(angle), y: centre.y + radii.y * sin(angle) };
  });
}

/** Joins both ends of a profile to the axis, unless it is a loop. */
export function closeToAxis(profile: readonly Point[]): Point[] {
  const first = profile[0];
  const last = profile[profile.length - 1];
  return normalizeOutline(samePoint(first, last) ? profile : [{ x: 0, y: first.y }, ...profile, { x: 0, y: last.y }]);
}

/**
 * Revolves a normalized profile of (radius, height) about Y. The result fits the unit box, and the texture wraps it
 * once.
 */
export function lathe(profile: readonly Point[], sides = SEGMENTS): BufferGeometry {
  const mesh = new MeshData();
  for (const { from, to, fromNormal, toNormal } of edgesOf(profile)) {
    if (!from.x && !to.x) continue;
    const isCap = from.y === to.y;
    const ring = (point: Point, normal: Point): number[] =>
      Array.from({ length: sides + 1 }, (_, i) => {
        // The seam is at the back.
        const angle = (360 * i) / sides - 180;
        const [x, z] = [sin(angle), cos(angle)];
        const facing = point.x || isCap ? vec3(normal.x * x, normal.y, normal.x * z) : tipNormal(normal, x, z);
        const position = vec3(point.x * x, point.y, point.x * z);
        if (isCap) return mesh.vertex(position, facing, position.x + 0.5, 0.5 - position.z);
        return mesh.vertex(position, facing, i / sides, point.y + 0.5);
      });
    const low = ring(from, fromNormal);
    const high = ring(to, toNormal);
    for (let i = 0; i < sides; i++) {
      if (from.x) mesh.triangle(low[i], low[i + 1], high[i]);
      if (to.x) mesh.triangle(low[i + 1], high[i + 1], high[i]);
    }
  }
  return mesh.toGeometry();
}

/** If the normal's y is above this, a point on the axis is shaded as the top of a dome and not of a spike. */
const DOME = 0.95;

function tipNormal(normal: Point, x: number, z: number): Vector {
  return Math.abs(normal.y) > DOME ? vec3(0, Math.sign(normal.y), 0) : vec3(normal.x * x, normal.y, normal.x * z);
}
