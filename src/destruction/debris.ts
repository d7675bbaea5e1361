import { Players } from '../actors/players.js';
import type { Runtime } from '../core/runtime.js';
import type { System } from '../core/system.js';
import { Random } from '../math/random.js';
import { UP, addScaled, distance, normalized, scaled, subtract, type Vector } from '../math/vector.js';
import { DebrisWorld } from '../physics/debris-world.js';
import { Physics } from '../physics/physics.js';
import { View } from '../render/view.js';
import { Part, type Burst } from './part.js';
import { ShardLooks } from './shard-looks.js';

/** After more steps than this with no frame, debris skips ahead. */
const LONGEST_CATCH_UP = 600;
/** Making a body is the dear part of a break, so when many props break at once they burst one after another. */
const MOST_THROWS_A_STEP = 36;
/** A break stirs the debris within this many metres, at this share of its own speed. */
const KICK = { radius: 1, share: 0.3 };
/** A kick lifts as well as pushes, or parts on the floor would only scrape along it. */
const KICK_LIFT = 0.6;

/** The parts of broken props. They are only for show: they follow the game's steps and never touch the game. */
export class Debris implements System {
  static readonly id = 'debris';
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #looks: ShardLooks;
  readonly #random = new Random(1);
  /** Oldest first. */
  readonly #parts = new Set<Part>();
  readonly #counts = new Map<Burst, number>();
  #world: DebrisWorld | null = null;
  #tick = 0;
  #alpha = 1;
  #stepped = false;
  #stepping = false;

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
    const { tick, stage, quality } = this.#runtime;
    if (!this.#parts.size) this.#tick = tick;
    this.kick(burst.centre, KICK.radius, burst.speed * KICK.share);
    this.#counts.set(burst, burst.shards.length + 1);
    for (const piece of burst.shards) {
      const look = this.#looks.add(piece.shard, piece.paint, burst.innerColor);
      this.#parts.add(new Part(burst, piece, look, tick, this.#random));
    }
    this.#countDown(burst);
    this.#view.stale = true;
    for (const part of this.#parts) {
      if (this.#parts.size <= Math.ceil(stage.debrisLimit * quality.budget.effects)) break;
      this.#remove(part);
    }
  }

  /** Throws the parts around a point away from it, at a speed that falls to nothing at `radius`. */
  kick(centre: Vector, radius: number, speed: number): void {
    for (const part of this.#parts) {
      const share = 1 - distance(part.pose.position, centre) / radius;
      if (share <= 0) continue;
      part.kick(
        scaled(normalized(addScaled(normalized(subtract(part.pose.position, centre)), UP, KICK_LIFT)), speed * share),
      );
    }
  }

  /** Takes away the parts of one prop. */
  clear(prop: Element): void {
    for (const part of this.#parts) if (part.burst.prop === prop) this.#remove(part);
  }

  cosmetics(): void {
    // A `part-hit` listener may ask for the count.
    if (this.#stepping) return;
    const runtime = this.#runtime;
    this.#stepping = true;
    this.#tick = Math.max(this.#tick, runtime.tick - LONGEST_CATCH_UP);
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
    if (![...this.#counts.keys()].some((burst) => burst.distance)) return;
    for (const { burst, look, pose } of this.#parts)
      if (burst.distance) look.show(distance(pose.position, eye) <= burst.distance);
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
    const physics = this.#runtime.system(Physics);
    let throws = 0;
    let moving = false;
    let last: Burst | null = null;
    for (const part of this.#parts) {
      const due = part.launch && part.born <= from && (throws < MOST_THROWS_A_STEP || part.burst === last);
      if (due && physics.rapier) {
        part.throw((this.#world ??= new DebrisWorld(physics.rapier, physics, stage.gravity)), this.#random);
        last = part.burst;
        throws++;
      }
      moving ||= part.loose !== null;
    }
    if (moving) this.#world?.step(dt, stage.gravity);
    for (const part of this.#parts) {
      if (part.born <= from) part.step(dt, this.#isWatched);
      if (part.gone || part.pose.position.y < -stage.fallLimit) this.#remove(part);
    }
    this.#stepped = true;
  }

  readonly #isWatched = (point: Vector, metres: number): boolean => {
    for (const { node } of this.#runtime.existing(Players)?.driven ?? [])
      if (distance(node.world.position, point) < metres) return true;
    return false;
  };

  #remove(part: Part): void {
    part.freeze();
    part.look.dispose();
    this.#parts.delete(part);
    this.#countDown(part.burst);
    this.#view.stale = true;
    if (this.#parts.size) return;
    this.#world?.free();
    this.#world = null;
  }

  #countDown(burst: Burst): void {
    const left = (this.#counts.get(burst) ?? 1) - 1;
    this.#counts.set(burst, left);
    if (left) return;
    this.#counts.delete(burst);
    for (const file of burst.files) file.release();
  }
}
