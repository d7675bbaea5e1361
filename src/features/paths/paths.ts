import { copy, distance, equal, multiply, vec3, type Vector } from '../../math/vector.js';
import { Curve } from './curve.js';
import { Route } from './route.js';
import type { ScenePath } from './scene-path.js';
import { sample, smoothSpans } from './spline.js';

const known = new WeakMap<ScenePath, { key: unknown[]; scale: Vector; route: Route | null }>();

function distinct(points: readonly Vector[]): Vector[] {
  return points.filter((point, i) => !i || distance(point, points[i - 1]) > 1e-6);
}

export function routeOf(path: ScenePath): Route | null {
  const { closed, smooth, node } = path;
  const key = [path.points, closed, smooth];
  const { scale } = node.world;
  const old = known.get(path);
  if (old && equal(old.scale, scale) && key.every((value, i) => value === old.key[i])) return old.route;
  const given = (path.points ?? []).map(({ x, y = 0, z }) => multiply(vec3(x, y, z), scale));
  let points = distinct(closed ? [...given, ...given.slice(0, 1)] : given);
  if (smooth && points.length > 1)
    points = distinct([points[0], ...smoothSpans(points, closed).flatMap((span) => sample(span, 2))]);
  const route = points.length > 1 ? new Route(new Curve(points, closed, smooth), node) : null;
  known.set(path, { key, scale: copy(scale), route });
  return route;
}

export function update(path: ScenePath): void {
  if (path.points && !routeOf(path))
    path.elementRecord.report({ text: 'all its points are in one place; a path needs two that differ.' });
}
