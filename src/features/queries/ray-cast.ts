import { attribute } from '../../core/attributes/attribute.js';
import { name, number } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import type { KitElement } from '../../core/elements/element.js';
import { matchesFilter, reference } from '../../core/elements/references.js';
import { emit } from '../../core/runtime/events.js';
import { Triggers } from '../../core/runtime/triggers.js';
import { aboutAxis, eulerFacing, fromEuler, rotate } from '../../math/rotation.js';
import { cos, sin } from '../../math/trig.js';
import { FORWARD, ZERO, addScaled, frozen, scaled, vec3, type Vector } from '../../math/vector.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { raycast } from '../../physics/queries/raycast.js';
import { suggestsUnclosedTag } from '../../render/unclosed-tags.js';
import { reactTo } from '../../scene/reactions.js';
import { SceneElement } from '../../scene/scene-element.js';
import { BodyElement } from '../bodies/body-element.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'ray-hit': { other: SceneElement; point: Vector; normal: Vector; distance: number };
    'ray-miss': { point: Vector; distance: number };
  }
}

/**
 * A shot that arrives at once, or a probe. It casts a ray along its nose, through the body that it is in.
 *
 * @tag ray-cast
 * @fires ray-hit - The ray met something, which has been pushed and hurt: `{other, point, normal, distance}`.
 * @fires ray-miss - The ray met nothing. `point` is its end: `{point, distance}`.
 */
export class RayCast extends SceneElement {
  /** How far it reaches, in metres. */
  @attribute(number({ above: 0 })) accessor range = 100;

  /** Dealt to the body, character or prop that it hits. */
  @attribute(number({ min: 0 })) accessor damage = 0;

  /** The impulse on a dynamic body, at the point that is hit, in newton-seconds. A negative one pulls. */
  @attribute(number()) accessor push = 0;

  /** Each ray strays at random by up to this many degrees. */
  @attribute(number({ min: 0, max: 90 })) accessor spread = 0;

  /** It casts a ball of this many metres in radius, which forgives a near miss. */
  @attribute(number({ min: 0 })) accessor radius = 0;

  /** An id or a CSS selector. The ray passes through everything else, walls included. */
  @attribute(reference()) accessor match: string | null = null;

  /** The event that casts it, on its parent or on `from`. */
  @attribute(name()) accessor event: string | null = null;

  /** The element to listen to, instead of its parent. */
  @attribute(reference()) accessor from: string | null = null;

  /** Only events for which this expression is true cast it. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** Casts the ray now, and fires `ray-hit` or `ray-miss`. */
  @command cast(): void {
    const runtime = this.elementRecord.host;
    runtime?.commit();
    if (!runtime || !this.elementRecord.active) return;
    const { range, radius, match, push, damage } = this;
    const own = this.node.carrier?.element;
    const [origin, along] = [this.worldPosition, this.forward];
    const direction = this.spread ? this.#scatter(along) : along;
    const options = { maxDistance: range, radius, ignore: own };
    const physics = runtime.existing(PhysicsSystem);
    const hit =
      physics &&
      raycast(physics, origin, direction, options, ({ element }) => !match || matchesFilter(this, match, element));
    if (!hit) return emit(this, 'ray-miss', { point: frozen(addScaled(origin, direction, range)), distance: range });
    const { element: other, ...where } = hit;
    if (other instanceof BodyElement) {
      if (push && other.body.handles?.desc.kind === 'dynamic')
        other.body.push(scaled(direction, push), ZERO, hit.point);
      other.hurt(damage, this);
    }
    emit(this, 'ray-hit', { other, ...where });
  }

  /** @internal */
  override get actsOnGame(): boolean {
    return true;
  }

  protected override refusesChild(child: KitElement): boolean {
    return suggestsUnclosedTag(child);
  }

  protected override onEnable(): void {
    reactTo(this, () => this.cast(), false, undefined, null);
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.existing(Triggers)?.delete(this);
  }

  /** A direction within `spread` of another, evenly over that cone. */
  #scatter(along: Vector): Vector {
    const { random } = this.runtime;
    const off = this.spread * Math.sqrt(random.next());
    const local = rotate(vec3(sin(off), 0, cos(off)), aboutAxis(FORWARD, 360 * random.next()));
    return rotate(local, fromEuler(eulerFacing(along)));
  }
}
