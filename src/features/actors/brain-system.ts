import { vector } from '../../core/attributes/parsers.js';
import { causeOf, formatValue } from '../../core/diagnostics/problems.js';
import { DocumentOrderSet } from '../../core/elements/tree.js';
import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { copyData } from '../../core/snapshots/plain-data.js';
import { ZERO, length, scaled, type Vector } from '../../math/vector.js';
import type { ActorBrain } from './actor-brain.js';
import { steerablePart } from './freedom.js';
import type { Actor, SteerRule } from './steer-rule.js';
import type { Navigator, Traveller } from './way.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'steer-start': { other: Actor };
    'steer-end': { other: Actor };
    'path-blocked': { other: Actor };
    'path-end': { other: Actor };
  }
}

type Memory = Record<string, unknown>;

interface BrainEntry {
  readonly element: ActorBrain;
  readonly actor: Actor;
  rules: readonly SteerRule[] | null;
}

interface State {
  readonly chosen: ReadonlyMap<ActorBrain, SteerRule>;
  readonly memories: ReadonlyMap<SteerRule, Memory>;
}

const DIRECTION = vector();

/** Steers the parent of each `<actor-brain>` by the first of its rules that applies. */
export class BrainSystem implements System {
  static readonly id = 'brains';
  static readonly after = 'players';
  static readonly before = 'tweens';
  /** The rule that steered each brain's actor in the last step. */
  readonly chosen = new Map<ActorBrain, SteerRule>();
  navigator: Navigator | null = null;
  /** The actor whose rules are being asked, if it is on a `<nav-mesh>`. */
  traveller: Traveller | null = null;
  readonly #runtime: Runtime;
  readonly #entries = new Map<Element | null, BrainEntry>();
  readonly #ordered: DocumentOrderSet<BrainEntry>;
  readonly #brainOf = new Map<Element, Element | null>();
  readonly #memories = new Map<SteerRule, Memory>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#ordered = new DocumentOrderSet(runtime.stage);
  }

  /** The bodies that a brain drives. */
  get actors(): Actor[] {
    return [...this.#entries.values()].map(({ actor }) => actor);
  }

  add(brain: ActorBrain, actor: Actor): void {
    if (this.#entries.get(brain)?.actor !== actor) this.delete(brain);
    const entry = this.#entries.get(brain) ?? { element: brain, actor, rules: null };
    this.#entries.set(brain, entry);
    this.#ordered.add(entry);
  }

  delete(brain: ActorBrain): void {
    const entry = this.#entries.get(brain);
    if (!entry) return;
    this.#entries.delete(brain);
    this.#ordered.delete(entry);
    this.#choose(brain, undefined);
    entry.actor.move(null);
  }

  addRule(rule: SteerRule): void {
    this.deleteRule(rule);
    this.#brainOf.set(rule, rule.closest('actor-brain'));
    this.#invalidateRules(rule);
  }

  deleteRule(rule: SteerRule): void {
    this.#invalidateRules(rule);
    this.#brainOf.delete(rule);
  }

  memoryOf(rule: SteerRule): Memory {
    const memory = this.#memories.get(rule) ?? {};
    this.#memories.set(rule, memory);
    return memory;
  }

  forget(rule: SteerRule): void {
    this.#memories.delete(rule);
  }

  act(dt: number): void {
    for (const entry of this.#ordered.all) this.#steer(entry, dt);
    this.navigator?.move(dt);
  }

  save(): State {
    const memories = new Map<SteerRule, Memory>();
    for (const [rule, memory] of this.#memories) {
      if (!Object.keys(memory).length) continue;
      const { value, failure } = copyData(memory, 'its memory');
      memories.set(rule, value);
      if (failure) this.#runtime.reportUnsaved(rule, failure);
    }
    return { chosen: new Map(this.chosen), memories };
  }

  load(state: State | undefined): void {
    for (const brain of this.#entries.values()) this.#choose(brain.element, state?.chosen.get(brain.element));
    this.#memories.clear();
    for (const [rule, memory] of state?.memories ?? []) {
      if (rule.elementRecord.runtime === this.#runtime) this.#memories.set(rule, copyData(memory, '').value);
    }
  }

  #steer(entry: BrainEntry, dt: number): void {
    const { element: brain, actor } = entry;
    entry.rules ??= [...brain.querySelectorAll<SteerRule>('*')].filter((rule) => this.#brainOf.get(rule) === brain);
    let velocity: Vector | null = null;
    const traveller = (this.traveller = brain.noPath ? null : (this.navigator?.travellerOf(actor) ?? null));
    const rule = entry.rules.find((each) => (velocity = this.#velocityOf(each, actor, dt)) ?? traveller?.forget());
    this.traveller = null;
    if (traveller) traveller.want(velocity ?? ZERO);
    else actor.move(velocity ?? ZERO);
    const before = this.chosen.get(brain);
    if (rule === before) return;
    this.#choose(brain, rule);
    if (before) emit(before, 'steer-end', { other: actor });
    if (rule) emit(rule, 'steer-start', { other: actor });
  }

  /** The velocity that a rule asks for. A rule that throws is skipped, so the rules after it still run. */
  #velocityOf(rule: SteerRule, actor: Actor, dt: number): Vector | null {
    try {
      const answer = rule.steer(actor, dt);
      if (answer === null || answer === undefined) return null;
      const direction = DIRECTION.parse(answer);
      if (direction) {
        const steerable = steerablePart(actor, direction);
        return scaled(steerable, (rule.speed ?? actor.speed) / Math.max(1, length(steerable)));
      }
      const got = typeof answer === 'object' ? 'something else' : formatValue(answer);
      rule.elementRecord.report({
        text: `steer() must return {x, y, z} or null, and returned ${got}; skipping the rule.`,
      });
    } catch (error) {
      rule.elementRecord.report({ text: `steer() failed: ${causeOf(error)}; skipping the rule.` });
    }
    return null;
  }

  #choose(brain: ActorBrain, rule: SteerRule | undefined): void {
    this.chosen.get(brain)?.elementRecord.setState('active', false);
    rule?.elementRecord.setState('active', true);
    if (rule) this.chosen.set(brain, rule);
    else this.chosen.delete(brain);
  }

  #invalidateRules(rule: SteerRule): void {
    const entry = this.#entries.get(this.#brainOf.get(rule) ?? null);
    if (entry) entry.rules = null;
  }
}
