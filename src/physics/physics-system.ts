import type { Model } from '../assets/geometry/model.js';
import { inDocumentOrder } from '../core/elements/tree.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { System } from '../core/runtime/system.js';
import { bySerial, type Body, type BodyDesc, type BodyState } from './bodies/body.js';
import { sameDesc } from './bodies/same-desc.js';
import { digestOfStride } from './character/character-state.js';
import type { Contacts, ContactsState } from './contacts/contacts.js';
import type { Joint } from './joints/joint.js';
import { internals, loadedEngine, loadEngine, type Rapier } from './rapier/engine.js';
import type { HullKind } from './rapier/hulls/hulls.js';
import type { Stepper, StepperState } from './rapier/stepper.js';
import { isPanic } from './rapier/workarounds/panics.js';
import type { PhysicsWorld, WorldState } from './rapier/world.js';

interface State {
  readonly world: WorldState | null;
  readonly bodies: ReadonlyMap<Body, BodyState>;
  readonly contacts: ContactsState;
  readonly stepper?: StepperState;
  readonly steered: readonly Body[];
  /** The bodies whose elements had changed since they were built. */
  readonly marked?: readonly Body[];
}

/** Keeps a stage's Rapier world in sync with its elements, steps it, and reports contacts. */
export class PhysicsSystem implements System {
  static readonly id = 'physics';
  static readonly after = 'tweens';
  readonly bodies = new Set<Body>();
  /** Created when the first body that needs it is added. */
  world: PhysicsWorld | null = null;
  rapier: Rapier | null = null;
  /** Incremented when a fixed body is added, removed, moved or changed. */
  levelVersion = 0;
  /** Incremented when any body is added, removed or changed. */
  bodiesVersion = 0;
  /** In document order. The list is replaced whenever a joint or a body changes. */
  joints: readonly Joint[] = [];
  readonly #runtime: Runtime;
  /** Bodies to reconcile with their elements, each with its description once that is known. */
  readonly #marked = new Map<Body, BodyDesc | null>();
  /** Bodies with a pending pose, velocity or impulse. */
  readonly #dirty = new Set<Body>();
  /** Bodies whose owner's `steer` is called in every step. */
  readonly #steered = new Set<Body>();
  #contacts: Contacts | undefined;
  #stepper: Stepper | null = null;
  /** True if the stage has waited for this system since its last commit. */
  #waited = false;
  readonly #pendingHulls: [Model, HullKind][] = [];
  #panicked = false;
  #engine: 'idle' | 'loading' | 'settled' = 'idle';

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Undefined until the engine has loaded. */
  get contacts(): Contacts | undefined {
    return (this.#contacts ??= internals.value ? new internals.value.Contacts() : undefined);
  }

  add(body: Body): void {
    body.physics = this;
    this.bodies.add(body);
  }

  /** Queues a body for reconciling, because it may have been enabled, disabled or changed. */
  mark(body: Body): void {
    this.#marked.set(body, null);
    this.#runtime.wake();
  }

  markDirty(body: Body): void {
    this.#dirty.add(body);
  }

  /** Whether to call the body's `steer` before each step. */
  steer(body: Body, on: boolean): void {
    if (on) this.#steered.add(body);
    else this.#steered.delete(body);
  }

  /** Builds a model's hull or convex parts in a worker, before any body needs them. */
  makeHullsAhead(model: Model, kind: HullKind): void {
    this.#pendingHulls.push([model, kind]);
    this.#runtime.wake();
  }

  /** Applies pending impulses now, so that a page can read their result. */
  catchUp(): void {
    if (this.#runtime.stepping) this.#applyMotion();
    else this.#runtime.commit();
  }

  isLoading(): boolean {
    if (!this.#marked.size && !this.#pendingHulls.length && this.#engine !== 'loading') return false;
    let waiting = false;
    for (const [body, known] of this.#marked) {
      if (!body.wanted) continue;
      if (!body.passive) this.loadEngine();
      const desc = known ?? body.owner.desc();
      if (desc) this.#marked.set(body, desc);
      else waiting = true;
    }
    waiting ||= this.#engine === 'loading';
    if (this.rapier) for (const wanted of this.#pendingHulls.splice(0)) this.#isBuildingHulls(...wanted);
    // A stage that is already waiting also waits for hull workers. A running stage stops only for convex parts, which
    // would otherwise freeze the page for as long. A manual one never stops, since the page relies on `step()`.
    const waited = (this.#waited ||= waiting || !this.#runtime.started);
    if (!waited && this.#runtime.stage.manual) return false;
    for (const desc of this.#marked.values())
      for (const { type, model } of desc?.shapes ?? [])
        if ((type === 'convex-parts' || (waited && type === 'hull')) && this.#isBuildingHulls(model, type))
          waiting = true;
    return waiting;
  }

  commit(): void {
    this.#waited = false;
    if (this.#marked.size) this.#reconcile();
    this.world?.setGravity(this.#runtime.stage.gravity);
    this.#applyMotion();
  }

  physics(dt: number): void {
    const { world } = this;
    if (!world) return;
    world.setGravity(this.#runtime.stage.gravity);
    if (this.#steered.size)
      for (const body of [...this.#steered].sort(bySerial)) if (body.handles) body.owner.steer?.(dt);
    this.#applyMotion();
    try {
      this.#stepper?.step(dt, this.joints);
    } catch (error) {
      if (!isPanic(error)) throw error;
      this.#handlePanic();
    }
  }

  report(): void {
    this.contacts?.report();
    this.#stepper?.report();
  }

  save(): State {
    const bodies = new Map([...this.bodies].map((body) => [body, body.save()]));
    return {
      world: this.world?.save() ?? null,
      bodies,
      contacts: this.contacts?.save() ?? [],
      stepper: this.#stepper?.save(),
      steered: [...this.#steered],
      marked: [...this.#marked.keys()],
    };
  }

  load(state: State | undefined, restarting: boolean): void {
    // A restart retries an engine that failed to load.
    if (restarting && !this.rapier && this.#engine === 'settled') this.#engine = 'idle';
    const previous = this.world;
    if (this.rapier && state?.world) {
      this.#createWorld(this.rapier, state);
      previous?.free();
    } else this.dispose();
    this.#panicked = false;
    this.contacts?.load(state?.contacts);
    for (const body of state?.steered ?? []) this.#steered.add(body);
    this.levelVersion++;
    // A body that was removed after the snapshot is in the restored world too, and is removed again in the usual way.
    for (const body of state?.bodies.keys() ?? []) this.bodies.add(body);
    for (const body of this.bodies) {
      const saved = state?.bodies.get(body);
      // Describing every body again would cost a rollback more than restoring Rapier does.
      const unchanged = saved?.handles && saved.handles === body.handles && !this.#marked.has(body);
      if (saved) body.load(saved);
      else {
        body.handles = null;
        body.restart();
      }
      if (body.handles) this.world?.adopt(body, body.handles);
      if (!unchanged) this.mark(body);
      if (!unchanged || body.velocityChanged || body.pushes.length || body.move !== 'none') this.markDirty(body);
    }
    for (const body of state?.marked ?? []) this.mark(body);
  }

  digest(): unknown {
    const bodies = [...this.bodies].filter(({ retired }) => !retired);
    const state = ({ velocity: v, spin: s, sleeping, lost, drive, pushes, stride, owner }: Body): unknown[] => [
      [v.x, v.y, v.z, s.x, s.y, s.z, sleeping, lost, drive, pushes],
      owner.characterSettings && digestOfStride(stride),
    ];
    return [new Map(bodies.map((body) => [body.element, state(body)])), this.contacts?.digest() ?? []];
  }

  dispose(): void {
    this.world?.free();
    this.world = this.#stepper = null;
  }

  /** Starts to load Rapier, if nothing has yet. */
  loadEngine(): void {
    if (this.#engine !== 'idle') return;
    const runtime = this.#runtime;
    this.rapier = loadedEngine(runtime.stage.engine);
    this.#engine = this.rapier ? 'settled' : 'loading';
    if (this.rapier) return;
    const { signal } = runtime;
    const end = runtime.loading.begin();
    void loadEngine(runtime.stage.engine)
      .then(
        (rapier) => (this.rapier = rapier),
        (error: unknown) => signal.aborted || runtime.fail('the physics engine could not be loaded', error),
      )
      .then(() => {
        this.#engine = 'settled';
        end();
      });
  }

  #createWorld(rapier: Rapier, state?: State): void {
    const { PhysicsWorld, Stepper } = internals.loaded;
    this.world = new PhysicsWorld(rapier, this.#runtime.stage.gravity, state?.world ?? undefined, this.world);
    this.#stepper = new Stepper(this.#runtime, this.world, this.contacts as Contacts, state?.stepper);
  }

  /** A panic leaves Rapier's world unusable. The rest of the game continues without physics. */
  #handlePanic(): void {
    for (const body of this.bodies) {
      this.contacts?.unlink(body);
      body.handles = null;
    }
    this.dispose();
    this.#panicked = true;
    const text = 'the physics engine failed, and bodies stand still until a restart or a restore.';
    this.#runtime.problems.report(this.#runtime.stage, { text });
  }

  #isBuildingHulls(model: Model | null, kind: HullKind): boolean {
    return Boolean(model && this.rapier && internals.value?.makeHullsAhead(this.#runtime, this.rapier, model, kind));
  }

  /** Applies removals first, then additions and changes in document order. */
  #reconcile(): void {
    const marked = [...this.#marked.keys()];
    const { rapier } = this;
    if (rapier && !this.#panicked && marked.some(({ wanted, passive }) => wanted && !passive)) {
      if (!this.world) this.#createWorld(rapier);
    }
    for (const body of marked.filter(({ wanted }) => !wanted).sort(bySerial)) this.#remove(body);
    const { world } = this;
    if (!world) return;
    for (const body of inDocumentOrder(this.#runtime.stage, [...this.#marked.keys()])) {
      const desc = this.#marked.get(body) ?? body.owner.desc();
      if (!desc) continue;
      this.#marked.delete(body);
      if (body.handles && sameDesc(desc, body.handles.desc)) continue;
      this.#beforeChange(body, desc);
      world.build(body, desc);
      this.#dirty.add(body);
    }
  }

  #remove(body: Body): void {
    this.#marked.delete(body);
    if (body.handles) {
      this.#beforeChange(body, body.handles.desc);
      this.world?.remove(body, body.handles);
    }
    body.sleeping = false;
    if (!body.retired) return;
    for (const list of [this.bodies, this.#dirty, this.#steered]) list.delete(body);
  }

  #beforeChange(body: Body, { kind }: BodyDesc): void {
    this.contacts?.unlink(body);
    this.bodiesVersion++;
    if (kind === 'fixed' || body.handles?.desc.kind === 'fixed') this.levelVersion++;
    if (kind === 'character') this.#stepper?.invalidateCharacters();
  }

  #applyMotion(): void {
    const { world } = this;
    if (!world || !this.#dirty.size) return;
    let moved = false;
    for (const body of [...this.#dirty].sort(bySerial)) {
      const { handles } = body;
      if (!handles) continue;
      if (body.move !== 'none' && handles.desc.kind === 'fixed' && !handles.desc.sensor) this.levelVersion++;
      moved ||= body.move !== 'none';
      this.#stepper?.notice(body, handles);
      world.apply(body, handles);
    }
    this.#dirty.clear();
    if (moved) world.updateColliderPoses();
  }
}
