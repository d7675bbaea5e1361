import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { NO_ROTATION } from '../../math/rotation.js';
import { distance, length, type Vector } from '../../math/vector.js';
import { bodyOf } from '../../physics/bodies/body-link.js';
import { bySerial, type Body, type BodyHandles } from '../../physics/bodies/body.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import type { PhysicsWorld } from '../../physics/rapier/world.js';
import { immerse, release } from './buoyancy.js';
import { reachOfBody, solidsOfBody } from './solids.js';
import { WaterVolume } from './volume.js';
import { WaterSurface } from './water-surface.js';

/**
 * A body in water is kept awake while it is faster than this, in metres and in degrees per second. Rapier would put one
 * to sleep that is still bobbing, or sinking slowly.
 */
const STILL = { speed: 0.01, spin: 4 };
/** Metres, which is more than most things move in a step. */
const CONTACT_MARGIN = 0.5;

const willMove = (body: Body): boolean => !body.sleeping || body.velocityChanged || body.pushes.length > 0;

const flows = ({ swell, current }: WaterSurface): boolean => swell > 0 || length(current) > 0;
const touchesSolid = (body: Body): boolean =>
  body.physics?.contacts?.touching(body).some(({ handles }) => !handles?.desc.sensor) ?? false;

/** Whether a water is new, or was moved or changed, since the last step. */
function hasChanged(world: PhysicsWorld, surface: WaterSurface): boolean {
  const sensor = bodyOf(surface);
  return sensor !== undefined && (sensor.move !== 'none' || world.unindexed.has(sensor));
}

export function wake(body: Body | undefined): void {
  const world = body?.physics?.world;
  if (!world || !body.handles || !body.sleeping) return;
  world.rigidOf(body.handles).wakeUp();
  world.markChanged();
  body.sleeping = false;
}

/** Whether anything solid is near enough to a body to have a contact with it in the next steps. */
function isNearSolid(world: PhysicsWorld, body: Body, handles: BodyHandles): boolean {
  const { position } = body.node.world;
  const radius = reachOfBody(handles) + CONTACT_MARGIN;
  const { Ball, QueryFilterFlags } = world.rapier;
  for (const other of world.unindexed) {
    if (other === body || !other.handles || other.handles.desc.sensor) continue;
    if (distance(position, other.node.world.position) < radius + reachOfBody(other.handles)) return true;
  }
  const [solid, own] = [QueryFilterFlags.EXCLUDE_SENSORS, world.rigidOf(handles)];
  return (
    world.raw.intersectionWithShape(position, NO_ROTATION, new Ball(radius), solid, undefined, undefined, own) !== null
  );
}

/** Floats the dynamic bodies that are in water. It keeps no state between steps, so there is nothing to save. */
export class Floating implements System {
  static readonly id = 'floating';
  static readonly before = 'physics';
  readonly #runtime: Runtime;
  readonly #physics: PhysicsSystem;
  readonly #immersed: [body: Body, shift: Vector][] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#physics = runtime.system(PhysicsSystem);
  }

  /** Wakes what sleeps in a water that is leaving the game. */
  drain(surface: WaterSurface): void {
    const volume = new WaterVolume(surface);
    for (const body of this.#physics.bodies)
      if (body.handles && volume.levelNear(body.node.world.position, reachOfBody(body.handles), 0)) wake(body);
  }

  physics(dt: number): void {
    const { world, bodies } = this.#physics;
    const surfaces = this.#runtime.commitQueue
      .simulatedOf(WaterSurface)
      .filter(({ elementRecord }) => elementRecord.active);
    if (!world || !surfaces.length) return;
    const changed = surfaces.filter((surface) => hasChanged(world, surface));
    const stirred = new Set([...changed, ...surfaces.filter(flows)]);
    const candidates: Body[] = [];
    for (const body of bodies)
      if (body.handles?.desc.kind === 'dynamic' && (stirred.size || willMove(body))) candidates.push(body);
    if (!candidates.length) return;
    const volumes = surfaces.map((surface) => new WaterVolume(surface));
    // Rapier's results depend on the order in which bodies are woken.
    for (const body of candidates.sort(bySerial)) {
      const wet = volumes.some((volume) => this.#float(world, body, volume, stirred.has(volume.element), dt));
      // The water may have moved away from under it.
      if (!wet && changed.length && body.sleeping && !touchesSolid(body)) wake(body);
    }
  }

  report(): void {
    const { world } = this.#physics;
    for (const [body, shift] of this.#immersed.splice(0))
      if (world && body.handles) release(body, world.rigidOf(body.handles), shift);
  }

  /** Gives a body the forces of one water, and returns false if it is not in it. A sleeping body needs `stirred` water. */
  #float(world: PhysicsWorld, body: Body, volume: WaterVolume, stirred: boolean, dt: number): boolean {
    const { handles } = body;
    const { stage, time } = this.#runtime;
    const level = handles && volume.levelNear(body.node.world.position, reachOfBody(handles), time);
    if (!level) return false;
    if (!stirred && !willMove(body)) return true;
    const rigid = world.rigidOf(handles);
    const floater = {
      body,
      rigid,
      desc: handles.desc,
      solids: solidsOfBody(world, handles),
      nearSolid: isNearSolid(world, body, handles),
    };
    const shift = immerse(floater, volume.element, level, stage.gravity, dt);
    if (!shift) return false;
    this.#immersed.push([body, shift]);
    if (stirred || length(body.velocity) > STILL.speed || length(body.spin) > STILL.spin) {
      rigid.wakeUp();
      world.markChanged();
    }
    return true;
  }
}
