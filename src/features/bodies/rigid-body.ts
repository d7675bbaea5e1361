import { attribute } from '../../core/attributes/attribute.js';
import { boolean, keyword, number, vector, words, type Parser } from '../../core/attributes/parsers.js';
import { formatValue } from '../../core/diagnostics/problems.js';
import { command } from '../../core/elements/commands.js';
import { frozen, scaled, ZERO, type Vector, type VectorInput } from '../../math/vector.js';
import type { BodyDesc, FreeAxes } from '../../physics/bodies/body.js';
import { COLLIDER_KINDS, colliderShapeOf, type ColliderKind } from '../../physics/colliders/collider-shape.js';
import { bodyChildrenOf, placedModels } from './body-children.js';
import { BodyElement } from './body-element.js';
import { RigidDrive } from './rigid-drive.js';

export type BodyType = 'dynamic' | 'fixed' | 'kinematic';
export type Lock = 'x' | 'y' | 'z' | 'rx' | 'ry' | 'rz' | 'rotation';

const NO_LOCKS: readonly Lock[] = Object.freeze([]);

const TYPES = keyword<BodyType>('dynamic', 'fixed', 'kinematic');

/** Most other engines call a fixed body static. */
export const BODY_TYPE: Parser<BodyType> = {
  ...TYPES,
  expected: (input) => TYPES.expected(/static/i.test(formatValue(input)) ? 'fixed' : input),
};

/**
 * A visible physics body. Shapes or models inside it are drawn in place of its own shape, and give its colliders.
 *
 * @tag rigid-body
 */
export class RigidBody extends BodyElement {
  /**
   * Forces move a `dynamic` body, and nothing moves a `fixed` one. A `kinematic` one goes where it is put and pushes
   * the others.
   */
  @attribute(BODY_TYPE) accessor type: BodyType = 'dynamic';

  /** In kilograms. */
  @attribute(number({ above: 0 })) accessor mass = 1;

  /** 0 is ice and 1 is rubber. Under 0.5 the lower of two touching bodies counts; otherwise their mean. */
  @attribute(number({ min: 0 })) accessor friction = 0.5;

  /**
   * Restitution: the fraction of its speed that it keeps in a bounce. The higher value of two touching bodies is used.
   */
  @attribute(number({ min: 0 })) accessor bounce = 0;

  /** Drag on its velocity and its spin, per second. */
  @attribute(number({ min: 0 })) accessor damping = 0;

  /** Degrees a second about the world's x, y and z. */
  @attribute<Vector, RigidBody>(vector(), {
    live: {
      read: (element) => frozen(element.currentBody.spin),
      write: (element, value) => element.driveController.setSpin(value),
    },
  })
  accessor spin: Vector = ZERO;

  /** The axes that physics may not move it on: any of x y z rx ry rz, or `rotation` for the last three. */
  @attribute(words<Lock>('x', 'y', 'z', 'rx', 'ry', 'rz', 'rotation')) accessor lock: readonly Lock[] = NO_LOCKS;

  /**
   * Continuous collision detection for a long body that spins fast, such as a bat, so that its ends cannot pass through
   * other moving bodies. A body that merely flies fast needs none.
   */
  @attribute(boolean()) accessor ccd = false;

  /**
   * How its shapes become colliders. `auto` uses the exact shape if it can, else a hull for a dynamic body and the mesh
   * for any other.
   */
  @attribute(keyword(...COLLIDER_KINDS)) accessor collider: ColliderKind = 'auto';

  /** It turns about Y so that its front, +Z, faces where it is going. Physics then does not turn it. */
  @attribute(boolean()) accessor faceHeading = false;

  readonly #drive: RigidDrive = new RigidDrive(this);

  /** Whether it has come to rest and costs nothing, as `:state(sleeping)`. */
  get sleeping(): boolean {
    return this.currentBody.sleeping;
  }

  /** Applies an impulse, in newton-seconds, at its centre of mass or at a point in the world. */
  @command impulse(impulse: VectorInput, point?: VectorInput | null): void {
    const linear = this.argument('impulse', vector(), impulse);
    const at = point === undefined || point === null ? null : this.argument('impulse', vector(), point);
    if (linear && at !== undefined) this.body.push(linear, ZERO, at);
  }

  /**
   * Applies a force for one step, in newtons, at its centre of mass or at a point in the world. Call it in every `step`
   * event for a steady force.
   */
  @command force(force: VectorInput, point?: VectorInput | null): void {
    const newtons = this.argument('force', vector(), force);
    const at = point === undefined || point === null ? null : this.argument('force', vector(), point);
    if (newtons && at !== undefined) this.body.push(scaled(newtons, this.#stepSeconds), ZERO, at);
  }

  /** Applies a torque for one step, in newton-metres about the world's axes. */
  @command torque(torque: VectorInput): void {
    const twist = this.argument('torque', vector(), torque);
    if (twist) this.body.push(ZERO, scaled(twist, this.#stepSeconds));
  }

  /** @internal */
  get hasHeading(): boolean {
    return this.faceHeading;
  }

  /** @internal */
  protected get driveController(): RigidDrive {
    return this.#drive;
  }

  protected desc(): BodyDesc | null {
    const { visuals, colliders } = bodyChildrenOf(this);
    const sources = colliders.length ? colliders : visuals.length ? visuals : [this];
    if (sources.some((source) => source.modelPending)) return null;
    const fittedModels = placedModels(this, sources);
    const { type: kind, mass, friction, bounce, damping, ccd, lock, baseDesc } = this;
    // If every model failed to load and has no placeholder, the body's own shape is used.
    const shapes = (fittedModels.length ? fittedModels : placedModels(this, [this])).map(({ fittedModel, frame }) =>
      colliderShapeOf(fittedModel, frame, this.collider, kind !== 'dynamic'),
    );
    const free = ([x, y, z]: FreeAxes, prefix: '' | 'r'): FreeAxes => {
      const open = (axis: 'x' | 'y' | 'z'): boolean =>
        !lock.includes(`${prefix}${axis}`) && !(prefix && (this.faceHeading || lock.includes('rotation')));
      return [x && open('x'), y && open('y'), z && open('z')];
    };
    return {
      ...baseDesc,
      kind,
      shapes,
      mass,
      friction,
      bounce,
      damping,
      ccd,
      moves: free(baseDesc.moves, ''),
      turns: free(baseDesc.turns, 'r'),
    };
  }

  get #stepSeconds(): number {
    return this.elementRecord.host?.dt ?? 1 / 60;
  }
}
