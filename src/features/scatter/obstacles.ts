import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import type { Range } from '../../core/attributes/parsers.js';
import { idIn, resolve } from '../../core/elements/references.js';
import { ancestorOf, isWithin, walk } from '../../core/elements/tree.js';
import { cornersOf, type Bounds } from '../../math/bounds.js';
import { compose, ORIGIN, toLocal, toWorld, type Pose } from '../../math/pose.js';
import { fromEuler } from '../../math/rotation.js';
import { clamp, copy, vec3, ZERO, type Point, type Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { isShapeSource } from '../../scene/shapes/shape-source.js';
import { ScenePath } from '../paths/scene-path.js';
import { extentOf } from './ground.js';
import type { PrefabScatter } from './prefab-scatter.js';

/** Something to keep off, seen from above: a line with a width, or a convex outline. */
export interface Obstacle {
  readonly points: readonly Vector[];
  /** Half of a line's width. Null for an outline. */
  readonly radius: number | null;
  /** Water covers only the ground that is below this height. */
  readonly below: number | null;
}

/** The elements that a scatter avoids, and the shapes inside them. */
export function avoidedBy(scatter: PrefabScatter): SceneElement[] {
  const { avoid, runtime } = scatter;
  if (!avoid) return [];
  const named = idIn(avoid) ? resolve(scatter, avoid) : null;
  const matches = named?.id === idIn(avoid) && named ? [named] : runtime.stage.querySelectorAll(avoid);
  const found = new Set<Element>();
  for (const match of matches) {
    if (isWithin(match, scatter)) continue;
    found.add(match);
    if (match.localName === scatter.localName) continue;
    walk(match, (inner) => {
      if (isShapeSource(inner)) found.add(inner);
      return inner.localName !== scatter.localName;
    });
  }
  return [...found].filter((element) => element instanceof SceneElement);
}

/** Where the markup puts an element. Its present pose would make the layout depend on when it is made. */
function startPoseOf(element: SceneElement | null): Pose {
  if (!element) return ORIGIN;
  const start = (name: string): Vector => element.elementRecord.properties.start(name) as Vector;
  const local = {
    position: copy(start('position')),
    rotation: fromEuler(start('rotation')),
    scale: copy(start('scale')),
  };
  const world = compose(startPoseOf(ancestorOf(element, SceneElement)), local);
  const at = element.elementRecord.properties.start('at') as Point | null;
  return at ? { ...world, position: element.ownPlane.worldOf(at, element.ownPlane.heightOf(world.position)) } : world;
}

/** The rectangle around some corners, in line with a frame. */
function rectangleAround(corners: readonly Vector[], { position, rotation }: Pose): Vector[] {
  const frame = { position, rotation, scale: ORIGIN.scale };
  const local = corners.map((corner) => toLocal(frame, corner));
  const [xs, zs] = [local.map(({ x }) => x), local.map(({ z }) => z)];
  const [left, right, back, front] = [Math.min(...xs), Math.max(...xs), Math.min(...zs), Math.max(...zs)];
  const ring = [vec3(left, 0, back), vec3(right, 0, back), vec3(right, 0, front), vec3(left, 0, front)];
  return [...ring, ring[0]].map((corner) => toWorld(frame, corner));
}

export function obstacleOf(element: SceneElement): Obstacle | null {
  if (element instanceof ScenePath) {
    const { route, width } = element;
    return route && { points: route.curve.points.map((point) => route.toWorld(point)), radius: width / 2, below: null };
  }
  const pose = startPoseOf(element);
  const fittedModel = isShapeSource(element) ? element.fittedModel : null;
  const { size } = element as Partial<{ size: Point | Vector | null }>;
  const { x, y } = size instanceof Object ? extentOf(size) : { x: 0, y: 0 };
  const box: Bounds = { min: vec3(-x / 2, 0, -y / 2), max: vec3(x / 2, 0, y / 2) };
  const corners = fittedModel
    ? cornersOf(fittedModel.model.bounds, placeFittedModel(fittedModel, pose))
    : cornersOf(box, pose);
  // Seen from above, only its turn about the upright counts.
  const { y: sine, w: cosine } = pose.rotation;
  const norm = Math.sqrt(sine * sine + cosine * cosine);
  const rotation = norm ? { x: 0, y: sine / norm, z: 0, w: cosine / norm } : ORIGIN.rotation;
  const points = rectangleAround(corners, { ...pose, rotation });
  return { points, radius: null, below: element.localName === 'water-surface' ? pose.position.y : null };
}

function gapToSide({ x, z }: Vector, a: Vector, b: Vector): number {
  const [dx, dz] = [b.x - a.x, b.z - a.z];
  const t = dx || dz ? clamp(((x - a.x) * dx + (z - a.z) * dz) / (dx * dx + dz * dz), 0, 1) : 0;
  const [gx, gz] = [x - a.x - t * dx, z - a.z - t * dz];
  return Math.sqrt(gx * gx + gz * gz);
}

/** Metres from a place to a stretch of a line or to a whole outline. It is negative inside. */
function gapTo(place: Vector, { points, radius, below }: Obstacle): number {
  if (below !== null && place.y > below) return Infinity;
  let [gap, inside] = [Infinity, radius === null];
  for (let i = 1; i < points.length; i++) {
    const [a, b] = [points[i - 1], points[i]];
    gap = Math.min(gap, gapToSide(place, a, b));
    inside &&= (b.x - a.x) * (place.z - a.z) - (b.z - a.z) * (place.x - a.x) > 0;
  }
  return inside ? -gap : gap - (radius ?? 0);
}

/** The sides in each stretch of a long line, and the squares along each side of the index. */
const STRETCH = 4;
const CELLS = 64;

/** A test of whether a place has the clearance from all of the obstacles. */
export function clearanceTest(obstacles: readonly Obstacle[], { min, max }: Range): (place: Vector) => boolean {
  const pieces = obstacles.flatMap((obstacle) =>
    Array.from({ length: Math.ceil((obstacle.points.length - 1) / STRETCH) }, (_, i) => {
      const points = obstacle.points.slice(i * STRETCH, (i + 1) * STRETCH + 1);
      const reach = max + (obstacle.radius ?? 0);
      const [xs, zs] = [points.map(({ x }) => x), points.map(({ z }) => z)];
      const low = vec3(Math.min(...xs) - reach, 0, Math.min(...zs) - reach);
      return { ...obstacle, points, low, high: vec3(Math.max(...xs) + reach, 0, Math.max(...zs) + reach) };
    }),
  );
  const [low, high] = [copy(pieces.at(0)?.low ?? ZERO), copy(pieces.at(0)?.high ?? ZERO)];
  for (const piece of pieces)
    for (const axis of ['x', 'z'] as const)
      [low[axis], high[axis]] = [Math.min(low[axis], piece.low[axis]), Math.max(high[axis], piece.high[axis])];
  const cellOf = (place: Vector, axis: 'x' | 'z'): number =>
    clamp(Math.floor((CELLS * (place[axis] - low[axis])) / (high[axis] - low[axis] || 1)), -1, CELLS + 1);
  const cells = new Map<number, Obstacle[]>();
  const keyOf = (column: number, row: number): number => column * 2 * CELLS + row;
  for (const piece of pieces)
    for (let column = cellOf(piece.low, 'x'); column <= cellOf(piece.high, 'x'); column++)
      for (let row = cellOf(piece.low, 'z'); row <= cellOf(piece.high, 'z'); row++) {
        const key = keyOf(column, row);
        cells
          .set(key, cells.get(key) ?? [])
          .get(key)
          ?.push(piece);
      }
  return (place) => {
    let nearest = Infinity;
    for (const piece of cells.get(keyOf(cellOf(place, 'x'), cellOf(place, 'z'))) ?? [])
      nearest = Math.min(nearest, gapTo(place, piece));
    return nearest >= min && (max === min || !pieces.length || nearest <= max);
  };
}
