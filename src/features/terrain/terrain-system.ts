import { inDocumentOrder } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { bySerial, type Body } from '../../physics/bodies/body.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { bringToSurface } from './collision/surfacing.js';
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

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  commit(): void {
    for (const terrain of this.all) terrain.refresh();
  }

  /** Looks at the bodies that were just added or teleported or, if the land was, at all of them. */
  physics(): void {
    const { world } = this.#runtime.system(PhysicsSystem);
    if (!world?.unindexed.size) return;
    const terrains = [...this.all].map((terrain) => ({ terrain, element: terrain.field }));
    for (const { terrain, element } of inDocumentOrder(this.#runtime.stage, terrains)) {
      const { body } = element.bodyLink;
      const grid = body.handles?.colliders.length ? terrain.surface?.grid : null;
      if (!grid) continue;
      const { frame } = terrain;
      const moved = [...(world.unindexed.has(body) ? world.bodies : world.unindexed)];
      for (const other of moved.filter(canSink).sort(bySerial)) bringToSurface(other, grid, frame);
    }
  }

  /** The attributes alone would not tell two height maps with one address apart. */
  digest(): unknown {
    return new Map([...this.all].map(({ field, surface }) => [field, surface?.grid.checksum]));
  }
}
