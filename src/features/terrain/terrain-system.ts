import { inDocumentOrder } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { Vector } from '../../math/vector.js';
import { bySerial, type Body } from '../../physics/bodies/body.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { bringToSurface, raiseCameras } from './collision/surfacing.js';
import type { Terrain } from './terrain.js';

function collidesWithLand({ handles }: Body): boolean {
  return handles?.desc.collidesWith?.includes('default') ?? true;
}

function canSink(body: Body): boolean {
  const desc = body.handles?.desc;
  return (desc?.kind === 'dynamic' || desc?.kind === 'character') && !desc.sensor && collidesWithLand(body);
}

/** Keeps the height fields up to date with their roads, and bodies out of the land. */
export class TerrainSystem implements System {
  static readonly id = 'height-fields';
  readonly all = new Set<Terrain>();
  readonly #runtime: Runtime;
  /** True from a start or a restart until its first commit. */
  #starting = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  start(): void {
    this.#starting = true;
  }

  load(_state: unknown, restarting: boolean): void {
    this.#starting = restarting;
  }

  /**
   * Brings bodies up at the start, since a game may wait there under a title. Later it is left to the step, because
   * when other commits happen depends on the frames.
   */
  commit(): void {
    for (const terrain of this.all) terrain.refresh();
    if (!this.#starting) return;
    this.#runtime.system(PhysicsSystem).commit();
    this.physics();
    this.#starting = false;
  }

  /** Looks at the bodies that were just added or teleported or, if the land was, at all of them. */
  physics(): void {
    const { stage } = this.#runtime;
    const { world } = this.#runtime.system(PhysicsSystem);
    if (!world?.unindexed.size) return;
    const terrains = [...this.all].map((terrain) => ({ terrain, element: terrain.field }));
    for (const { terrain, element } of inDocumentOrder(stage, terrains)) {
      const { body } = element.bodyLink;
      const grid = body.handles?.colliders.length ? terrain.surface?.grid : null;
      if (!grid) continue;
      const { frame } = terrain;
      const moved = [...(world.unindexed.has(body) ? world.bodies : world.unindexed)];
      const shifts = new Map<Element, Vector>();
      for (const other of moved.filter(canSink).sort(bySerial)) {
        const shift = bringToSurface(other, grid, frame);
        if (shift) shifts.set(other.element, shift);
      }
      if (this.#starting) raiseCameras(stage, shifts, grid, frame);
    }
  }

  /** The attributes alone would not tell two height maps with one address apart. */
  digest(): unknown {
    return new Map([...this.all].map(({ field, surface }) => [field, surface?.grid.checksum]));
  }
}
