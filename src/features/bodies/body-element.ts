import { attribute } from '../../core/attributes/attribute.js';
import { boolean, number, vector, words } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import type { KitElement } from '../../core/elements/element.js';
import { AXES, ZERO, frozen, longestSide, type Vector, type VectorInput } from '../../math/vector.js';
import {
  ALL_FREE,
  DEFAULT_BODY_DESC,
  type Body,
  type BodyDesc,
  type BodyOwner,
  type FreeAxes,
} from '../../physics/bodies/body.js';
import { MeshElement } from '../../render/mesh-element.js';
import { bodyChildrenOf } from './body-children.js';
import { BodyController } from './body-controller.js';
import type { DriveController } from './drive-controller.js';

const VELOCITY = vector();
const DEFAULT_LAYER = Object.freeze(['default']);

/**
 * The attributes and commands that rigid bodies, characters and props share.
 *
 * @fires collision-start - It began to touch another: `{other, point, normal, depth, speed, velocity, otherVelocity, at}`.
 * @fires collision-end - They parted, or one of them left the game. Every start has one end.
 * @fires out-of-bounds - It fell past the stage's `fall-limit`, and is no longer simulated until its position is written.
 * @fires damage - It was hurt: `{amount, other}`.
 * @fires defeat - The last of its `<hit-points>` is gone: `{other}`.
 */
export abstract class BodyElement extends MeshElement {
  /** Metres a second, in the world. */
  @attribute<Vector, BodyElement>(vector(), {
    live: {
      read: (element) => frozen(element.currentBody.velocity),
      write: (element, value) => element.driveController.setVelocity(value),
    },
  })
  accessor velocity: Vector = ZERO;

  /** Metres a second at which a player or a brain drives it. */
  @attribute(number({ min: 0 })) accessor speed = 5;

  /**
   * The rate at which driving changes its velocity, in metres a second squared. With it, the body keeps part of a push
   * and takes time to stop. Without it, the body takes the driven velocity at once.
   */
  @attribute(number({ above: 0 })) accessor acceleration: number | null = null;

  /** Multiplies the stage's gravity. */
  @attribute(number()) accessor gravityScale = 1;

  /** It moves only along its plane, and turns only about the plane's normal. */
  @attribute(boolean()) accessor planar = false;

  /** The names of the collision layers that it is in. A stage has up to 16. */
  @attribute(words()) accessor layer: readonly string[] = DEFAULT_LAYER;

  /**
   * The layers that it collides with; by default, all. Two bodies touch only if each collides with a layer of the
   * other.
   */
  @attribute(words()) accessor collidesWith: readonly string[] | null = null;

  readonly #body: BodyController = new BodyController(this, this.createOwner());

  /** Whether it has fallen past the stage's `fall-limit`, as `:state(out-of-bounds)`. */
  get outOfBounds(): boolean {
    return this.body.lost;
  }

  /**
   * Drives it at a velocity until the next call. Gravity still moves it along its own direction. Null stops driving it.
   */
  @command move(velocity: VectorInput | null): void {
    const drive = velocity === null ? null : this.argument('move', VELOCITY, velocity);
    if (drive !== undefined) this.driveController.move(drive);
  }

  /** Deals it damage, which fires `damage`. */
  @command hurt(amount = 1, source: Element | null = null): void {
    const checked = this.argument('hurt', number({ min: 0 }), amount);
    if (checked && this.elementRecord.wanted) this.takeDamage(checked, source instanceof Element ? source : null);
  }

  override reset(): void {
    super.reset();
    this.body.restart();
    // Back at its start, a hinge has made no turns.
    for (const joint of this.body.physics?.joints ?? []) if (joint.plan.own === this.body) joint.angle = undefined;
  }

  /** @internal */
  get body(): Body {
    return this.#body.body;
  }

  /**
   * True if it blocks nothing, so that a character may use it as its visible shape.
   * @internal
   */
  get intangible(): boolean {
    return false;
  }

  /**
   * True if it has broken, so that steering rules no longer target it.
   * @internal
   */
  get destroyed(): boolean {
    return false;
  }

  /**
   * True if it has a front that follows its heading, so that a sprite inside it is mirrored to match.
   * @internal
   */
  abstract get hasHeading(): boolean;

  /** @internal */
  override get drawsItself(): boolean {
    return !this.firstElementChild || !bodyChildrenOf(this).visuals.length;
  }

  /** @internal */
  protected abstract get driveController(): DriveController;

  /** The body, with any pending impulses applied. */
  protected get currentBody(): Body {
    return this.#body.current;
  }

  /** Null while a model that gives a collider is loading. */
  protected abstract desc(): BodyDesc | null;

  protected createOwner(): BodyOwner {
    const start = (name: string): Vector => (this.elementRecord.properties.start(name) as Vector | undefined) ?? ZERO;
    return {
      desc: () => this.desc(),
      steer: (dt) => this.driveController.steer(dt),
      start: () => ({ velocity: start('velocity'), spin: start('spin') }),
    };
  }

  /** The part of the `BodyDesc` that these attributes give. */
  protected get baseDesc(): Omit<BodyDesc, 'shapes'> {
    const normal = this.planar ? this.ownPlane.normal : null;
    const across = normal && AXES.map((axis) => Math.abs(normal[axis])).indexOf(longestSide(normal));
    const free = (onAxis: boolean): FreeAxes =>
      across === null ? ALL_FREE : [(across === 0) === onAxis, (across === 1) === onAxis, (across === 2) === onAxis];
    const { gravityScale, layer, collidesWith } = this;
    return {
      ...DEFAULT_BODY_DESC,
      gravityScale,
      layers: layer.length ? layer : DEFAULT_LAYER,
      collidesWith,
      moves: free(false),
      turns: free(true),
    };
  }

  protected override get keepsWorldPose(): boolean {
    return true;
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof BodyElement;
  }

  protected override onEnable(): void {
    this.#notifyWearer();
  }

  protected override onEdit(): void {
    this.#notifyWearer();
  }

  protected override onDisable(): void {
    this.#notifyWearer();
  }

  /** A character draws its own shape only while it has no intangible body inside it. */
  #notifyWearer(): void {
    if (this.intangible) this.sceneNode.carrier?.owner?.reshaped();
  }
}
