import { inverse, rotate } from '../../math/rotation.js';
import { add, subtract, type Vector } from '../../math/vector.js';
import { centreLine } from './centre-line.js';
import { Curve } from './curve.js';
import { landAround } from './land.js';
import { Route } from './route.js';
import type { ScenePath } from './scene-path.js';

const known = new WeakMap<ScenePath, { key: readonly unknown[]; route: Route | null }>();
const lieOnLand = new WeakMap<object, boolean>();

function needsLand({ points }: ScenePath): boolean {
  if (points && !lieOnLand.has(points))
    lieOnLand.set(
      points,
      points.some(({ y }) => y === undefined),
    );
  return points !== null && lieOnLand.get(points) === true;
}

/** A path's line. It is the same object until something that it was made from changes. */
export function routeOf(path: ScenePath): Route | null {
  const { points, closed, smooth, width, sceneNode } = path;
  const { position, rotation, scale } = sceneNode.world;
  const field = needsLand(path) ? landAround(path) : null;
  const land = field?.land;
  const key: unknown[] = [points, closed, smooth, width, scale.x, scale.y, scale.z, land];
  if (land) key.push(position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w);
  // A road lies on the natural land, since the levelled land is made from it.
  if (land && !width) key.push(field.landVersion);
  const old = known.get(path);
  if (old && key.every((value, i) => value === old.key[i])) return old.route;

  const ground = (place: Vector): number | null => {
    const world = add(rotate(place, rotation), position);
    const height = (width ? land?.naturalHeightAt(world.x, world.z) : land?.heightAt(world.x, world.z)) ?? null;
    return height === null ? null : rotate(subtract({ ...world, y: height }, position), inverse(rotation)).y;
  };
  const line = centreLine(points ?? [], { closed, smooth, width, scale, ground: land ? ground : null });
  const route = line.length > 1 ? new Route(new Curve(line, closed, smooth || width > 0), sceneNode) : null;
  known.set(path, { key, route });
  return route;
}
