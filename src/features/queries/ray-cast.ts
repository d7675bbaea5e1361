import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name, number } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import type { KitElement } from '../../core/elements/element.js';
import { reference } from '../../core/elements/references.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { Triggers } from '../../core/runtime/triggers.js';
import { InputSystem } from '../../input/input-system.js';
import type { Vector } from '../../math/vector.js';
import { suggestsUnclosedTag } from '../../render/unclosed-tags.js';
import { reactTo } from '../../scene/reactions.js';
import { SceneElement } from '../../scene/scene-element.js';

export const shots = new LazyPart('the code for <ray-cast>', () => import('./shots.js'));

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
  /** It casts along the player's aim, `stage.input.aim()`, and not from its own place. */
  @attribute(boolean()) accessor aim = false;

  /** Whose aim it follows. Defaults to the player who controls the body that it is in, or else to 1. */
  @attribute(number({ min: 1, whole: true })) accessor player: number | null = null;

  /** The rays in each cast, as for a shotgun. Each strays by itself, and fires its own event. */
  @attribute(number({ min: 1, max: 256, whole: true })) accessor count = 1;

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
    if (runtime && this.elementRecord.active) shots.value?.shoot(this);
  }

  /** @internal */
  override get actsOnGame(): boolean {
    return true;
  }

  protected override refusesChild(child: KitElement): boolean {
    return suggestsUnclosedTag(child);
  }

  protected override onEnable(): void {
    shots.need(this.runtime);
    if (this.aim) Object.assign(this.runtime.system(InputSystem), { aimUsed: true, pointerUsed: true });
    reactTo(this, () => this.cast(), false, undefined, null);
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.existing(Triggers)?.delete(this);
  }
}
