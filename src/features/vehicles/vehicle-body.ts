import type { Lease } from '../../assets/cache/cache.js';
import type { Model } from '../../assets/geometry/model.js';
import { attribute, type AttributeOptions } from '../../core/attributes/attribute.js';
import { boolean, keyword, number } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { dot, frozen, vec3, type Vector } from '../../math/vector.js';
import type { BodyDesc, BodyOwner } from '../../physics/bodies/body.js';
import { size } from '../../scene/shapes/shape-element.js';
import { bodyChildrenOf } from '../bodies/body-children.js';
import { RigidBody } from '../bodies/rigid-body.js';
import { vehicles } from './lazy.js';
import { PARKED, RELEASED, type Controls, type VehicleState } from './state.js';
import type { Vehicle } from './vehicle.js';

const CAR = frozen(vec3(1.8, 1.1, 4));
const SIGNED = number({ min: -1, max: 1 });

function control<Name extends keyof Controls>(name: Name): AttributeOptions<VehicleBody, Controls[Name]> {
  return {
    live: {
      read: ({ state }) => state[name],
      write: ({ state }, value) =>
        void Object.assign(state, state.driven && RELEASED, { [name]: value, driven: false }),
    },
  };
}

/**
 * A rigid body on sprung wheels, with its nose along +Z. A `<player-control>` or an `<actor-brain>` inside it drives it.
 * It finds its model's wheels by name, or else has four of its own.
 *
 * @tag vehicle-body
 */
export class VehicleBody extends RigidBody {
  /** @internal */
  static readonly readable = ['forwardSpeed', 'skidding', 'revs'];

  /** Its width, height and length without the wheels, in metres. A model keeps its own size unless this is given. */
  @attribute(size()) override accessor size: Vector = CAR;

  /** In kilograms. It matters in collisions, and does not change the handling. */
  @attribute(number({ above: 0 })) override accessor mass = 1000;

  /** The friction of its bodywork. That of its tyres is `grip`. */
  @attribute(number({ min: 0 })) override accessor friction = 0.2;

  /** Its top speed, in metres a second. With 0 it holds still. */
  @attribute(number({ min: 0 })) override accessor speed = 25;

  /** Its acceleration from rest, in metres a second squared. Without it, that of gravity. */
  @attribute(number({ above: 0 })) override accessor acceleration: number | null = null;

  /** Degrees that its wheels turn at full lock. At speed they turn only as far as the tyres can hold. */
  @attribute(number({ min: 0, max: 75 })) accessor steerAngle = 35;

  /** The sideways force that its tyres hold, as a multiple of its weight. Ground with a `friction` under 0.5 lowers it. */
  @attribute(number({ above: 0, max: 100 })) accessor grip = 2;

  /** The wheels that the engine turns. */
  @attribute(keyword('front', 'rear', 'all')) accessor drive: 'front' | 'rear' | 'all' = 'all';

  /** The share of `speed` to drive at, from −1 to 1. Against the way that it is moving, it brakes first. */
  @attribute<number, VehicleBody>(SIGNED, control('throttle')) accessor throttle = 0;

  /** From −1, full left, to 1, full right. */
  @attribute<number, VehicleBody>(SIGNED, control('steering')) accessor steering = 0;

  /** From 0 to 1. */
  @attribute<number, VehicleBody>(number({ min: 0, max: 1 }), control('brake')) accessor brake = 0;

  /** It lets the rear wheels slide, for a drift. A player holds it with `jump`. */
  @attribute<boolean, VehicleBody>(boolean(), control('handbrake')) accessor handbrake = false;

  /** @internal */
  state: VehicleState = { ...PARKED };

  /**
   * Null until the code for vehicles has loaded.
   * @internal
   */
  vehicle: Vehicle | null = null;

  /** Metres a second along its nose; negative in reverse. */
  get forwardSpeed(): number {
    return dot(this.velocity, this.forward);
  }

  /** Whether its tyres are sliding, as `:state(skidding)`. */
  get skidding(): boolean {
    return this.state.skidding;
  }

  /** Whether a wheel is on the ground, as `:state(grounded)`. */
  get grounded(): boolean {
    return this.state.grounded;
  }

  /** How fast its engine runs, from 0 at idle to 1, rising through three gears. It is for an engine's sound. */
  get revs(): number {
    return this.state.revs;
  }

  /** Puts it back on its wheels, at rest: where it is or, given a `<scene-path>` or its id, at the nearest place on that. */
  @command recover(path: Element | string | null = null): void {
    this.elementRecord.host?.commitQueue.apply();
    if (this.vehicle) vehicles.loaded.recover(this.vehicle, path);
  }

  override reset(): void {
    super.reset();
    this.vehicle?.load();
  }

  /** @internal */
  override get drawsItself(): boolean {
    return bodyChildrenOf(this).visuals.every((shape) => shape.closest('vehicle-wheel'));
  }

  /** @internal */
  override get defaultColor(): string {
    return '#e5483a';
  }

  /** @internal */
  acquireCustomShape(): Lease<Model> | null {
    return (this.shape === 'box' && vehicles.value?.acquireCar()) || null;
  }

  protected override desc(): BodyDesc | null {
    const desc = super.desc();
    return (desc && this.vehicle?.describe(desc)) ?? null;
  }

  protected override createOwner(): BodyOwner {
    const owner = super.createOwner();
    return {
      ...owner,
      steer: (dt) => (this.body.handles?.desc.kind === 'dynamic' ? this.vehicle?.step(dt) : owner.steer?.(dt)),
      onCollision: ({ other }) => this.vehicle?.struck.push(other),
    };
  }

  protected override onAttach(): void {
    super.onAttach();
    const { runtime, elementRecord } = this;
    const join = (): void => {
      if (elementRecord.runtime === runtime) runtime.system(vehicles.loaded.VehicleSystem).add(this);
    };
    if (vehicles.need(runtime, join)) join();
  }

  protected override onDetach(): void {
    this.vehicle?.system.delete(this);
    super.onDetach();
  }
}
