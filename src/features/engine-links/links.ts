import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { CameraSystem } from '../../render/cameras/camera-system.js';
import { View } from '../../render/renderer/view.js';
import type { PlaneLinks } from './plane-links.js';

/** Copies poses in both directions between a stage and a 2D engine, just before each is needed. */
export class Links implements System {
  static readonly id = 'links';
  readonly planes = new Set<PlaneLinks>();

  constructor(runtime: Runtime) {
    const view = runtime.system(View);
    const cameras = runtime.system(CameraSystem);
    cameras.leader = (lens, pixels) => {
      for (const plane of this.planes) {
        const cameraView = plane.lead(lens, pixels);
        if (cameraView) return cameraView;
      }
      return null;
    };
    cameras.onAimed = () => {
      for (const plane of this.planes) plane.updateCameras(view);
    };
  }

  commit(): void {
    for (const plane of this.planes) plane.update('2d');
  }

  /** A 2D game that runs on the stage's clock has just moved its objects, in the `step` event. */
  act(): void {
    this.commit();
  }

  /** Runs before contacts are reported, so that their handlers see the 2D objects at the point of contact. */
  report(): void {
    this.sync(1);
  }

  sync(alpha: number): void {
    for (const plane of this.planes) plane.update('3d', alpha);
  }
}
