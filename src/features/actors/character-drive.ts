import type { ActionState } from '../../input/input-frame.js';
import { rotate } from '../../math/rotation.js';
import { FORWARD, RIGHT, UP, ZERO, copy, dot, flattened, length, normalized, scaled } from '../../math/vector.js';
import type { Vector } from '../../math/vector.js';
import { NO_MOVES, type CharacterState, type Moves } from '../../physics/character/character-state.js';
import { bodyChildrenOf } from '../bodies/body-children.js';
import { DriveController, MIN_HEADING_SPEED } from '../bodies/drive-controller.js';
import type { CharacterBody } from './character-body.js';
import { fallDirectionOf, steerableOffsetTo, steerablePart } from './freedom.js';

/** A jump requested up to this many seconds before landing still happens. */
const JUMP_BUFFER = 0.12;
/** A dash is a knock-back if the cosine of its angle to the way that the character faces is under this. */
const BACKWARD = -0.1;

/** Turns a character to its heading, and starts its jumps, dashes and throws. The physics' character motor does the moving. */
export class CharacterDrive extends DriveController<CharacterBody> {
  /** True if it is drawn only with sprites, which in a side view are mirrored and never turned. */
  #spritesOnly = false;

  protected get active(): boolean {
    return this.element.body.drive !== null;
  }

  steer(dt: number): void {
    const { drive, stride } = this.element.body;
    if (drive && !stride.moves?.dash) this.#face(drive, dt);
  }

  jump(): void {
    this.#change({ jumpWish: JUMP_BUFFER });
  }

  cutJump(): void {
    const { body, jumpCut } = this.element;
    const { moves, rise } = body.stride;
    if (moves?.cuttable) this.#change({ rise: rise * jumpCut }, { cuttable: false });
  }

  followJump({ down, pressed }: ActionState): void {
    const { element } = this;
    const { moves, jumpWish } = element.body.stride;
    if (pressed) {
      element.jump();
      if (element.jumpCut < 1) this.#change({}, { jumpHeld: true });
    } else if (!down && moves?.jumpHeld && !jumpWish) {
      // A tap that was over before the landing is cut as soon as its jump has begun.
      this.cutJump();
      this.#change({}, { jumpHeld: false });
    }
  }

  /** @param from - The point that a knock-back comes from. */
  dash(given: number | Vector, left: number, from: Vector | null): void {
    const { element } = this;
    const ahead = this.#ahead;
    const toward = from && steerableOffsetTo(element, from);
    const direction = toward ? scaled(length(toward) ? normalized(toward) : ahead, -1) : ahead;
    const velocity = typeof given === 'number' ? scaled(direction, given) : given;
    const knockBack = from !== null || dot(normalized(velocity), ahead) < BACKWARD;
    const { airTime, rise } = element.body.stride;
    this.#change(
      {
        rise: velocity.y || (knockBack ? Math.min(rise, 0) : 0),
        drift: ZERO,
        jumpWish: 0,
        airTime: velocity.y > 0 ? Infinity : airTime,
      },
      { dash: { velocity, left, knockBack }, cuttable: false },
    );
    if (!knockBack) this.#face(velocity, Infinity);
  }

  /**
   * Applies the vertical part immediately. The horizontal part works like `move()` or, under a player's control, lasts
   * until the character lands.
   */
  setVelocity(velocity: Vector): void {
    const { body, acceleration } = this.element;
    copy(velocity, body.velocity);
    const { moves } = body.stride;
    // A throw ends a dash and cannot be cut. One that goes up, as from a spring, gives the air jumps back.
    if (moves) this.#change({}, { dash: null, cuttable: false, airJumps: velocity.y > 0 ? 0 : moves.airJumps });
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
    this.element.sceneNode.free = true;
    super.onEnable();
    const { visuals } = bodyChildrenOf(this.element);
    this.#spritesOnly = visuals.length > 0 && visuals.every(({ shapeRole }) => shapeRole === 'sprite');
  }

  /** True if it shows its heading by mirroring its sprites. */
  get #mirrors(): boolean {
    return this.#spritesOnly && this.element.ownPlane.kind === 'backdrop';
  }

  /** The way that it faces, or is turning to face. */
  get #ahead(): Vector {
    const { element } = this;
    const { drive, stride } = element.body;
    const driven = drive && !element.noTurn ? steerablePart(element, drive) : ZERO;
    if (length(driven) >= MIN_HEADING_SPEED) return normalized(driven);
    const nose =
      (this.#mirrors ? stride.facing : null) ??
      steerablePart(element, rotate(FORWARD, element.sceneNode.world.rotation));
    // In a side view it starts with its nose toward the viewer, and its sprites facing right.
    return length(nose) >= MIN_HEADING_SPEED ? normalized(nose) : rotate(RIGHT, element.ownPlane.frame.rotation);
  }

  #face(heading: Vector, dt: number): void {
    const { element } = this;
    if (element.noTurn) return;
    if (!this.#mirrors) return this.turnToward(heading, dt);
    const facing = steerablePart(element, heading);
    if (length(facing) >= MIN_HEADING_SPEED) this.#change({ facing });
  }

  #change(state: Partial<CharacterState>, moves?: Partial<Moves>): void {
    const { body } = this.element;
    body.stride = {
      ...body.stride,
      ...state,
      ...(moves && { moves: { ...NO_MOVES, ...body.stride.moves, ...moves } }),
    };
  }
}
