import { isWithin } from '../../core/elements/tree.js';
import type { Body } from '../bodies/body.js';
import type { PhysicsWorld } from '../rapier/world.js';
import { CollisionEmitter, reversed, type Contact } from './contact-events.js';
import { readContact } from './contact-reader.js';

/** Two elements that touch or overlap, through any number of their colliders. */
interface Pair {
  /** The sensor, if there is one. Otherwise the body that was added first. */
  readonly a: Body;
  readonly b: Body;
  readonly order: readonly [number, number];
  /** Null for an overlap. */
  contact: Contact | null;
  /** The number of their collider pairs that touch. */
  links: number;
  /** Steps left of a contact that `touch` recorded. */
  touchSteps: number;
  /** True once the start event has fired. The end event must then follow. */
  reported: boolean;
}

export type ContactsState = readonly (readonly [pair: Readonly<Pair>, pending: boolean])[];

const serialOf = (body: Body): number => body.handles?.serial ?? -1;
const inOrder = (p: Pair, q: Pair): number => p.order[0] - q.order[0] || p.order[1] - q.order[1];

/** Turns Rapier's per-collider events into one start and one end event for each pair of elements. */
export class Contacts {
  readonly #pairs = new Map<Body, Map<Body, Pair>>();
  /** Pairs to check in the next report. */
  readonly #pending = new Set<Pair>();
  readonly #renewed = new Map<Pair, Contact>();
  /** Rapier's events, as three numbers each: two collider handles, then 1 for a start or -1 for an end. */
  readonly #events: number[] = [];

  readonly queueEvent = (first: number, second: number, started: boolean): void => {
    this.#events.push(first, second, started ? 1 : -1);
  };

  /** Processes the events that `queueEvent` received during a step. */
  collect(world: PhysicsWorld): void {
    const events = this.#events;
    for (let i = 0; i < events.length; i += 3) {
      const first = world.bodyOf(events[i]);
      const second = world.bodyOf(events[i + 1]);
      // A removed collider's links were dropped with it.
      if (!first || !second) continue;
      const known = this.#pairs.get(first)?.get(second);
      const pair =
        known ??
        (events[i + 2] > 0
          ? this.#createPair(first, second, (a, b) =>
              a === first
                ? readContact(world, a, b, events[i], events[i + 1])
                : readContact(world, a, b, events[i + 1], events[i]),
            )
          : null);
      if (!pair) continue;
      pair.links = Math.max(0, pair.links + events[i + 2]);
      this.#pending.add(pair);
    }
    events.length = 0;
  }

  /**
   * Records a contact that Rapier may never report, and that lasts for `steps` steps: a character stops just short of
   * an obstacle, and a fast body may be past another by the end of a step.
   * @param anew - If the two touch already, the next report ends that contact and starts this one.
   * @returns Whether the two were already touching in this way.
   */
  touch(body: Body, other: Body, steps: number, contact: () => Contact, anew = false): boolean {
    const read = (a: Body): Contact => (a === body ? contact() : reversed(contact()));
    const pair = this.#pairs.get(body)?.get(other) ?? this.#createPair(body, other, read);
    if (!pair) return false;
    if (anew && pair.reported) this.#renewed.set(pair, read(pair.a));
    const known = pair.touchSteps > 0;
    pair.touchSteps = Math.max(pair.touchSteps, steps);
    this.#pending.add(pair);
    return known;
  }

  /** Call when a body's colliders are removed. Its pairs end in the next report, unless new colliders touch by then. */
  unlink(body: Body): void {
    for (const pair of this.#pairs.get(body)?.values() ?? []) {
      pair.links = pair.touchSteps = 0;
      this.#pending.add(pair);
    }
  }

  /** Call when a sensor's filter may have changed. */
  review(sensor: Body): void {
    for (const pair of this.#pairs.get(sensor)?.values() ?? []) this.#pending.add(pair);
  }

  /** The bodies whose contact or overlap with `body` has been reported, in the order that they were added. */
  touching(body: Body): Body[] {
    const pairs = [...(this.#pairs.get(body)?.values() ?? [])].filter(({ reported }) => reported);
    return pairs.sort(inOrder).map(({ a, b }) => (a === body ? b : a));
  }

  touchesDynamic(body: Body): boolean {
    for (const [other, { contact }] of this.#pairs.get(body) ?? [])
      if (contact && other.handles?.desc.kind === 'dynamic') return true;
    return false;
  }

  report(): void {
    if (!this.#pending.size) return;
    const pending = [...this.#pending].sort(inOrder);
    this.#pending.clear();
    const emitter = new CollisionEmitter();
    for (const pair of pending) this.#report(pair, emitter);
  }

  save(): ContactsState {
    return this.#all().map((pair) => [{ ...pair }, this.#pending.has(pair)]);
  }

  /** Fires no events, since the restored run has already had the start events. */
  load(state: ContactsState = []): void {
    this.#pairs.clear();
    this.#pending.clear();
    for (const [saved, pending] of state) {
      const pair = this.#addPair({ ...saved });
      if (pending) this.#pending.add(pair);
    }
  }

  digest(): unknown {
    return this.#all().map(({ a, b, links, touchSteps, reported }) => [
      a.element,
      b.element,
      links,
      touchSteps,
      reported,
    ]);
  }

  #all(): Pair[] {
    return [...this.#pairs].flatMap(([body, pairs]) => [...pairs.values()].filter(({ a }) => a === body)).sort(inOrder);
  }

  #createPair(first: Body, second: Body, read: (a: Body, b: Body) => Contact): Pair | null {
    const firstIsSensor = first.handles?.desc.sensor;
    const secondIsSensor = second.handles?.desc.sensor;
    if (firstIsSensor && secondIsSensor) return null;
    const firstLeads = firstIsSensor || (!secondIsSensor && serialOf(first) < serialOf(second));
    const a = firstLeads ? first : second;
    const b = firstLeads ? second : first;
    const overlap = firstIsSensor || secondIsSensor;
    // A zone ignores the body that carries it.
    if (overlap && isWithin(a.element, b.element)) return null;
    const contact = overlap ? null : read(a, b);
    return this.#addPair({
      a,
      b,
      order: [serialOf(a), serialOf(b)],
      contact,
      links: 0,
      touchSteps: 0,
      reported: false,
    });
  }

  #addPair(pair: Pair): Pair {
    const { a, b } = pair;
    this.#pairs.set(a, (this.#pairs.get(a) ?? new Map<Body, Pair>()).set(b, pair));
    this.#pairs.set(b, (this.#pairs.get(b) ?? new Map<Body, Pair>()).set(a, pair));
    return pair;
  }

  #report(pair: Pair, emitter: CollisionEmitter): void {
    const { a, b } = pair;
    const renewed = this.#renewed.size ? this.#renewed.get(pair) : null;
    if (renewed) {
      this.#renewed.delete(pair);
      this.#emit(pair, false, emitter);
      pair.contact = renewed;
    }
    const wanted = pair.contact !== null || a.owner.senses?.(b.element) === true;
    if (!pair.reported && wanted) {
      // An element that an earlier listener removed starts no new contact, so a coin is not picked up twice.
      if (a.element.elementRecord.present && b.element.elementRecord.present) this.#emit(pair, true, emitter);
      else this.#pending.add(pair);
    }
    const ended = !pair.links && !pair.touchSteps;
    if (pair.reported && (ended || !wanted)) this.#emit(pair, false, emitter);
    if (pair.touchSteps) {
      pair.touchSteps--;
      this.#pending.add(pair);
    }
    if (!ended) return;
    this.#pending.delete(pair);
    this.#removePair(a, b);
    this.#removePair(b, a);
  }

  #emit(pair: Pair, started: boolean, emitter: CollisionEmitter): void {
    const { a, b, contact } = pair;
    pair.reported = started;
    if (contact) emitter.emit(started ? 'collision-start' : 'collision-end', a, b, contact);
    else if (started) a.owner.entered?.(b.element);
    else a.owner.exited?.(b.element);
  }

  #removePair(body: Body, other: Body): void {
    const pairs = this.#pairs.get(body);
    pairs?.delete(other);
    if (!pairs?.size) this.#pairs.delete(body);
  }
}
