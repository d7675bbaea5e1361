import { emit, type EventDetails } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { distance, dot, subtract, type Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { PathProgress } from './path-progress.js';
import { NOT_STARTED, ProgressSystem, type Progress } from './progress-system.js';
import { rightOf, type Route } from './route.js';
import { ScenePath } from './scene-path.js';

const paths = new WeakMap<PathProgress, { reference: string; version: number; path: ScenePath | null }>();

/** The path that a racer names. It is looked up again only when the stage's elements have changed. */
function pathOf(racer: PathProgress): ScenePath | null {
  const { path: reference, elementRecord } = racer;
  const { host } = elementRecord;
  if (!host?.started) return null;
  const { version } = host.commitQueue;
  const known = paths.get(racer);
  if (known?.reference === reference && known.version === version) return known.path;
  const found = reference ? racer.find('path', reference) : null;
  const path = found instanceof ScenePath ? found : null;
  if (!path && (found || !reference))
    elementRecord.report({
      attribute: 'path',
      value: reference ?? undefined,
      text: 'expected the id of a <scene-path>.',
    });
  if (reference) paths.set(racer, { reference, version, path });
  return path;
}

function positionOf({ kitParent }: PathProgress): Vector | null {
  return kitParent instanceof SceneElement ? kitParent.sceneNode.world.position : null;
}

function offsetAt(route: Route, metres: number, position: Vector): number {
  return dot(subtract(position, route.positionAt(metres)), rightOf(route.directionAt(metres)));
}

/** The score of a racer that starts now. On a closed path, the half before the line counts as behind it. */
export function startOf(racer: PathProgress, time = racer.elementRecord.host?.time ?? 0): Progress | null {
  const [route, position] = [pathOf(racer)?.route, positionOf(racer)];
  if (!route || !position) return null;
  const metres = route.between(0, route.distanceOf(position));
  return { ...NOT_STARTED, distance: metres, offset: offsetAt(route, metres, position), start: time, lapStart: time };
}

export function progressOf(racer: PathProgress): Progress | null {
  return racer.elementRecord.host?.existing(ProgressSystem)?.all.get(racer) ?? startOf(racer);
}

function racersIn({ commitQueue }: Runtime): PathProgress[] {
  return commitQueue.simulatedOf(PathProgress).filter(({ elementRecord }) => elementRecord.active);
}

/** Those who finished sooner come first, then those who have come further, and then those earlier in the page. */
export function placeOf(racer: PathProgress): number {
  const { host } = racer.elementRecord;
  const [path, own] = [pathOf(racer), progressOf(racer)];
  if (!host || !own) return 1;
  const rivals = racersIn(host).filter((other) => pathOf(other) === path);
  const index = rivals.indexOf(racer);
  const isAhead = (other: PathProgress, i: number): boolean => {
    const { finish, distance: metres } = progressOf(other) ?? NOT_STARTED;
    const lead =
      finish === null && own.finish === null ? metres - own.distance : (own.finish ?? Infinity) - (finish ?? Infinity);
    return lead > 0 || (lead === 0 && i < index);
  };
  return 1 + rivals.filter(isAhead).length;
}

function advanced(racer: PathProgress, { width }: ScenePath, route: Route, old: Progress): Progress {
  const { time, dt } = racer.runtime;
  const { length, closed } = route;
  const position = positionOf(racer) as Vector;
  const reach = racer.reach + width / 2;
  const nearest = route.distanceOf(position, old.distance, reach);
  if (distance(position, route.positionAt(nearest)) > reach) return { ...old, lost: true };
  const metres = closed ? old.distance + route.between(old.distance, nearest) : nearest;
  const moved = { ...old, distance: metres, offset: offsetAt(route, nearest, position), lost: false };
  const line = (old.laps + 1) * length;
  if (old.finish !== null || metres < line - 1e-9) return moved;
  // The moment within the step at which it crossed the line decides a close finish.
  const crossed = time - (metres > old.distance ? (dt * (metres - line)) / (metres - old.distance) : 0);
  const laps = old.laps + 1;
  const finish = !closed || (racer.laps && laps >= racer.laps) ? crossed : null;
  return {
    ...moved,
    laps,
    lapStart: crossed,
    bestLap: Math.min(old.bestLap || Infinity, crossed - old.lapStart),
    finish,
  };
}

export function advanceAll(runtime: Runtime): void {
  const { all } = runtime.system(ProgressSystem);
  const ended: [PathProgress, EventDetails['lap-end']][] = [];
  for (const racer of racersIn(runtime)) {
    const path = pathOf(racer);
    const route = path?.route;
    const old = all.get(racer) ?? startOf(racer, runtime.time - runtime.dt);
    if (!route || !old) continue;
    const now = advanced(racer, path, route, old);
    all.set(racer, now);
    if (now.laps > old.laps)
      ended.push([racer, { lap: now.laps, seconds: now.lapStart - old.lapStart, finished: now.finish !== null }]);
  }
  for (const [racer, detail] of ended) emit(racer, 'lap-end', detail);
}
