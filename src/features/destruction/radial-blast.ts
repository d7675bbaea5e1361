import { attribute } from '../../core/attributes/attribute.js';
import { name, number } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import type { KitElement } from '../../core/elements/element.js';
import { reference } from '../../core/elements/references.js';
import { emit } from '../../core/runtime/events.js';
import { Triggers } from '../../core/runtime/triggers.js';
import { clamp, length, scaled, subtract, UP, ZERO, type Vector } from '../../math/vector.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { bodiesWithin } from '../../physics/queries/neighbours.js';
import { suggestsUnclosedTag } from '../../render/unclosed-tags.js';
import { reactTo } from '../../scene/reactions.js';
import { SceneElement } from '../../scene/scene-element.js';
import { BodyElement } from '../bodies/body-element.js';
import { BlastSystem } from './blast-system.js';
import { debris } from './systems.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    blast: { reached: readonly SceneElement[]; point: Vector };
  }
}

/** Debris has no mass, so a blast pushes it like a body of `mass` kilograms, up to `fastest` metres a second. */
const DEBRIS = { mass: 1, fastest: 15 };

/**
 * Pushes and damages everything around it, except the body that it is in.
 *
 * @tag radial-blast
 * @fires blast - After the push, with the elements that it reached and its centre: `{reached, point}`.
 */
export class RadialBlast extends SceneElement {
  /** How far it reaches, in metres. */
  @attribute(number({ above: 0 })) accessor radius = 3;

  /** The impulse at the centre, in newton-seconds. It falls to zero at `radius`. A negative one pulls. */
  @attribute(number()) accessor strength = 10;

  /** Dealt in full to each body, character and prop that has any part within `radius`. */
  @attribute(number({ min: 0 })) accessor damage = 0;

  /** Seconds from being triggered to the blast. */
  @attribute(number({ min: 0 })) accessor delay = 0;

  /** The event that triggers it, on its parent or on `from`. */
  @attribute(name()) accessor event: string | null = null;

  /** The element to listen to, instead of its parent. */
  @attribute(reference()) accessor from: string | null = null;

  /** Only events whose `other` passes this filter trigger it. */
  @attribute(reference()) accessor match: string | null = null;

  /** Only events for which this expression is true trigger it. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** Triggers the blast. */
  @command({ until: 'blast' }) blast(): void {
    const runtime = this.elementRecord.host;
    runtime?.commit();
    if (this.elementRecord.active) runtime?.system(BlastSystem).schedule(this, this.delay);
  }

  /** @internal */
  explode(): void {
    const { runtime, radius, strength, damage } = this;
    const centre = this.worldPosition;
    const own = this.sceneNode.carrier?.element;
    const reached = bodiesWithin(runtime.system(PhysicsSystem), centre, radius)
      .map(({ element }) => element)
      .filter(
        (element): element is BodyElement =>
          element instanceof BodyElement && element !== own && element.elementRecord.present,
      );
    for (const { body, sceneNode } of reached) {
      const away = subtract(sceneNode.world.position, centre);
      const metres = length(away);
      const impulse = strength * (1 - metres / radius);
      if (metres < radius && body.handles?.desc.kind === 'dynamic')
        body.push(metres ? scaled(away, impulse / metres) : scaled(UP, impulse), ZERO);
    }
    debris.existing(runtime)?.kick(centre, radius, clamp(strength / DEBRIS.mass, -DEBRIS.fastest, DEBRIS.fastest));
    if (damage) for (const element of reached) element.hurt(damage, this);
    emit(this, 'blast', { reached, point: centre });
  }

  protected override refusesChild(child: KitElement): boolean {
    return suggestsUnclosedTag(child);
  }

  /** @internal */
  override get actsOnGame(): boolean {
    return true;
  }

  protected override onEnable(): void {
    reactTo(this, () => this.blast());
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.existing(Triggers)?.delete(this);
  }
}
