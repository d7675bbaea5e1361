import { emit } from '../../../core/runtime/events.js';
import { clamp, distance, dot, length, normalized, scaled, type Vector } from '../../../math/vector.js';
import { steerableOffsetTo } from '../../actors/freedom.js';
import type { Actor } from '../../actors/steer-rule.js';
import type { Route } from '../../paths/route.js';
import { ScenePath } from '../../paths/scene-path.js';
import { lookAheadOf } from '../driving/autopilot.js';
import { BRAKING, gravityOf } from '../handling.js';
import type { Layout } from '../layout/layout.js';
import { putOnRoute } from '../recovery.js';
import type { SteerFollow } from '../steer-follow.js';
import { VehicleBody } from '../vehicle-body.js';
import type { Vehicle } from '../vehicle.js';
import { speedForBends } from './bends.js';
import { chooseLane } from './passing.js';

declare module '../../../core/runtime/events.js' {
  interface EventDetails {
    'path-end': { other: Actor };
  }
}

/** Seconds between plans of speed and lane. */
const PLAN_TIME = 0.1;
/** On a closed path, a start within this last share of it is on the grid: behind the line, and not almost a lap on. */
const GRID = 0.1;
/** The shares of a vehicle's grip and brakes that a plan counts on. */
const MARGIN = { grip: 0.62, brakes: 0.55 };
/** Seconds without headway after which a vehicle tries a lane to one side, one to the other, and is put back on the path. */
const STALL = { dodge: 1.5, switch: 5.5, rescue: 10 };

/** The rule's memory. */
export interface Following {
  /** The `path` that the rest belongs to. */
  path: string;
  progress: number;
  /** How many times it has reached the end. */
  ends: number;
  /** Seconds until the next plan. */
  due: number;
  pace: number;
  lane: number;
  /** The progress at which it last made headway, and the seconds since. */
  mark: number;
  stalled: number;
}

/** Looking an id up costs as much as the rest of a step's steering. */
const paths = new WeakMap<SteerFollow, ScenePath>();

function pathOf(rule: SteerFollow): ScenePath | null {
  const known = paths.get(rule);
  if (known?.elementRecord.host === rule.runtime && (rule.path === known.id || rule.path === `#${known.id}`))
    return known;
  const found = rule.path && rule.find('path', rule.path);
  if (found instanceof ScenePath) {
    paths.set(rule, found);
    return found;
  }
  if (found) rule.elementRecord.report({ attribute: 'path', value: rule.path, text: 'expected a <scene-path>.' });
  else if (!rule.path) rule.elementRecord.report({ text: 'needs the id of a <scene-path>, like path="#road".' });
  return null;
}

function begin({ path, offset }: SteerFollow, route: Route, position: Vector): Following {
  const at = route.distanceOf(position);
  const progress = route.closed && at > (1 - GRID) * route.length ? at - route.length : at;
  return { path: path ?? '', progress, ends: 0, due: 0, pace: 0, lane: offset, mark: progress, stalled: 0 };
}

/** Keeps to its own stretch where the path passes near itself, unless the actor has been put somewhere else. */
function locate(route: Route, position: Vector, progress: number, reach: number): number {
  const near = route.distanceOf(position, progress, reach);
  const gap = distance(position, route.positionAt(near));
  const anywhere = gap > reach ? route.distanceOf(position) : near;
  return anywhere !== near && distance(position, route.positionAt(anywhere)) < gap / 2 ? anywhere : near;
}

function planDrive(
  rule: SteerFollow,
  memory: Following,
  path: ScenePath,
  route: Route,
  vehicle: Vehicle,
  layout: Layout,
): void {
  const { element } = vehicle;
  const top = Math.min(rule.speed ?? Infinity, element.speed);
  const gravity = gravityOf(element);
  const braking = MARGIN.brakes * BRAKING * element.grip * gravity;
  const speed = length(element.body.velocity);
  const span = Math.ceil(8 * layout.size.z) / 4;
  const limits = { top, speed, span, gravity, braking, cornering: MARGIN.grip * element.grip * gravity };
  const dodging = memory.stalled > STALL.dodge;
  const side = memory.stalled > STALL.switch === rule.offset > 0 ? 1 : -1;
  const dodge = dodging ? 1.5 * side * layout.size.x : 0;
  const width = path.width * Math.abs(path.sceneNode.world.scale.x);
  const { lane, pace } = chooseLane(vehicle, layout, route, {
    ...memory,
    width,
    braking,
    top,
    wanted: rule.offset + dodge,
  });
  memory.lane = lane;
  memory.pace = Math.min(pace, speedForBends(route, memory.progress, limits));
  const waiting = memory.pace < 0.1 * top;
  // A dodge lasts until it is well past the obstacle. Far behind its mark, it has been moved there.
  const headway = (memory.progress - memory.mark) / layout.size.z;
  if (headway > (dodging ? 3 : 1) * Math.min(1, top / span) || headway < -8 || !top)
    Object.assign(memory, { mark: memory.progress, stalled: 0 });
  else memory.stalled += waiting ? PLAN_TIME / 4 : PLAN_TIME;
  if (memory.stalled < STALL.rescue && !element.outOfBounds) return;
  // It goes past what stopped it, or past the gap that it fell through.
  putOnRoute(vehicle, layout, route, Math.max(memory.progress, memory.mark) + 2 * layout.size.z, rule.offset);
  memory.stalled = 0;
}

function planWalk(rule: SteerFollow, memory: Following, route: Route, actor: Actor): void {
  const top = rule.speed ?? actor.speed;
  const { acceleration } = actor;
  const limits = acceleration && {
    top,
    speed: top,
    span: 2,
    gravity: 0,
    cornering: acceleration,
    braking: acceleration / 2,
  };
  memory.lane = rule.offset;
  memory.pace = limits ? speedForBends(route, memory.progress, limits) : top;
}

export function follow(rule: SteerFollow, actor: Actor, dt: number): Vector | null {
  const path = pathOf(rule);
  const route = path?.route;
  if (!path || !route) return null;
  const { position } = actor.sceneNode.world;
  const memory = rule.memory as unknown as Following;
  if (memory.path !== rule.path) Object.assign(memory, begin(rule, route, position));
  if (!route.closed && memory.ends) return null;
  const vehicle = actor instanceof VehicleBody ? actor.vehicle : null;
  const layout = vehicle?.layout;
  const top = rule.speed ?? actor.speed;
  const speed = length(actor.body.velocity);
  const lookAhead = layout ? lookAheadOf(layout, speed) : Math.max(0.5, 0.15 * top, 2 * top * dt);
  const at =
    memory.due <= 0
      ? locate(route, position, memory.progress, 2 * lookAhead)
      : route.distanceOf(position, memory.progress, 3 * speed * dt);
  memory.progress += route.between(memory.progress, at);
  if (memory.due <= 0) {
    if (vehicle && layout) planDrive(rule, memory, path, route, vehicle, layout);
    else planWalk(rule, memory, route, actor);
    memory.due = PLAN_TIME - dt / 2;
  }
  memory.due -= dt;

  const aim = memory.progress + lookAhead;
  const offset = steerableOffsetTo(actor, route.positionAt(aim, memory.lane));
  const reach = layout ? layout.size.z / 4 : Math.max(0.1, top * dt);
  // A vehicle may pass the end to one side, and need not turn back for it.
  const passed = (): boolean =>
    Boolean(layout) && length(offset) < lookAhead && dot(offset, route.directionAt(aim)) < reach;
  const ended = route.closed
    ? memory.progress >= (memory.ends + 1) * route.length
    : aim >= route.length && (length(offset) <= reach || passed());
  if (ended) {
    memory.ends++;
    if (!route.closed) memory.progress = route.length;
    emit(rule, 'path-end', { other: actor });
    if (!route.closed) return null;
  }
  return scaled(normalized(offset), top ? clamp(memory.pace / top, 0, 1) : 0);
}
