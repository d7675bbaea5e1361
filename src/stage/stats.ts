import type { Runtime } from '../core/runtime/runtime.js';
import { debris } from '../features/destruction/systems.js';
import { particles } from '../features/particles/lazy.js';
import { PhysicsSystem } from '../physics/physics-system.js';
import { View } from '../render/renderer/view.js';

export interface StageStats {
  /** Bodies, characters and props in the physics world. Grounds and zones do not count. */
  readonly bodies: number;
  /** Dynamic bodies that are not asleep. */
  readonly awake: number;
  /** Parts of broken props. */
  readonly debris: number;
  readonly particles: number;
  /** In the last picture, shadows included. */
  readonly drawCalls: number;
  /** In the last picture, shadows included. */
  readonly triangles: number;
  /** On the GPU, for the whole page. */
  readonly geometries: number;
  readonly textures: number;
  /** The number of frames drawn. */
  readonly frames: number;
  /** Pixels of the 3D picture for each CSS pixel, across. `quality="auto"` lowers it while frames are late. */
  readonly pixelRatio: number;
  /** Mean milliseconds of script per step, in the last call that took any steps. */
  readonly stepMs: number;
  /** Milliseconds of script in the last frame, excluding its steps. */
  readonly drawMs: number;
}

/** Times a stage's steps and frames. The simulation itself reads no clock. */
export class Stopwatch {
  stepMs = 0;
  drawMs = 0;

  timeSteps(run: () => number): number {
    const start = performance.now();
    const taken = run();
    if (taken) this.stepMs = (performance.now() - start) / taken;
    return taken;
  }

  timeFrame(run: () => void): void {
    const start = performance.now();
    run();
    this.drawMs = performance.now() - start;
  }
}

export function statsOf(runtime: Runtime, { stepMs, drawMs }: Stopwatch): StageStats {
  runtime.commit();
  const bodies = [...(runtime.existing(PhysicsSystem)?.world?.bodies ?? [])];
  const view = runtime.existing(View);
  const { geometries = 0, textures = 0 } = view?.renderer?.three.info.memory ?? {};
  return {
    bodies: bodies.filter((body) => body.owner.start && body.handles?.colliders.length).length,
    awake: bodies.filter((body) => body.handles?.desc.kind === 'dynamic' && !body.sleeping).length,
    debris: debris.existing(runtime)?.count ?? 0,
    particles: particles.existing(runtime)?.count ?? 0,
    drawCalls: view?.drawCalls ?? 0,
    triangles: view?.triangles ?? 0,
    geometries,
    textures,
    frames: view?.frames ?? 0,
    pixelRatio: view?.pixelRatio ?? 0,
    stepMs,
    drawMs,
  };
}
