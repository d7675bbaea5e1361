import type { Lease } from '../../assets/cache/cache.js';
import type { Model } from '../../assets/geometry/model.js';
import { SHAPES, type ShapeName } from '../../assets/shapes/shapes.js';
import { attribute } from '../../core/attributes/attribute.js';
import { boolean, keyword, number, parser, vector } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import type { KitElement } from '../../core/elements/element.js';
import type { ActionState } from '../../input/input-frame.js';
import { NO_ROTATION, rotate } from '../../math/rotation.js';
import {
  UP,
  ZERO,
  absolute,
  flattened,
  frozen,
  length,
  multiply,
  vec3,
  type Vector,
  type VectorInput,
} from '../../math/vector.js';
import type { BodyDesc, BodyOwner } from '../../physics/bodies/body.js';
import { SKIN, isDashing } from '../../physics/character/character-state.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { Appearance } from '../../scene/shapes/appearance.js';
import type { ShapeHost } from '../../scene/shapes/shape-controller.js';
import { registerWalker, type Walk, type Walker } from '../animation/locomotion/walker.js';
import { BodyElement } from '../bodies/body-element.js';
import { CharacterAnimation } from './character-animation.js';
import { CharacterDrive } from './character-drive.js';
import { acquireMannequin } from './mannequin.js';

const PERSON = frozen(vec3(0.6, 1.8, 0.6));
const SPEED_OR_VELOCITY = parser(
  'a speed like 15, or a velocity like "0 4 -8"',
  (input) => number().parse(input) ?? vector().parse(input),
);

const isWorn = (child: Element): boolean => child instanceof BodyElement && child.intangible;

/**
 * A walking character: an upright capsule that climbs steps and slopes, pushes bodies and turns to its heading. Shapes,
 * models or a `<destroyable-prop no-collide>` inside it are drawn in place of its own shape.
 *
 * @tag character-body
 * @fires jump - It jumped: `{air}`, which is true for an air jump.
 */
export class CharacterBody extends BodyElement implements ShapeHost, Walker {
  /** The shape that is drawn. The character always collides as a capsule. */
  @attribute(keyword(...SHAPES)) override accessor shape: ShapeName = 'capsule';

  /** Its width, height and depth, in metres. */
  @attribute(vector({ fill: true, positive: true })) override accessor size: Vector = PERSON;

  /** Metres that its feet rise in a jump. */
  @attribute(number({ min: 0 })) accessor jumpHeight = 1.2;

  /** How many more times it can jump before it lands: 1 is a double jump. */
  @attribute(number({ min: 0, whole: true })) accessor airJumps = 0;

  /** The share of a jump's upward speed that it keeps when `jump` is let go. With 0.4, a tap is a low hop. */
  @attribute(number({ min: 0, max: 1 })) accessor jumpCut = 1;

  /** Takes the place of `acceleration` while it is in the air. With 0, a jump cannot be steered. */
  @attribute(number({ min: 0 })) accessor airAcceleration: number | null = null;

  /** The highest step that it walks up, and the deepest that it walks down without leaving the ground, in metres. */
  @attribute(number({ min: 0 })) accessor stepHeight = 0.35;

  /** The steepest slope that it walks up, in degrees. It slides down steeper ones. */
  @attribute(number({ min: 0, max: 90 })) accessor maxSlope = 50;

  /** The force with which it pushes dynamic bodies, in newtons. With 600, a crate of 100 kg just slides. */
  @attribute(number({ min: 0 })) accessor strength = 600;

  /** The weight, in kilograms, that it puts on a dynamic body that it stands on, such as a seesaw. */
  @attribute(number({ min: 0 })) accessor weight = 0;

  /** It does not turn to its heading: for strafing, or for a page that turns it. */
  @attribute(boolean()) accessor noTurn = false;

  /** @internal */
  rootMotion: Vector | null = null;

  readonly #drive: CharacterDrive = new CharacterDrive(this);
  readonly #animation: CharacterAnimation = new CharacterAnimation(this);

  constructor() {
    super();
    registerWalker(this);
  }

  /** Whether it stands on something, as `:state(grounded)`. */
  get grounded(): boolean {
    return this.body.stride.grounded;
  }

  /** Whether it is in a dash that is not a knock-back, as `:state(dashing)`. */
  get dashing(): boolean {
    return isDashing(this.body.stride);
  }

  /** @internal */
  get walk(): Walk {
    const { stride, velocity, drive } = this.body;
    const level = (of: Vector): number => length(flattened(of, UP));
    // On a platform, `velocity` includes the platform's. Elsewhere it shows whether a wall has stopped the character.
    const carried = stride.ground !== null && stride.ground.handles?.desc.kind !== 'fixed';
    const speed = carried ? level(stride.pace) : Math.min(level(stride.pace), level(velocity));
    const { rise, grounded, moves } = stride;
    return { speed, wanted: flattened(drive ?? ZERO, UP), rise, grounded, moves };
  }

  /** @internal */
  get rootPace(): Vector | null {
    return this.rootMotion && flattened(rotate(this.rootMotion, this.sceneNode.world.rotation), UP);
  }

  /** @internal */
  override get appearance(): Appearance | null {
    const appearance = super.appearance;
    return appearance && { ...appearance, posedCopy: this.#animation.animator.posedCopy };
  }

  /** Jumps, if it is on the ground, has only just left it, is just about to land, or has an air jump left. */
  @command jump(): void {
    this.#drive.jump();
  }

  /** Cuts short a jump that is still rising, to `jump-cut` of its speed. Letting go of `jump` does this for a player. */
  @command cutJump(): void {
    this.#drive.cutJump();
  }

  /**
   * Moves it at a velocity for some seconds, whatever drives it. A number is a speed along the way that it faces or,
   * given an element or a point, away from that. A dash backward or away from something is a knock-back.
   */
  @command dash(velocity: number | VectorInput, seconds = 0.2, from: SceneElement | VectorInput | null = null): void {
    const checked = this.argument('dash', SPEED_OR_VELOCITY, velocity);
    const left = this.argument('dash', number({ min: 0 }), seconds);
    const source = from instanceof SceneElement ? from.worldPosition : from;
    const point = source === null ? null : this.argument('dash', vector(), source);
    if (checked !== undefined && left !== undefined && point !== undefined) this.#drive.dash(checked, left, point);
  }

  /**
   * Takes a player's `jump` action for this step.
   * @internal
   */
  followJump(action: ActionState): void {
    this.#drive.followJump(action);
  }

  /** @internal */
  get hasHeading(): boolean {
    return true;
  }

  /** @internal */
  override get drawsItself(): boolean {
    return super.drawsItself && ![...this.querySelectorAll('*')].some(isWorn);
  }

  /** @internal */
  override get defaultColor(): string {
    return '#f2683c';
  }

  /** @internal */
  acquireCustomShape(size: Vector): Lease<Model> | null {
    return this.shape === 'capsule' ? acquireMannequin(size) : null;
  }

  /** @internal */
  protected get driveController(): CharacterDrive {
    return this.#drive;
  }

  protected override createOwner(): BodyOwner {
    return { ...super.createOwner(), characterSettings: () => this };
  }

  protected desc(): BodyDesc {
    const { x, y, z } = absolute(multiply(this.size, this.sceneNode.world.scale));
    // The motor keeps a gap around the collider, so the collider is that much smaller than the drawn shape.
    const inner = (side: number): number => Math.max(side - 2 * SKIN, SKIN);
    const width = inner(Math.min(Math.max(x, z), y));
    const size = vec3(width, inner(y), width);
    return {
      ...this.baseDesc,
      kind: 'character',
      shapes: [{ type: 'capsule', position: ZERO, rotation: NO_ROTATION, size, model: null }],
    };
  }

  protected override refusesChild(child: KitElement): boolean {
    return super.refusesChild(child) && !isWorn(child);
  }
}
