import { aboutAxis, combine } from '../../math/rotation.js';
import {
  add,
  addScaled,
  approach,
  equal,
  flattened,
  length,
  normalized,
  subtract,
  ZERO,
  type Vector,
} from '../../math/vector.js';
import { DriveController } from './drive-controller.js';
import type { RigidBody } from './rigid-body.js';

/** Drives a rigid body by setting its velocity, and moves a kinematic one by its velocity and spin. */
export class RigidDrive extends DriveController<RigidBody> {
  protected get active(): boolean {
    const { body, faceHeading, type } = this.element;
    return (
      body.drive !== null || faceHeading || (type === 'kinematic' && length(body.velocity) + length(body.spin) > 0)
    );
  }

  steer(dt: number): void {
    const { body, sceneNode, faceHeading } = this.element;
    const kind = body.handles?.desc.kind;
    if (kind === 'fixed') return;
    if (body.drive) this.#drive(body.drive, kind === 'dynamic', dt);
    if (faceHeading) this.turnToward(body.drive ?? body.velocity, dt);
    const turning = length(body.spin);
    if (kind !== 'kinematic' || !(turning + length(body.velocity))) return;
    const rotation = combine(aboutAxis(normalized(body.spin), turning * dt), sceneNode.world.rotation);
    sceneNode.setWorld(addScaled(sceneNode.world.position, body.velocity, dt), rotation, 'animated');
  }

  setVelocity(velocity: Vector): void {
    const { body } = this.element;
    body.setVelocity(velocity, body.spin);
    this.schedule();
  }

  setSpin(spin: Vector): void {
    const { body } = this.element;
    body.setVelocity(body.velocity, spin);
    this.schedule();
  }

  override onEnable(): void {
    this.element.sceneNode.free = this.element.type === 'dynamic';
    super.onEnable();
  }

  #drive(drive: Vector, falls: boolean, dt: number): void {
    const { body, gravityScale, acceleration, runtime } = this.element;
    const down = falls && gravityScale ? normalized(runtime.stage.gravity) : ZERO;
    const fall = subtract(body.velocity, flattened(body.velocity, down));
    const wanted = approach(body.velocity, add(flattened(drive, down), fall), (acceleration ?? Infinity) * dt);
    // Writing the same velocity again would keep a body at rest awake.
    if (equal(wanted, body.velocity)) return;
    const { pushes } = body;
    body.setVelocity(wanted, body.spin);
    body.pushes = pushes;
  }
}
