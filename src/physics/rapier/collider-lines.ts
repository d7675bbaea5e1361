import { rotate } from '../../math/rotation.js';
import { add, set, vec3 } from '../../math/vector.js';
import { bake } from '../colliders/bake.js';
import { internals } from './engine.js';
import type { Solid } from './level/members.js';
import type { PhysicsWorld } from './world.js';

/** A solid is replaced when it moves, so its lines never change. */
const meshLines = new WeakMap<Solid, Float32Array>();

function edgesOf({ frame, source }: Solid): Float32Array {
  const [points, indices] = bake(source.field ? [source.field.outline()] : (source.model?.meshes ?? []), source.size);
  const { position, rotation } = internals.loaded.within(frame, source);
  const lines = new Float32Array(indices.length * 6);
  const corner = vec3();
  indices.forEach((index, i) => {
    set(corner, points[index * 3], points[index * 3 + 1], points[index * 3 + 2]);
    const { x, y, z } = add(rotate(corner, rotation, corner), position, corner);
    // Each corner starts one edge of its triangle, and ends another.
    for (const at of [2 * i, i % 3 ? 2 * i - 1 : 2 * i + 5]) lines.set([x, y, z], at * 3);
  });
  return lines;
}

/** The outlines of all colliders, as two points for each line. */
export function colliderLinesOf({ raw, level, bodies }: PhysicsWorld): Float32Array {
  const whole = (handle: number): boolean => !level.fixedMeshOf(handle) && level.wholeOf(handle) === undefined;
  const parts = [raw.debugRender(undefined, ({ handle }) => whole(handle)).vertices];
  for (const { handles } of bodies) {
    for (const handle of handles?.colliders ?? []) {
      const mesh = level.fixedMeshOf(handle);
      if (!mesh) continue;
      const edges = meshLines.get(mesh) ?? edgesOf(mesh);
      meshLines.set(mesh, edges);
      parts.push(edges);
    }
  }
  const lines = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const part of parts) lines.set(part, (end += part.length) - part.length);
  return lines;
}
