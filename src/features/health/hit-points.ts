import { attribute } from '../../core/attributes/attribute.js';
import { number } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import type { KitElement } from '../../core/elements/element.js';
import { emit } from '../../core/runtime/events.js';
import { DamageReceiver } from '../../scene/damage-receiver.js';
import { HealthSystem } from './health-system.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    damage: { amount: number; other: Element | null };
    defeat: { other: Element | null };
  }
}

/** A remainder below this counts as zero, so that ten hits of 0.1 remove a whole point. */
const EPSILON = 1e-9;

/** An element's first enabled `<hit-points>` child. */
export function hitPointsOf(owner: Element): HitPoints | undefined {
  return [...owner.children].find((child): child is HitPoints => child instanceof HitPoints && !child.disabled);
}

/**
 * How much damage its parent (a body, a character or a prop) can take. The parent fires `damage` for each hit that
 * counts and `defeat` for the last, and mirrors this element's `:state(immune)` and `:state(defeated)`.
 *
 * @tag hit-points
 */
export class HitPoints extends DamageReceiver {
  /** The maximum number of points. */
  @attribute(number({ above: 0 })) accessor max = 3;

  /** The remaining points, from 0 to `max`. Defaults to `max`. Setting it fires no event. */
  @attribute<number, HitPoints>(number({ min: 0 }), {
    live: { read: (points) => points.remaining, write: (points, value) => points.setRemaining(value) },
  })
  accessor value: number | null = null;

  /** Seconds after a hit during which further damage is ignored. */
  @attribute(number({ min: 0 })) accessor immunity = 0;

  #shownOn: KitElement | null = null;

  /** Whether damage is ignored for now, as `:state(immune)`. */
  get immune(): boolean {
    return this.#health?.immune.has(this) ?? false;
  }

  /** Whether no points are left, as `:state(defeated)`. Damage is then ignored. */
  get defeated(): boolean {
    return this.remaining === 0;
  }

  /** Restores the given number of points, or all of them. It also revives a defeated parent. */
  @command heal(amount?: number): void {
    const gain = amount === undefined ? this.max : this.argument('heal', number({ min: 0 }), amount);
    if (gain) this.setRemaining(Math.min(this.max, this.remaining + gain));
  }

  /** Resets it to its attributes, and ends any immunity. */
  @command reset(): void {
    this.elementRecord.properties.reset();
    this.#health?.forget(this);
    this.showState();
  }

  /**
   * Applies damage for its owner, and returns whether that defeated the owner.
   * @internal
   */
  absorb(owner: Element, amount: number, other: Element | null): boolean {
    if (this.immune || this.defeated) return false;
    const last = this.remaining - amount < EPSILON;
    if (!last) this.elementRecord.host?.system(HealthSystem).protect(this, this.immunity);
    this.setRemaining(last ? 0 : this.remaining - amount);
    emit(owner, 'damage', { amount, other });
    // A `damage` listener may have healed it.
    if (!last || !this.defeated) return false;
    emit(owner, 'defeat', { other });
    return true;
  }

  /** @internal */
  showState(): void {
    const owner = this.elementRecord.active ? this.kitParent : null;
    for (const state of ['immune', 'defeated'] as const) {
      if (this.#shownOn !== owner) this.#shownOn?.elementRecord.setState(state, false);
      for (const element of [this, owner]) element?.elementRecord.setState(state, this[state]);
    }
    this.#shownOn = owner;
  }

  protected override missingParent(): string | null {
    const parent = this.parentElement;
    return parent && 'hurt' in parent ? null : 'a <character-body>, a <rigid-body> or a <destroyable-prop>';
  }

  protected override refusesChild(): boolean {
    return true;
  }

  protected override onEnable(): void {
    this.showState();
  }

  protected override onEdit(): void {
    this.showState();
  }

  protected override onDisable(): void {
    this.showState();
  }

  protected override onDetach(): void {
    this.runtime.existing(HealthSystem)?.forget(this);
  }

  private get remaining(): number {
    const start = this.elementRecord.properties.start('value') as number | null;
    return Math.min(this.max, this.#health?.values.get(this) ?? start ?? this.max);
  }

  private setRemaining(value: number): void {
    const { host } = this.elementRecord;
    if (!host?.started) return;
    const { values } = host.system(HealthSystem);
    if (value === this.elementRecord.properties.start('value')) values.delete(this);
    else values.set(this, value);
    this.showState();
  }

  get #health(): HealthSystem | undefined {
    return this.elementRecord.host?.existing(HealthSystem);
  }
}
