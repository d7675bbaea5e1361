import type { Runtime } from '../../core/runtime/runtime.js';
import { vec3, type Vector } from '../../math/vector.js';
import type { Body } from '../../physics/bodies/body.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { raycast, type RayHit } from '../../physics/queries/raycast.js';

const DOWN = vec3(0, -1, 0);

const isGround = ({ handles }: Body): boolean => handles?.desc.kind !== 'character';

/** The surface that a foot could stand on, within `depth` metres below a point. */
export function findGround(runtime: Runtime, from: Vector, depth: number, ignore: Element): RayHit | null {
  const physics = runtime.existing(PhysicsSystem);
  return physics ? raycast(physics, from, DOWN, { maxDistance: depth, ignore }, isGround) : null;
}
