import { UP, ZERO, copy, dot, flattened, length, normalized, scaled, type Vector } from '../../math/vector.js';
import { bodyChildrenOf } from '../bodies/body-children.js';
import { DriveController } from '../bodies/drive-controller.js';
import type { CharacterBody } from './character-body.js';
import { fallDirectionOf } from './freedom.js';

/** Turns a character to its heading and sets its velocity. The physics' character motor does the moving. */
export class CharacterDrive extends DriveController<CharacterBody> {
  /** True if it is drawn only with sprites, which in a side view are mirrored and never turned. */
  #spritesOnly = false;

  protected get active(): boolean {
    return this.element.body.drive !== null;
  }

  steer(dt: number): void {
    const { element } = this;
    if (element.noTurn || (this.#spritesOnly && element.ownPlane.kind === 'backdrop')) return;
    if (element.body.drive) this.turnToward(element.body.drive, dt);
  }

  /**
   * Applies the vertical part immediately. The horizontal part works like `move()` or, under a player's control, lasts
   * until the character lands.
   */
  setVelocity(velocity: Vector): void {
    const { body, acceleration } = this.element;
    copy(velocity, body.velocity);
    const skids = acceleration !== null && velocity.y <= 0;
    if (body.player !== null && body.handles && length(fallDirectionOf(this.element)) && !skids) {
      // The player keeps running, so add only the speed that the run does not already give.
      const horizontal = flattened(velocity, UP);
      const direction = normalized(horizontal);
      const extra = length(horizontal) - Math.max(0, dot(body.stride.pace, direction));
      body.stride = { ...body.stride, rise: velocity.y, drift: scaled(direction, Math.max(0, extra)) };
    } else {
      body.drive = velocity;
      body.stride = { ...body.stride, rise: velocity.y, pace: velocity, drift: ZERO };
    }
    // Prevent a coyote-time jump, which would replace this velocity.
    if (velocity.y > 0) body.stride = { ...body.stride, airTime: Infinity };
    this.schedule();
  }

  override onEnable(): void {
    this.element.node.free = true;
    super.onEnable();
    const { visuals } = bodyChildrenOf(this.element);
    this.#spritesOnly = visuals.length > 0 && visuals.every(({ shapeRole }) => shapeRole === 'sprite');
  }
}
