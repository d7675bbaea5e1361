import { rotate } from '../../math/rotation.js';
import { ONE, UP, add, addScaled, dot, length, scaled, set, vec3, type Vector } from '../../math/vector.js';
import type { Body, BodyDesc, BodyHandles } from '../../physics/bodies/body.js';
import { extentOf } from '../../physics/motion/extent.js';
import type { PhysicsWorld } from '../../physics/rapier/world.js';
import { castAtBox } from './box-ray.js';
import type { Layout } from './layout/layout.js';

/** A wheel cannot stand on a surface whose normal is further from the vehicle's up than this cosine. */
const MIN_FACING = 0.4;
/** A dynamic body of less than this share of the vehicle's mass is light. */
export const LIGHT = 0.5;

/** The ground under one wheel, in the world. */
export interface Footing {
  readonly body: Body;
  readonly handles: BodyHandles;
  readonly point: Vector;
  readonly normal: Vector;
  /** Metres that the hub must be above its place at rest, for the tyre to touch. */
  readonly lift: number;
}

type Candidate = readonly [Body, BodyHandles, collider: number];

function accepts({ collidesWith }: BodyDesc, { layers }: BodyDesc): boolean {
  return !collidesWith || (layers ?? collidesWith).some((layer) => collidesWith.includes(layer));
}

/** Wheels pass through small, light things, which the bodywork knocks aside. Driving over them would throw the vehicle. */
function bears(other: BodyDesc, own: BodyDesc, { size }: Layout): boolean {
  if (other.sensor || other.kind === 'character' || !accepts(own, other) || !accepts(other, own)) return false;
  return other.kind !== 'dynamic' || other.mass >= LIGHT * own.mass || extentOf(other).reach > size.z / 2;
}

function isFixedBox({ kind, shapes }: BodyDesc): boolean {
  return kind === 'fixed' && shapes.length === 1 && shapes[0].type === 'box';
}

function candidatesFor(world: PhysicsWorld, own: Body, desc: BodyDesc, layout: Layout, reach: number): Candidate[] {
  const { position, rotation } = own.node.world;
  const found: Candidate[] = [];
  const near = world.collidersNear(add(position, rotate(layout.centre, rotation)), scaled(ONE, reach));
  for (const { handle } of near) {
    const body = world.bodyOf(handle);
    if (body?.handles && body !== own && !world.unindexed.has(body) && bears(body.handles.desc, desc, layout))
      found.push([body, body.handles, handle]);
  }
  for (const body of world.unindexed) {
    const { handles } = body;
    if (!handles || body === own || !bears(handles.desc, desc, layout)) continue;
    for (const handle of handles.colliders) found.push([body, handles, handle]);
  }
  return found;
}

/**
 * Casts a ray down from the top of each tyre.
 * @param ahead - Metres to look beyond the springs' ends, so that a landing is seen a step before it happens.
 * @param lifts - Those of the last step.
 */
export function findFootings(
  world: PhysicsWorld,
  own: Body,
  { desc }: BodyHandles,
  layout: Layout,
  ahead: number,
  lifts: readonly number[],
): (Footing | null)[] {
  const { position, rotation } = own.node.world;
  const up = rotate(UP, rotation);
  const deepest = Math.max(...layout.wheels.map(({ travel }) => travel));
  const candidates = candidatesFor(world, own, desc, layout, length(layout.size) / 2 + deepest + ahead);
  const origin = vec3();
  const ray = new world.rapier.Ray(origin, scaled(up, -1));
  return layout.wheels.map(({ hub, radius, travel, width }, i) => {
    const top = Math.max(radius, travel);
    const cast = (aside: number): Footing | null => {
      add(position, rotate(set(origin, hub.x + aside, hub.y + top, hub.z + aside / 2), rotation, origin), origin);
      let limit = top + radius + travel + ahead;
      let nearest: Footing | null = null;
      for (const [body, handles, collider] of candidates) {
        const hit = isFixedBox(handles.desc)
          ? castAtBox(body.node.world, handles.desc.shapes[0], ray.origin, ray.dir, limit)
          : world.geometryOf(collider).castRayAndGetNormal(ray, limit, true);
        if (!hit || dot(hit.normal, up) < MIN_FACING) continue;
        limit = hit.timeOfImpact;
        nearest = {
          body,
          handles,
          point: addScaled(origin, up, -limit),
          normal: hit.normal,
          lift: top + radius - limit,
        };
      }
      return nearest;
    };
    const footing = cast(0);
    // A tyre is too wide for the crack between two pieces of track, which a ray can slip through.
    if ((footing?.lift ?? -travel) > (lifts[i] ?? -travel) - travel / 4) return footing;
    const second = cast(width / 4);
    return second && (!footing || second.lift > footing.lift) ? second : footing;
  });
}
