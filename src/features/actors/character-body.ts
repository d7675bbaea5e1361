import type { Lease } from '../../assets/cache/cache.js';
import type { Model } from '../../assets/geometry/model.js';
import { SHAPES, type ShapeName } from '../../assets/shapes/shapes.js';
import { attribute } from '../../core/attributes/attribute.js';
import { boolean, keyword, number, vector } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import type { KitElement } from '../../core/elements/element.js';
import { NO_ROTATION, rotate } from '../../math/rotation.js';
import { UP, ZERO, absolute, flattened, frozen, length, multiply, vec3, type Vector } from '../../math/vector.js';
import type { BodyDesc, BodyOwner } from '../../physics/bodies/body.js';
import { SKIN } from '../../physics/character/character-state.js';
import type { Appearance } from '../../scene/shapes/appearance.js';
import type { ShapeHost } from '../../scene/shapes/shape-controller.js';
import { registerWalker, type Walk, type Walker } from '../animation/locomotion/walker.js';
import { BodyElement } from '../bodies/body-element.js';
import { CharacterAnimation } from './character-animation.js';
import { CharacterDrive } from './character-drive.js';
import { acquireMannequin } from './mannequin.js';

const PERSON = frozen(vec3(0.6, 1.8, 0.6));
/** A jump requested up to this many seconds before landing still happens. */
const JUMP_BUFFER = 0.12;

const isWorn = (child: Element): boolean => child instanceof BodyElement && child.intangible;

/**
 * A walking character: an upright capsule that climbs steps and slopes, pushes bodies and turns to its heading. Shapes,
 * models or a `<destroyable-prop no-collide>` inside it are drawn in place of its own shape.
 *
 * @tag character-body
 */
export class CharacterBody extends BodyElement implements ShapeHost, Walker {
  /** The shape that is drawn. The character always collides as a capsule. */
  @attribute(keyword(...SHAPES)) override accessor shape: ShapeName = 'capsule';

  /** Its width, height and depth, in metres. */
  @attribute(vector({ fill: true, positive: true })) override accessor size: Vector = PERSON;

  /** Metres that its feet rise in a jump. */
  @attribute(number({ min: 0 })) accessor jumpHeight = 1.2;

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

  /** @internal */
  get walk(): Walk {
    const { stride, velocity, drive } = this.body;
    const level = (of: Vector): number => length(flattened(of, UP));
    // On a platform, `velocity` includes the platform's. Elsewhere it shows whether a wall has stopped the character.
    const carried = stride.ground !== null && stride.ground.handles?.desc.kind !== 'fixed';
    const speed = carried ? level(stride.pace) : Math.min(level(stride.pace), level(velocity));
    return { speed, wanted: flattened(drive ?? ZERO, UP), rise: stride.rise, grounded: stride.grounded };
  }

  /** @internal */
  get rootPace(): Vector | null {
    return this.rootMotion && flattened(rotate(this.rootMotion, this.node.world.rotation), UP);
  }

  /** @internal */
  override get appearance(): Appearance | null {
    const appearance = super.appearance;
    return appearance && { ...appearance, posedCopy: this.#animation.animator.posedCopy };
  }

  /** Jumps, if it is on the ground, has only just left it, or is just about to land. */
  @command jump(): void {
    this.body.stride = { ...this.body.stride, jumpWish: JUMP_BUFFER };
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
    const { x, y, z } = absolute(multiply(this.size, this.node.world.scale));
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
