import { addController, type Controller } from '../../core/elements/controllers.js';
import { aboutAxis, combine, rotate } from '../../math/rotation.js';
import { atan2, wrapAngle } from '../../math/trig.js';
import { FORWARD, UP, clamp, cross, dot, flattened, length, type Vector } from '../../math/vector.js';
import type { BodyElement } from './body-element.js';

/** Degrees a second at which a body turns to its heading. */
const TURN_RATE = 720;
/** A body slower than this, in metres a second, has no heading. */
export const MIN_HEADING_SPEED = 0.05;

/** Moves a body at the velocity that a player, a brain or the page asks for. Add it after the `BodyController`. */
export abstract class DriveController<Host extends BodyElement = BodyElement> implements Controller {
  protected readonly element: Host;

  constructor(element: Host) {
    this.element = element;
    addController(element, this);
  }

  /** Whether `steer` has anything to do. */
  protected abstract get active(): boolean;

  /** Runs before each physics step, once the drive has been active. */
  abstract steer(dt: number): void;

  abstract setVelocity(velocity: Vector): void;

  /** Drives the body at a velocity until the next call. Null stops driving it. */
  move(velocity: Vector | null): void {
    this.element.body.drive = velocity;
    this.element.body.heading = null;
    this.schedule();
  }

  onEnable(): void {
    this.schedule();
  }

  onEdit(): void {
    this.onEnable();
  }

  /** Has the physics call `steer`. It is never unscheduled, since a restore may make the drive active again. */
  protected schedule(): void {
    const { body } = this.element;
    if (this.active) body.physics?.steer(body, true);
  }

  /** Turns the element about Y so that its front faces a heading. */
  protected turnToward(heading: Vector, dt: number): void {
    const { sceneNode, body } = this.element;
    const wanted = flattened(body.heading ?? heading, UP);
    if (length(wanted) < MIN_HEADING_SPEED) return;
    const front = flattened(rotate(FORWARD, sceneNode.world.rotation), UP);
    const turn = clamp(wrapAngle(atan2(cross(front, wanted).y, dot(front, wanted))), -TURN_RATE * dt, TURN_RATE * dt);
    if (Math.abs(turn) > 1e-3)
      sceneNode.setWorld(sceneNode.world.position, combine(aboutAxis(UP, turn), sceneNode.world.rotation), 'animated');
  }
}
