import { attribute } from '../../core/attributes/attribute.js';
import { boolean, number, vector, words } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import type { KitElement } from '../../core/elements/element.js';
import { aboutAxis, combine, rotate } from '../../math/rotation.js';
import { atan2, wrapAngle } from '../../math/trig.js';
import {
  AXES,
  FORWARD,
  UP,
  ZERO,
  clamp,
  cross,
  dot,
  flattened,
  frozen,
  length,
  longestSide,
  type Vector,
  type VectorInput,
} from '../../math/vector.js';
import { BodyLink } from '../../physics/bodies/body-link.js';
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

const DEFAULT_LAYER = Object.freeze(['default']);
/** Degrees a second at which a body turns to its heading. */
const TURN_RATE = 720;
/** Under this many metres a second, a body has no heading. */
const SLOWEST_HEADING = 0.05;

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
      write: (element, value) => element.setVelocity(value),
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

  readonly #link = new BodyLink(this, this.createOwner());

  /** Whether it has fallen past the stage's `fall-limit`, as `:state(out-of-bounds)`. */
  get outOfBounds(): boolean {
    return this.body.lost;
  }

  /**
   * Drives it at a velocity until the next call. Gravity still moves it along its own direction. Null stops driving it.
   */
  @command move(velocity: VectorInput | null): void {
    const drive = velocity === null ? null : this.argument('move', vector(), velocity);
    if (drive === undefined) return;
    this.body.drive = drive;
    this.updateSteering();
  }

  /** Deals it damage, which fires `damage`. */
  @command hurt(amount = 1, source: Element | null = null): void {
    const checked = this.argument('hurt', number({ min: 0 }), amount);
    if (checked && this.elementRecord.wanted) this.takeDamage(checked, source instanceof Element ? source : null);
  }

  override reset(): void {
    super.reset();
    this.body.restart();
  }

  /** @internal */
  get body(): Body {
    return this.#link.body;
  }

  /**
   * True if it blocks nothing, so that a character may use it as its visible shape.
   * @internal
   */
  get intangible(): boolean {
    return false;
  }

  /** The body, with any pending impulses applied. */
  protected get currentBody(): Body {
    if (this.body.pushes.length) (this.body.physics ?? this.#joinNow())?.catchUp();
    return this.body;
  }

  /** Null while a model that gives a collider is loading. */
  protected abstract desc(): BodyDesc | null;

  /** What it does before each physics step, while `steers`. */
  protected abstract steer(dt: number): void;

  protected abstract get steers(): boolean;

  protected createOwner(): BodyOwner {
    const start = (name: string): Vector => (this.elementRecord.properties.start(name) as Vector | undefined) ?? ZERO;
    return {
      desc: () => this.desc(),
      steer: (dt) => this.steer(dt),
      start: () => ({ velocity: start('velocity'), spin: start('spin') }),
    };
  }

  protected setVelocity(velocity: Vector): void {
    this.body.setVelocity(velocity, this.body.spin);
    this.updateSteering();
  }

  /** Once it has been steered it stays on the list, since a restore may bring back whatever made it so. */
  protected updateSteering(): void {
    if (this.steers) this.body.physics?.steer(this.body, true);
  }

  /** The part of a plan that these attributes give. */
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

  /** Turns its nose about Y toward where it is going. */
  protected turnToward(heading: Vector, dt: number): void {
    const { node } = this;
    const wanted = flattened(heading, UP);
    if (length(wanted) < SLOWEST_HEADING) return;
    const nose = flattened(rotate(FORWARD, node.world.rotation), UP);
    const turn = clamp(wrapAngle(atan2(cross(nose, wanted).y, dot(nose, wanted))), -TURN_RATE * dt, TURN_RATE * dt);
    if (Math.abs(turn) > 1e-3)
      node.setWorld(node.world.position, combine(aboutAxis(UP, turn), node.world.rotation), 'animated');
  }

  protected override get drawsItself(): boolean {
    return !this.firstElementChild || !bodyChildrenOf(this).visuals.length;
  }

  protected override get keepsWorldPose(): boolean {
    return true;
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof BodyElement;
  }

  protected override onAttach(): void {
    super.onAttach();
    this.#link.onAttach();
  }

  protected override refresh(): void {
    super.refresh();
    this.#link.changed();
    this.updateSteering();
    this.#tellWearer();
  }

  protected override onDisable(): void {
    super.onDisable();
    this.#link.changed();
    this.#tellWearer();
  }

  protected override onDetach(): void {
    super.onDetach();
    this.#link.onDetach();
  }

  #tellWearer(): void {
    if (this.intangible) this.node.carrier?.owner?.reshaped();
  }

  #joinNow(): Body['physics'] {
    this.elementRecord.host?.commitQueue.apply();
    return this.body.physics;
  }
}
