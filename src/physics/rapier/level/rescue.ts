// Finds the way out for a body that is inside the level, or has gone through it.
import { NO_ROTATION, rotate, type Rotation } from '../../../math/rotation.js';
import {
  FORWARD,
  RIGHT,
  UP,
  addScaled,
  cross,
  distance,
  dot,
  length,
  scaled,
  subtract,
  vec3,
} from '../../../math/vector.js';
import type { Vector } from '../../../math/vector.js';
import { POINT, innerRadiusOf, type Convex } from './convex.js';
import { isMesh, pieceOfTriangle, treeOf, trianglesNear, type Solid, type Triangle } from './members.js';
import type { Mover } from './mover.js';
import { PREDICTION, isSunkIn } from './seams.js';
import type { Face } from './triangle-stream.js';

/** Returns the fixed solids that a shape may touch. */
type Search = (convex: Convex) => Solid[];

/** Metres. A body that is deeper in the level than this is left there. */
const MAX_ESCAPE = 200;
/** Each distance that is tried is this much longer than the last. */
const GROWTH = 1.1;
/** Metres. A closed model that is lower than this inside is a block, and a higher one is a room. */
const ROOM_HEIGHT = 2;
/** A ray that misses a triangle by this fraction of its size hits it, so that none slips between two. */
const OVERLAP = 1e-9;
const DIRECTIONS = [UP, RIGHT, FORWARD].flatMap((axis) => [axis, scaled(axis, -1)]);

interface Crossing {
  readonly triangle: Triangle;
  /** The fraction of the ray. */
  readonly time: number;
  readonly fromBehind: boolean;
}

const rayOf = (position: Vector, sweep?: Vector): Convex => ({ shape: POINT, position, rotation: NO_ROTATION, sweep });

/** Where a ray goes through a mesh, nearest first. */
function crossingsOf(mesh: Solid, from: Vector, ray: Vector): Crossing[] {
  const { x, y, z } = mesh.source.size;
  const found = trianglesNear(mesh, rayOf(from, ray), 0).flatMap((triangle) => {
    const { position, shape } = pieceOfTriangle(mesh.handle, mesh, triangle);
    const [u, v] = [3, 6].map((at) => vec3(...shape.points.slice(at, at + 3)));
    const [normal, toCorner] = [cross(u, v), subtract(position, from)];
    const [facing, aside] = [dot(normal, ray), cross(toCorner, ray)];
    const [time, s, t] = [dot(normal, toCorner) / facing, dot(v, aside) / facing, -dot(u, aside) / facing];
    const hit = time >= 0 && time <= 1 && Math.min(s, t, 1 - s - t) >= -OVERLAP;
    return hit ? [{ triangle, time, fromBehind: facing * x * y * z > 0 }] : [];
  });
  return found.sort((a, b) => a.time - b.time);
}

function encloses(mesh: Solid, point: Vector): boolean {
  const across = 2 * length(mesh.extents);
  let height = 0;
  return DIRECTIONS.every((direction) => {
    const first = crossingsOf(mesh, point, scaled(direction, across)).at(0);
    if (first && direction.y) height += first.time * across;
    return first?.fromBehind && height < ROOM_HEIGHT;
  });
}

/** The mesh that a point is inside of, with only the backs of its triangles all around. */
export function enclosingMesh(point: Vector, near: Search): Solid | undefined {
  return near(rayOf(point)).find((solid) => isMesh(solid) && !solid.source.hollow && encloses(solid, point));
}

function isFree(body: Convex, near: Search): boolean {
  const touches = (solid: Solid): boolean =>
    isMesh(solid)
      ? trianglesNear(solid, body, 0).some((triangle) => isSunkIn(body, pieceOfTriangle(solid.handle, solid, triangle)))
      : solid.pieces.some((piece) => isSunkIn(body, piece));
  return !near(body).some(touches) && !enclosingMesh(body.position, near);
}

/** The shortest move along one of `axes` that frees a body. Up wins a tie. Null if Rapier can make so short a move. */
export function wayOut({ shape, position, rotation }: Convex, axes: Rotation, near: Search): Vector | null {
  const directions = DIRECTIONS.map((direction) => rotate(direction, axes)).sort((a, b) => b.y - a.y);
  const stride = innerRadiusOf(shape) / 4;
  for (let metres = stride; metres < MAX_ESCAPE; metres = Math.max(metres + stride, metres * GROWTH)) {
    const way = directions.find((way) => isFree({ shape, rotation, position: addScaled(position, way, metres) }, near));
    if (way) return metres > PREDICTION ? scaled(way, metres) : null;
  }
  return null;
}

/**
 * A body that is struck during a step may leave the faces that it was given. If it then went through a mesh, this is
 * the move back to where it began. It has its new velocity, and gets the faces for that in the next step.
 */
export function wayBack({ position, shift }: Mover, end: Vector, faces: readonly Face[], near: Search): Vector | null {
  const path = subtract(end, position);
  if (distance(path, shift) < PREDICTION) return null;
  const missed = (mesh: Solid): boolean =>
    crossingsOf(mesh, position, path).some(
      ({ triangle: { index } }) =>
        !faces.some(
          (face) =>
            face.mesh === mesh.handle &&
            (face.index < 0 ? treeOf(mesh).trianglesOf(face.index).includes(index) : face.index === index),
        ),
    );
  return near(rayOf(position, path)).some((solid) => isMesh(solid) && missed(solid)) ? scaled(path, -1) : null;
}
