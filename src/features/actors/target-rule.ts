import { attribute } from '../../core/attributes/attribute.js';
import { number } from '../../core/attributes/parsers.js';
import { hasId, reference, resolve } from '../../core/elements/references.js';
import { distance } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { BodyElement } from '../bodies/body-element.js';
import { PlayerSystem } from './player-system.js';
import { SteerRule, type Actor } from './steer-rule.js';

/** A rule that reacts to another element. Your own rule may extend it and call `nearestTarget`. */
export abstract class TargetRule extends SteerRule {
  /** An id, or a CSS selector whose nearest match is used. By default, the nearest body that a player controls. */
  @attribute(reference()) accessor target: string | null = null;

  /** The rule applies while the target's centre is within this many metres. Without it, at any distance. */
  @attribute(number({ min: 0 })) accessor radius: number | null = null;

  /** The last `target` that was validated. It is checked once, since it may later match nothing for a while. */
  #checked: string | null = null;

  /** The nearest target within `radius` that is in the game and not broken, or null. */
  nearestTarget(actor: Actor): SceneElement | null {
    let nearest: SceneElement | null = null;
    let least = this.radius ?? Infinity;
    for (const other of this.#candidates()) {
      if (!(other instanceof SceneElement) || other === actor || !other.elementRecord.present) continue;
      if (other.elementRecord.inCosmeticBranch) continue;
      const gap = distance(other.node.world.position, actor.node.world.position);
      if (gap > least || (nearest && gap === least) || (other instanceof BodyElement && other.destroyed)) continue;
      [nearest, least] = [other, gap];
    }
    return nearest;
  }

  #candidates(): Iterable<Element | null> {
    const { target, runtime } = this;
    if (!target) return runtime.existing(PlayerSystem)?.driven ?? [];
    if (this.#checked !== target) this.#check(target);
    const first = resolve(this, target);
    if (!first || hasId(first, target.replace(/^#/, ''))) return [first];
    return runtime.stage.querySelectorAll(target);
  }

  #check(target: string): void {
    this.#checked = target;
    const found = this.find('target', target);
    if (!found || found instanceof SceneElement) return;
    const text = `expected something with a place in the scene, and found a <${found.localName}>.`;
    this.elementRecord.report({ attribute: 'target', value: target, text });
  }
}
