import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { colliderLinesOf } from '../../physics/rapier/collider-lines.js';
import { View } from '../../render/renderer/view.js';

/** Draws Rapier's colliders as lines while the stage has `debug`. */
export default class DebugLines implements System {
  static readonly id = 'debug-lines';
  readonly #runtime: Runtime;
  readonly #lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: 'magenta', depthTest: false, toneMapped: false }),
  );

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#lines.frustumCulled = false;
    this.#lines.renderOrder = 1;
    runtime.system(View).scene.add(this.#lines);
  }

  cosmetics(): void {
    const world = this.#runtime.existing(PhysicsSystem)?.world;
    const lines = this.#lines;
    lines.visible = this.#runtime.stage.debug && Boolean(world);
    if (!lines.visible || !world) return;
    lines.geometry.dispose();
    lines.geometry.setAttribute('position', new BufferAttribute(colliderLinesOf(world), 3));
    this.#runtime.system(View).stale = true;
  }

  dispose(): void {
    this.#lines.geometry.dispose();
    this.#lines.material.dispose();
  }
}
