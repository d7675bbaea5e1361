import { attribute } from '../../core/attributes/attribute.js';
import { number, switchOr } from '../../core/attributes/parsers.js';
import { idIn, reference, resolve } from '../../core/elements/references.js';
import { among, matching, type Candidates } from '../../physics/queries/nearest.js';
import { SceneElement } from '../../scene/scene-element.js';
import { BodyElement } from '../bodies/body-element.js';
import { PlayerSystem } from './player-system.js';
import { sees } from './sight.js';
import { SteerRule, type Actor } from './steer-rule.js';

/** A rule that reacts to another element. Your own rule may extend it and call `nearestTarget`. */
export abstract class TargetRule extends SteerRule {
  /** An id, or a CSS selector whose nearest match is used. By default, the nearest body that a player controls. */
  @attribute(reference()) accessor target: string | null = null;

  /** The rule applies while the target's centre is within this many metres. Without it, at any distance. */
  @attribute(number({ min: 0 })) accessor radius: number | null = null;

  /**
   * Only a target in view counts: walls and props hide one, and other actors do not. A number also limits the view to
   * that many degrees around the actor's front.
   */
  @attribute(switchOr(number({ above: 0, max: 360 }), 360, null)) accessor sight: number | null = null;

  /** The last `target` that was validated. It is checked once, since it may later match nothing for a while. */
  #checked: string | null = null;

  /** The nearest target within `radius` that is in the game, not broken and, with `sight`, in view. Or null. */
  nearestTarget(actor: Actor): SceneElement | null {
    return this.#candidates().nearest(
      actor.sceneNode.world.position,
      this.radius ?? Infinity,
      (other) =>
        other !== actor &&
        other.elementRecord.present &&
        !(other instanceof BodyElement && other.destroyed) &&
        (this.sight === null || sees(actor, other, this.sight)),
    );
  }

  #candidates(): Candidates {
    const { target, runtime } = this;
    if (!target) return among(runtime.existing(PlayerSystem)?.driven ?? []);
    if (this.#checked !== target) this.#check(target);
    const id = idIn(target);
    const named = id === undefined ? null : resolve(this, `#${id}`);
    if (named || (id !== undefined && id !== target)) return among([named]);
    // A bare word that is no id is a tag name.
    return matching(runtime, id === undefined ? target : CSS.escape(id));
  }

  #check(target: string): void {
    this.#checked = target;
    const found = this.find('target', target);
    if (!found || found instanceof SceneElement) return;
    const text = `expected something with a place in the scene, and found a <${found.localName}>.`;
    this.elementRecord.report({ attribute: 'target', value: target, text });
  }
}
