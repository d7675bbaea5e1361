import type { Lease } from '../../assets/cache/cache.js';
import type { KitElement } from '../../core/elements/element.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { compose } from '../../math/pose.js';
import { Random } from '../../math/random.js';
import { addScaled, distance, normalized, ONE, scaled, subtract, UP, type Vector } from '../../math/vector.js';
import { PhysicsSystem } from '../../physics/physics-system.js';
import { DebrisWorld } from '../../physics/rapier/debris-world.js';
import { ShaderWarmUp } from '../../render/renderer/shader-warm-up.js';
import { View } from '../../render/renderer/view.js';
import { PlayerSystem } from '../actors/player-system.js';
import { acquireFracture, type Fracture } from './fractures.js';
import { debrisGroupOf, Part, type BreakImpact, type DebrisGroup } from './part.js';
import { MAX_PIECES, type BreakableShape } from './prop-pieces.js';
import { ShardRenderables, type ShardMaterials } from './shard-renderables.js';

/** If more steps than this pass without a frame, the debris skips ahead. */
const MAX_CATCH_UP_STEPS = 600;
/** Creating bodies is the expensive part of a break, so props that break together are launched over several steps. */
const MAX_LAUNCHES_PER_STEP = 36;
/** A break pushes the debris within `radius` metres, at `share` times its own speed. */
const KICK = { radius: 1, share: 0.3 };
/** A kick also lifts, or parts on the floor would only slide along it. */
const KICK_LIFT = 0.6;

/** One shape of a prop, with the pieces and materials that its break will need. */
interface Prepared {
  readonly shape: BreakableShape;
  readonly fracture: Lease<Fracture>;
  readonly warmMaterials: ShardMaterials | null;
}

/** Simulates the parts of broken props. They are cosmetic: they follow the game's steps and never affect the game. */
export default class Debris implements System {
  static readonly id = 'debris';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #renderables: ShardRenderables;
  readonly #random = new Random(1);
  readonly #prepared = new Map<KitElement, readonly Prepared[]>();
  /** Oldest first. */
  readonly #parts = new Set<Part>();
  readonly #counts = new Map<DebrisGroup, number>();
  /**
   * Props whose break a rollback has undone. Their parts are kept if the prop breaks again before the rollback ends.
   */
  readonly #undone = new Set<Element>();
  #world: DebrisWorld | null = null;
  #tick = 0;
  #alpha = 1;
  #stepped = false;
  #stepping = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#renderables = new ShardRenderables(this.#view.scene, runtime.system(ShaderWarmUp));
  }

  get count(): number {
    this.cosmetics();
    return this.#parts.size;
  }

  /** Cuts a prop's pieces and compiles their shaders before it breaks. */
  prepare(prop: KitElement, shapes: readonly BreakableShape[]): void {
    const old = this.#prepared.get(prop) ?? [];
    // Keep one shape more than the limit, so that `add` can report that there are too many.
    const prepared = shapes.slice(0, MAX_PIECES + 1).map((shape) => {
      const fracture = acquireFracture(shape);
      if (fracture.value.diagnostic) prop.elementRecord.report(fracture.value.diagnostic);
      return { shape, fracture, warmMaterials: this.#renderables.acquire(shape, fracture.value.meshes, null) };
    });
    if (prepared.length) this.#prepared.set(prop, prepared);
    else this.#prepared.delete(prop);
    for (const { fracture, warmMaterials } of old) {
      fracture.release();
      warmMaterials?.release();
    }
  }

  add(impact: BreakImpact): void {
    const { tick, stage, quality } = this.#runtime;
    const { prop, centre } = impact;
    if (this.#runtime.rollingBack && this.#undone.delete(prop)) return;
    this.#settle();
    const group = debrisGroupOf(impact);
    const body = { ...prop.sceneNode.world, scale: { ...ONE } };
    const before = this.#parts.size;
    if (!before) this.#tick = tick;
    this.kick(centre, KICK.radius, group.speed * KICK.share);
    for (const { shape, fracture } of this.#prepared.get(prop) ?? []) {
      const materials =
        shape.source.sceneNode.visible && this.#renderables.acquire(shape, fracture.value.meshes, prop.innerColor);
      if (!materials) continue;
      group.materials.push(materials);
      const frame = compose(body, shape.placed);
      const { shards } = fracture.value;
      if (fracture.value.diagnostic) prop.elementRecord.report(fracture.value.diagnostic);
      const room = MAX_PIECES - (this.#parts.size - before);
      for (const shard of shards.slice(0, room))
        this.#parts.add(new Part(group, shard, frame, materials.createRenderable(shard, shards), tick, this.#random));
      if (shards.length <= room) continue;
      prop.elementRecord.report({
        text: `it breaks into more than ${MAX_PIECES} pieces, which is the limit; leaving out the rest. Give it fewer shapes or pieces.`,
      });
      break;
    }
    const count = this.#parts.size - before;
    if (!count && prop.sceneNode.visible)
      prop.elementRecord.report({ text: 'its shape has no area and gave no pieces; it vanishes.' });
    this.#counts.set(group, count + 1);
    this.#countDown(group);
    this.#view.stale = true;
    for (const part of this.#parts) {
      if (this.#parts.size <= Math.ceil(stage.debrisLimit * quality.budget.effects)) break;
      this.#remove(part);
    }
  }

  /** Pushes the parts around a point away from it, at a speed that falls to zero at `radius`. */
  kick(centre: Vector, radius: number, speed: number): void {
    if (this.#runtime.rollingBack) return;
    for (const part of this.#parts) {
      const share = 1 - distance(part.pose.position, centre) / radius;
      if (share <= 0) continue;
      part.kick(
        scaled(normalized(addScaled(normalized(subtract(part.pose.position, centre)), UP, KICK_LIFT)), speed * share),
      );
    }
  }

  /** Removes the parts of one prop. */
  clear(prop: Element): void {
    this.#undone.add(prop);
    this.#settle();
  }

  cosmetics(): void {
    // A `part-hit` listener may read `count`, which calls this again.
    if (this.#stepping) return;
    const runtime = this.#runtime;
    this.#stepping = true;
    this.#settle();
    this.#tick = Math.max(this.#tick, runtime.tick - MAX_CATCH_UP_STEPS);
    while (this.#parts.size && this.#tick < runtime.tick) this.#step(this.#tick++);
    this.#stepping = false;
  }

  sync(alpha: number): void {
    const advanced = this.#stepped || alpha !== this.#alpha;
    this.#alpha = alpha;
    this.#stepped = false;
    for (const part of this.#parts) {
      if (!part.stale || !(advanced || part.launch)) continue;
      part.draw(alpha);
      this.#view.stale = true;
    }
  }

  draw(): void {
    const eye = this.#view.eye.position;
    if (![...this.#counts.keys()].some((group) => group.distance)) return;
    for (const { group, renderable, pose } of this.#parts)
      if (group.distance) renderable.show(distance(pose.position, eye) <= group.distance);
  }

  /** Removes the parts that were created after the restored step. The others stay where they are. */
  load(_state: undefined, restarting: boolean): void {
    const { tick, rollingBack } = this.#runtime;
    if (rollingBack && !restarting) return;
    if (restarting) this.#undone.clear();
    for (const part of this.#parts) if (restarting || part.born > tick) this.#remove(part);
    this.#tick = tick;
  }

  dispose(): void {
    for (const part of this.#parts) this.#remove(part);
    for (const prop of this.#prepared.keys()) this.prepare(prop, []);
  }

  #settle(): void {
    if (!this.#undone.size || this.#runtime.rollingBack) return;
    for (const part of this.#parts) if (this.#undone.has(part.group.prop)) this.#remove(part);
    this.#undone.clear();
  }

  #step(from: number): void {
    const { dt, stage } = this.#runtime;
    const physics = this.#runtime.system(PhysicsSystem);
    let launches = 0;
    let moving = false;
    let last: DebrisGroup | null = null;
    for (const part of this.#parts) {
      const due = part.launch && part.born <= from && (launches < MAX_LAUNCHES_PER_STEP || part.group === last);
      if (due && physics.rapier) {
        part.throw((this.#world ??= new DebrisWorld(physics.rapier, physics, stage.gravity)), this.#random);
        last = part.group;
        launches++;
      }
      moving ||= part.body !== null;
    }
    if (moving) this.#world?.step(dt, stage.gravity);
    for (const part of this.#parts) {
      if (part.born <= from) part.step(dt, this.#isWatched);
      if (part.gone || part.pose.position.y < -stage.fallLimit) this.#remove(part);
    }
    this.#stepped = true;
  }

  readonly #isWatched = (point: Vector, metres: number): boolean => {
    for (const { sceneNode } of this.#runtime.existing(PlayerSystem)?.driven ?? [])
      if (distance(sceneNode.world.position, point) < metres) return true;
    return false;
  };

  #remove(part: Part): void {
    part.freeze();
    part.renderable.dispose();
    this.#parts.delete(part);
    this.#countDown(part.group);
    this.#view.stale = true;
    if (this.#parts.size) return;
    this.#world?.free();
    this.#world = null;
  }

  #countDown(group: DebrisGroup): void {
    const left = (this.#counts.get(group) ?? 1) - 1;
    this.#counts.set(group, left);
    if (left) return;
    this.#counts.delete(group);
    for (const materials of group.materials) materials.release();
  }
}
