import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { NO_ROTATION, rotate } from '../../math/rotation.js';
import { dot, frozen, subtract, UP, vec3, type Vector } from '../../math/vector.js';
import { bodyOf } from '../../physics/bodies/body-link.js';
import { DEFAULT_BODY_DESC, type BodyDesc } from '../../physics/bodies/body.js';
import { MIN_SIDE } from '../../physics/rapier/workarounds/size-limits.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { Floating, wake } from './floating.js';
import { WaterView } from './look/water-view.js';
import { reachOfBody } from './solids.js';
import { WaterVolume } from './volume.js';
import type { WaterSurface } from './water-surface.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'water-splash': { other: SceneElement; point: Vector; normal: Vector; speed: number };
  }
}

/** Metres per second, into the water, under which there is no splash. */
const MIN_SPLASH_SPEED = 0.5;

/** Starts the stage's systems, and tells them of a surface that was enabled, edited or disabled. */
export function update(runtime: Runtime, surface?: WaterSurface): void {
  const floating = runtime.system(Floating);
  const view = runtime.system(WaterView);
  if (!surface) return;
  view.update(surface);
  if (!surface.elementRecord.active && !runtime.rewinding) floating.drain(surface);
}

/** The sensor reaches the crests of the swell, so that what rides it stays in the zone. */
export function zoneOf(surface: WaterSurface): BodyDesc {
  const { size } = new WaterVolume(surface);
  const crest = surface.swell / 2;
  const [x, y, z] = [size.x, size.y + crest, size.z].map((side) => Math.max(side, MIN_SIDE));
  return {
    ...DEFAULT_BODY_DESC,
    sensor: true,
    // A sensor has no use for a mass. A new density must rebuild it, though, which wakes the bodies in it.
    mass: surface.density,
    shapes: [
      { type: 'box', position: vec3(0, crest - y / 2, 0), rotation: NO_ROTATION, size: vec3(x, y, z), model: null },
    ],
  };
}

export function heightAt(surface: WaterSurface, x: number, z: number): number | null {
  const volume = new WaterVolume(surface);
  const { position, rotation } = volume.frame;
  const up = rotate(UP, rotation);
  const y = position.y - (up.x * (x - position.x) + up.z * (z - position.z)) / up.y;
  const level = volume.levelNear(vec3(x, y, z), Infinity, surface.elementRecord.runtime?.time ?? 0);
  return level && Number.isFinite(level.point.y) ? level.point.y : null;
}

/** Fires `water-splash` if something has come in through the surface. */
export function entered(surface: WaterSurface, other: SceneElement): void {
  const body = bodyOf(other);
  if (!body?.handles) return;
  const { runtime } = surface;
  const { position } = other.sceneNode.world;
  const level = new WaterVolume(surface).levelNear(position, Infinity, runtime.time);
  if (!level) return;
  const { point, normal } = level;
  const speed = -dot(body.velocity, normal);
  const depth = dot(subtract(point, position), normal);
  if (speed < MIN_SPLASH_SPEED || depth > reachOfBody(body.handles) + 2 * speed * runtime.dt) return;
  runtime.system(WaterView).ripple(surface, point, speed);
  emit(surface, 'water-splash', { other, point: frozen(point), normal: frozen(normal), speed });
}

/** Wakes a sleeping body that the water has left, so that it falls. */
export function exited(other: SceneElement): void {
  wake(bodyOf(other));
}
