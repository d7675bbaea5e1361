import { inDocumentOrder } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { sameData } from '../../core/snapshots/same-data.js';
import { framesFor } from '../../physics/joints/joint-frames.js';
import type { Joint, JointDesc } from '../../physics/joints/joint.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { internals } from '../../physics/rapier/engine.js';
import type { PhysicsWorld } from '../../physics/rapier/world.js';
import type { BodyJoint } from './body-joint.js';

interface State {
  readonly joints: ReadonlyMap<BodyJoint, Joint>;
  readonly broken: ReadonlySet<BodyJoint>;
}

const serialsOf = ({ own, other }: JointDesc): unknown[] => [
  own.handles?.serial,
  other ? other.handles?.serial : 'world',
];

const copyOf = (joints: State['joints'] = new Map()): Map<BodyJoint, Joint> =>
  new Map([...joints].map(([element, joint]) => [element, { ...joint }]));

/** Reconciles Rapier's joints with the `<body-joint>` elements, after the bodies have been reconciled. */
export class JointSystem implements System {
  static readonly id = 'joints';
  static readonly after = 'physics';
  readonly #runtime: Runtime;
  readonly #physics: PhysicsSystem;
  readonly #elements = new Set<BodyJoint>();
  #joints = new Map<BodyJoint, Joint>();
  #broken = new Set<BodyJoint>();
  /** The element and body versions at the last reconcile. Empty when a joint itself has changed. */
  #versions: readonly number[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#physics = runtime.system(PhysicsSystem);
  }

  /** Call it when a joint is enabled, disabled or edited. */
  mark(element: BodyJoint): void {
    this.#elements.add(element);
    this.#versions = [];
  }

  isBroken(element: BodyJoint): boolean {
    return this.#broken.has(element);
  }

  setBroken(element: BodyJoint, broken: boolean): void {
    this.#broken[broken ? 'add' : 'delete'](element);
    element.elementRecord.setState('broken', broken);
    this.mark(element);
  }

  commit(): void {
    const { world, bodiesVersion } = this.#physics;
    const { commitQueue, stage } = this.#runtime;
    if (!world || (this.#versions[0] === commitQueue.version && this.#versions[1] === bodiesVersion)) return;
    this.#versions = [commitQueue.version, bodiesVersion];
    const all = [...new Set([...this.#joints.keys(), ...this.#elements])].map((element) => ({ element }));
    const ordered = inDocumentOrder(stage, all);
    for (const { element } of ordered) this.#reconcile(world, element);
    this.#physics.joints = ordered.flatMap(({ element }) => this.#joints.get(element) ?? []);
  }

  save(): State {
    return { joints: copyOf(this.#joints), broken: new Set(this.#broken) };
  }

  load(state: State | undefined): void {
    this.#joints = copyOf(state?.joints);
    if (!this.#physics.world)
      for (const [element, joint] of this.#joints) this.#joints.set(element, { ...joint, built: null });
    this.#broken = new Set(state?.broken);
    for (const element of this.#elements) element.elementRecord.setState('broken', this.#broken.has(element));
    this.#versions = [];
  }

  digest(): unknown {
    return [new Map([...this.#joints].map(([element, { frames }]) => [element, frames])), this.#broken];
  }

  #reconcile(world: PhysicsWorld, element: BodyJoint): void {
    const here = element.elementRecord.runtime === this.#runtime;
    const old = this.#joints.get(element);
    const desc = here && element.elementRecord.active && !this.#broken.has(element) ? element.desc() : null;
    const intact = old?.built && sameData(old.built.serials, serialsOf(old.plan));
    if (intact && sameData(desc, old.plan)) return;
    if (desc ?? old?.built) world.markChanged();
    if (old?.built) {
      if (intact) world.raw.removeImpulseJoint(world.raw.getImpulseJoint(old.built.handle), true);
      if (old.built.post !== null) world.raw.removeRigidBody(world.raw.getRigidBody(old.built.post));
      this.#joints.set(element, { ...old, built: null });
    }
    if (!here) for (const list of [this.#joints, this.#elements, this.#broken]) list.delete(element);
    if (desc) this.#build(world, element, desc, old);
  }

  #build(world: PhysicsWorld, element: BodyJoint, plan: JointDesc, old: Joint | undefined): void {
    const { own, other, layout, tuning } = plan;
    if (!own.handles || (other && !other.handles)) return;
    const same = old && sameData({ ...old.plan, tuning }, plan);
    const frames = same
      ? old.frames
      : framesFor(layout, own.element.sceneNode.world, other?.element.sceneNode.world ?? null);
    const far = other?.handles
      ? world.rigidOf(other.handles)
      : world.raw.createRigidBody(world.rapier.RigidBodyDesc.fixed());
    const handle = internals.loaded.createJoint(world, world.rigidOf(own.handles), far, layout.type, frames, tuning);
    this.#joints.set(element, {
      plan,
      frames,
      angle: same ? old.angle : undefined,
      built: { handle, post: other ? null : far.handle, serials: serialsOf(plan) },
    });
  }
}
