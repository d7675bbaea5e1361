import { Players } from '../actors/players.js';
import type { Runtime } from '../core/runtime.js';
import type { System } from '../core/system.js';
import { copyPose, interpolate, pose, type Pose } from '../math/pose.js';
import { Random } from '../math/random.js';
import { rotate } from '../math/rotation.js';
import { ONE, UP, add, addScaled, distance, normalized, scaled, subtract, vec3, type Vector } from '../math/vector.js';
import { DebrisWorld, type LoosePart } from '../physics/debris-world.js';
import { Physics } from '../physics/physics.js';
import type { Paint } from '../render/materials.js';
import { View } from '../render/view.js';
import type { Shard } from './fracture.js';
import { ShardLooks, type ShardLook } from './shard-looks.js';

/** The pieces of one prop, as they were when it broke. */
export interface Burst {
  readonly prop: Element;
  readonly shards: readonly { readonly shard: Shard; readonly frame: Pose; readonly paint: Paint }[];
  readonly innerColor: string | null;
  /** The point that the parts fly away from. */
  readonly source: Vector;
  /** The prop's own velocity, and the speed and the spin, in radians a second, of the throw. */
  readonly velocity: Vector;
  readonly speed: number;
  readonly spin: number;
  /** Seconds until a part is stopped, and until it fades; 0 keeps it. */
  readonly sleep: number;
  readonly life: number;
  /** Metres from a player within which it does not start to fade. */
  readonly near: number;
}

interface Part {
  readonly burst: Burst;
  readonly shard: Shard;
  readonly look: ShardLook;
  readonly born: number;
  readonly pose: Pose;
  readonly previous: Pose;
  /** Null before it is thrown, and once it is frozen. */
  loose: LoosePart | null;
  thrown: boolean;
  /** The step in which it began to fade. */
  fading: number | null;
  stale: boolean;
}

const FADE_SECONDS = 0.6;
/** How much of the throw goes upward, and how much is chance, next to the part that goes away from the source. */
const THROW = { lift: 0.35, scatter: 0.45, slowest: 0.55 };
/** After more steps than this with no frame, debris skips ahead. */
const LONGEST_CATCH_UP = 600;

const drawn = pose();

/** The parts of broken props. They are only for show: they follow the game's steps and never touch the game. */
export class Debris implements System {
  static readonly id = 'debris';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #looks: ShardLooks;
  readonly #random = new Random(1);
  /** Oldest first. */
  readonly #parts = new Set<Part>();
  #world: DebrisWorld | null = null;
  #tick = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#looks = new ShardLooks(this.#view.scene);
  }

  get count(): number {
    this.cosmetics();
    return this.#parts.size;
  }

  add(burst: Burst): void {
    const { tick, stage } = this.#runtime;
    if (!this.#parts.size) this.#tick = tick;
    for (const { shard, frame, paint } of burst.shards) {
      const start = {
        position: add(frame.position, rotate(shard.centre, frame.rotation)),
        rotation: { ...frame.rotation },
        scale: { ...ONE },
      };
      const look = this.#looks.add(shard, paint, burst.innerColor);
      this.#parts.add({
        burst,
        shard,
        look,
        born: tick,
        pose: start,
        previous: copyPose(start),
        loose: null,
        thrown: false,
        fading: null,
        stale: true,
      });
    }
    for (const part of this.#parts) if (this.#parts.size > stage.debrisLimit) this.#remove(part);
  }

  /** Takes away the parts of one prop. */
  clear(prop: Element): void {
    for (const part of this.#parts) if (part.burst.prop === prop) this.#remove(part);
  }

  cosmetics(): void {
    const { tick } = this.#runtime;
    this.#tick = Math.max(this.#tick, tick - LONGEST_CATCH_UP);
    while (this.#parts.size && this.#tick < tick) this.#step(this.#tick++);
  }

  sync(alpha: number): void {
    for (const part of this.#parts) {
      if (!part.stale) continue;
      part.look.place(interpolate(part.previous, part.pose, alpha, drawn));
      part.stale = alpha < 1 || part.loose !== null;
      this.#view.stale ||= !this.#runtime.stage.paused || !part.thrown;
    }
  }

  /** Parts from after the restored step go; the rest stay as they lie. */
  load(_state: undefined, restarting: boolean): void {
    const { tick } = this.#runtime;
    for (const part of this.#parts) if (restarting || part.born > tick) this.#remove(part);
    this.#tick = tick;
  }

  dispose(): void {
    for (const part of this.#parts) this.#remove(part);
  }

  #step(from: number): void {
    const { dt, stage } = this.#runtime;
    let moving = false;
    for (const part of this.#parts) {
      if (!part.thrown && part.born <= from) this.#throw(part);
      moving ||= part.loose !== null;
    }
    if (moving) this.#world?.step(dt, stage.gravity);
    for (const part of this.#parts) if (part.thrown) this.#age(part, from + 1);
  }

  #throw(part: Part): void {
    part.thrown = true;
    const physics = this.#runtime.system(Physics);
    if (!physics.rapier) return;
    const { source, velocity, speed, spin } = part.burst;
    const random = this.#random;
    const any = (): Vector => vec3(random.between(-1, 1), random.between(-1, 1), random.between(-1, 1));
    const away = addScaled(
      addScaled(normalized(subtract(part.pose.position, source)), UP, THROW.lift),
      any(),
      THROW.scatter,
    );
    const thrown = addScaled(velocity, normalized(away), speed * random.between(THROW.slowest, 1));
    this.#world ??= new DebrisWorld(physics.rapier, physics, this.#runtime.stage.gravity);
    part.loose = this.#world.add(part.shard.points, part.pose, thrown, scaled(any(), spin));
    if (!part.loose) this.#remove(part);
  }

  #age(part: Part, tick: number): void {
    const { dt, stage } = this.#runtime;
    const { sleep, life, near } = part.burst;
    const age = (tick - part.born) * dt;
    if (part.stale || part.loose) copyPose(part.pose, part.previous);
    if (part.loose) {
      part.loose.read(part.pose);
      part.stale = true;
      if (part.loose.asleep || (sleep > 0 && age >= sleep)) {
        part.loose.remove();
        part.loose = null;
      }
    }
    if (life > 0 && age >= life && part.fading === null && !this.#isWatched(part, near)) part.fading = tick;
    const left = part.fading === null ? 1 : 1 - ((tick - part.fading) * dt) / FADE_SECONDS;
    if (left < 1) scaled(ONE, left, part.pose.scale);
    part.stale ||= left < 1;
    if (left <= 0 || part.pose.position.y < -stage.fallLimit) this.#remove(part);
  }

  #isWatched({ pose: { position } }: Part, near: number): boolean {
    for (const { node } of this.#runtime.existing(Players)?.driven ?? [])
      if (distance(node.world.position, position) < near) return true;
    return false;
  }

  #remove(part: Part): void {
    part.loose?.remove();
    part.look.dispose();
    this.#parts.delete(part);
    this.#view.stale = true;
    if (this.#parts.size) return;
    this.#world?.free();
    this.#world = null;
  }
}
