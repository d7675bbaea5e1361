import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { length } from '../../math/vector.js';
import { bySerial, type Body } from '../../physics/bodies/body.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { immerse, release } from './buoyancy.js';
import { reachOfBody, solidsOfBody } from './solids.js';
import { WaterVolume } from './volume.js';
import { WaterSurface } from './water-surface.js';

/**
 * A body in water is kept awake while it is faster than this, in metres and in degrees per second. Rapier would put one
 * to sleep that is still bobbing, or sinking slowly.
 */
const STILL = { speed: 0.01, spin: 4 };

const isStirred = ({ swell, current }: WaterSurface): boolean => swell > 0 || length(current) > 0;
const willMove = (body: Body): boolean => !body.sleeping || body.velocityChanged || body.pushes.length > 0;

/** Floats the dynamic bodies that are in water. It keeps no state between steps, so there is nothing to save. */
export class Floating implements System {
  static readonly id = 'floating';
  static readonly before = 'physics';
  readonly #runtime: Runtime;
  readonly #physics: PhysicsSystem;
  readonly #immersed: Body[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#physics = runtime.system(PhysicsSystem);
  }

  physics(dt: number): void {
    const { world, bodies } = this.#physics;
    const { commitQueue, stage, time } = this.#runtime;
    const surfaces = commitQueue.simulatedOf(WaterSurface).filter(({ elementRecord }) => elementRecord.active);
    if (!world || !surfaces.length) return;
    const stirred = surfaces.some(isStirred);
    const moving: Body[] = [];
    for (const body of bodies)
      if (body.handles?.desc.kind === 'dynamic' && (stirred || willMove(body))) moving.push(body);
    if (!moving.length) return;
    const volumes = surfaces.map((surface) => new WaterVolume(surface));
    // Rapier's results depend on the order in which bodies are woken.
    for (const body of moving.sort(bySerial)) {
      const { handles } = body;
      if (!handles) continue;
      const reach = reachOfBody(handles);
      for (const volume of volumes) {
        const { element } = volume;
        const level =
          willMove(body) || isStirred(element) ? volume.levelNear(body.node.world.position, reach, time) : null;
        if (!level) continue;
        const rigid = world.rigidOf(handles);
        if (!immerse(body, rigid, handles.desc, solidsOfBody(world, handles), element, level, stage.gravity, dt))
          continue;
        this.#immersed.push(body);
        if (isStirred(element) || length(body.velocity) > STILL.speed || length(body.spin) > STILL.spin) {
          rigid.wakeUp();
          world.markChanged();
        }
        break;
      }
    }
  }

  report(): void {
    const { world } = this.#physics;
    for (const { handles } of this.#immersed.splice(0)) if (world && handles) release(world.rigidOf(handles));
  }
}
