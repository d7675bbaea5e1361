import { attribute } from '../../core/attributes/attribute.js';
import { number } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { emit } from '../../core/runtime/events.js';
import { ZERO, length, normalized, scaled, type Vector, type VectorInput } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { RigidBody } from '../bodies/rigid-body.js';
import { BrainSystem } from './brain-system.js';
import type { CharacterBody } from './character-body.js';
import { steerableOffsetTo } from './freedom.js';
import type { Way } from './way.js';

/** What a brain or a player can drive. */
export type Actor = CharacterBody | RigidBody;

/**
 * One rule of an `<actor-brain>`. To add your own, extend this class and implement `steer`.
 *
 * @fires steer-start - It has become the rule that steers: `{other}`, the actor. It has `:state(active)` meanwhile.
 * @fires steer-end - It no longer steers: `{other}`.
 * @fires path-blocked - The `<nav-mesh>` has no way to its goal, so the actor goes as near as it can: `{other}`.
 */
export abstract class SteerRule extends KitElement {
  /** Metres a second while this rule steers. Without it, the actor's `speed`. */
  @attribute(number({ min: 0 })) accessor speed: number | null = null;

  /** Plain data that the rule keeps between steps. It starts empty, and snapshots and restarts cover it. */
  get memory(): Record<string, unknown> {
    return this.runtime.system(BrainSystem).memoryOf(this);
  }

  /** Whether the goal that it last headed for could not be reached. */
  get blocked(): boolean {
    return this.elementRecord.runtime !== null && this.memory.pathBlocked === true;
  }

  /**
   * Called in each step in which no earlier rule applies.
   * @returns Which way to go in the world, or null when the rule does not apply. A length of 1 or more is full speed.
   */
  abstract steer(actor: Actor, dt: number): VectorInput | null | undefined;

  /**
   * For use in `steer`: the way to a point in the world or to an element, round walls if the stage has a `<nav-mesh>`.
   * It fires `path-blocked` when there ceases to be a whole way.
   */
  wayTo(actor: Actor, goal: Vector | SceneElement): Way {
    const way = this.findWay(actor, goal);
    if (way.whole !== this.blocked) return way;
    if (way.whole) delete this.memory.pathBlocked;
    else {
      this.memory.pathBlocked = true;
      emit(this, 'path-blocked', { other: actor });
    }
    return way;
  }

  /** As `wayTo`, with no event. */
  protected findWay(actor: Actor, goal: Vector | SceneElement): Way {
    const [point, element] = goal instanceof SceneElement ? [goal.sceneNode.world.position, goal] : [goal, null];
    const { traveller } = this.runtime.system(BrainSystem);
    const way = traveller?.actor === actor ? traveller.wayTo(point, element) : null;
    if (way) return way;
    const offset = steerableOffsetTo(actor, point);
    return { direction: normalized(offset), left: length(offset), beyond: 0, whole: true, offset };
  }

  /** What `steer` returns to follow a way. The last step is shortened, so that the actor stops exactly. */
  protected along(way: Way, actor: Actor, dt: number, reach = 0): Vector {
    const { direction, left, beyond, whole, offset } = way;
    const stop = whole ? Math.max(0, reach - beyond) : 0;
    if (left <= stop) return ZERO;
    const share = Math.min(1, (left - stop) / ((this.speed ?? actor.speed) * dt));
    return offset ? scaled(offset, share / left) : scaled(direction, share);
  }

  protected override missingParent(): string | null {
    return this.closest('actor-brain') ? null : 'an <actor-brain>';
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof SteerRule;
  }

  protected override onEnable(): void {
    this.runtime.system(BrainSystem).addRule(this);
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    if (changes.has('parent')) this.runtime.system(BrainSystem).addRule(this);
  }

  protected override onDisable(): void {
    this.runtime.system(BrainSystem).deleteRule(this);
  }

  protected override onDetach(): void {
    this.runtime.system(BrainSystem).forget(this);
  }
}
