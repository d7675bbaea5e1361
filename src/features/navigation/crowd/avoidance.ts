import { cos, sin } from '../../../math/trig.js';
import { gapBetween, slide, type Place } from '../search/polygon.js';

/** Metres that actors like to keep between them, on top of one step's travel. */
const SPACING = 0.05;
/** The share of any missing spacing that is made up in one step. */
const RECOVERY = 0.3;
/** Metres beyond the spacing at which an actor begins to step round one that is going elsewhere. */
const LOOK_AHEAD = 0.3;
/** Goals within this many metres of each other count as one. */
const SAME_GOAL = 1;
/** An actor that others hold to less than this share of its speed stands still. */
const CREEP = 0.05;
/** The share of a change of course that a hindered actor makes in one step, so that it does not shake. */
const AGILITY = 0.4;
const ROUNDS = 3;
/** Degrees. Its multiples point in well spread directions. */
const GOLDEN_ANGLE = 137.508;

/** One member of a crowd. Lengths are in metres, and moves are for one step. */
export interface Member {
  readonly x: number;
  readonly z: number;
  readonly feet: number;
  readonly head: number;
  readonly radius: number;
  /** Null for one that the crowd does not move, such as a player. The others may touch it. */
  readonly place: Place | null;
  readonly goal: Place | null;
  /** The lower goes first. Infinity for one that has nowhere to go. */
  readonly priority: number;
  /** The farthest that it can move. */
  readonly stride: number;
  /** The move that it made in the last step. */
  readonly lastX: number;
  readonly lastZ: number;
  /** The move that it wishes to make, which `avoid` replaces. */
  dx: number;
  dz: number;
}

/** Finds the members near one, in a hashed grid. */
class Neighbours {
  readonly #members: readonly Member[];
  readonly #side: number;
  readonly #first: Int32Array;
  readonly #next: Int32Array;

  constructor(members: readonly Member[], side: number) {
    this.#members = members;
    this.#side = side;
    this.#first = new Int32Array(1 << (33 - Math.clz32(members.length + 64))).fill(-1);
    this.#next = new Int32Array(members.length);
    members.forEach(({ x, z }, i) => {
      const slot = this.#slotOf(Math.floor(x / side), Math.floor(z / side));
      this.#next[i] = this.#first[slot];
      this.#first[slot] = i;
    });
  }

  /** Fills `found` with the indices of the others on its floor that are within `range` of touching it. */
  of(index: number, range: number, found: number[]): void {
    const own = this.#members[index];
    const [column, row] = [Math.floor(own.x / this.#side), Math.floor(own.z / this.#side)];
    found.length = 0;
    for (let cell = 0; cell < 9; cell++) {
      const slot = this.#slotOf(column + (cell % 3) - 1, row + Math.floor(cell / 3) - 1);
      for (let i = this.#first[slot]; i >= 0; i = this.#next[i]) {
        const other = this.#members[i];
        const x = own.x - other.x;
        const z = own.z - other.z;
        const reach = own.radius + other.radius + range;
        if (x * x + z * z < reach * reach && i !== index && other.feet < own.head && own.feet < other.head)
          found.push(i);
      }
    }
  }

  /** No two cells of a 3 × 3 block share a slot. */
  #slotOf(column: number, row: number): number {
    return (column + Math.imul(row, 0x9e3779b1)) & (this.#first.length - 1);
  }
}

/** The limits on one member's move, each as a direction and the least that the move must go along it. */
class Limits {
  readonly #numbers: number[] = [];
  #count = 0;

  get any(): boolean {
    return this.#count > 0;
  }

  clear(): void {
    this.#count = 0;
  }

  add(x: number, z: number, least: number): void {
    this.#numbers[this.#count++] = x;
    this.#numbers[this.#count++] = z;
    this.#numbers[this.#count++] = least;
  }

  /** Changes the move to meet each limit in turn. */
  apply(member: Member): void {
    const numbers = this.#numbers;
    for (let i = 0; i < this.#count; i += 3) {
      const short = numbers[i + 2] - numbers[i] * member.dx - numbers[i + 1] * member.dz;
      if (short <= 0) continue;
      member.dx += numbers[i] * short;
      member.dz += numbers[i + 1] * short;
    }
  }

  /** The share of the move that meets all the limits, given that standing still does. */
  shareOf({ dx, dz }: Member): number {
    const numbers = this.#numbers;
    let share = 1;
    for (let i = 0; i < this.#count; i += 3) {
      const along = numbers[i] * dx + numbers[i + 1] * dz;
      if (along < numbers[i + 2] - 1e-4) share = Math.min(share, numbers[i + 2] / along);
    }
    return share;
  }
}

function keepOnMesh(member: Member, place: Place): void {
  const size = Math.sqrt(member.dx * member.dx + member.dz * member.dz);
  if (!size) return;
  const share = Math.min(1, member.stride / size);
  const { x, z } = slide(place, member.dx * share, member.dz * share);
  member.dx = x - place.x;
  member.dz = z - place.z;
}

/** Turns a move aside from someone in its way, and returns whether it did. Two that meet head on turn the same way. */
function stepRound(member: Member, awayX: number, awayZ: number): boolean {
  const { dx, dz } = member;
  const closing = -(dx * awayX + dz * awayZ);
  if (closing <= 0.7 * Math.sqrt(dx * dx + dz * dz)) return false;
  const side = dx * awayZ - dz * awayX < -0.1 * closing ? -0.5 : 0.5;
  member.dx -= dz * side;
  member.dz += dx * side;
  return true;
}

/** The members choose their moves one at a time. */
class Turns {
  readonly #members: readonly Member[];
  readonly #neighbours: Neighbours;
  readonly #range: number;
  /** For each member: whether it has been given its turn, and whether it has taken it. */
  readonly #called: Uint8Array;
  readonly #chosen: Uint8Array;
  readonly #queue: number[] = [];
  readonly #near: number[] = [];
  readonly #spacing = new Limits();
  readonly #touching = new Limits();

  constructor(members: readonly Member[]) {
    let [widest, longest] = [0, 0];
    for (const { radius, stride } of members) {
      widest = Math.max(widest, radius);
      longest = Math.max(longest, stride);
    }
    this.#members = members;
    this.#range = SPACING + longest + Math.max(LOOK_AHEAD, 2 * longest);
    this.#neighbours = new Neighbours(members, 2 * widest + this.#range);
    this.#called = new Uint8Array(members.length);
    this.#chosen = new Uint8Array(members.length);
  }

  /** Has a member choose, then those in its way, then those in theirs. */
  take(first: number): void {
    const queue = this.#queue;
    let next = queue.length;
    this.#call(first);
    for (; next < queue.length; next++) {
      const index = queue[next];
      const { place } = this.#members[index];
      if (place) this.#choose(index, place);
      this.#chosen[index] = 1;
    }
  }

  #call(index: number): void {
    if (!this.#called[index]) this.#queue.push(index);
    this.#called[index] = 1;
  }

  #choose(index: number, place: Place): void {
    const [member, spacing, touching] = [this.#members[index], this.#spacing, this.#touching];
    this.#findLimits(index);
    if (!spacing.any && !touching.any) return keepOnMesh(member, place);
    spacing.apply(member);
    this.#callBlockers(member);
    for (let round = 0; round < ROUNDS; round++) {
      touching.apply(member);
      keepOnMesh(member, place);
      spacing.apply(member);
    }
    member.dx = member.lastX + (member.dx - member.lastX) * AGILITY;
    member.dz = member.lastZ + (member.dz - member.lastZ) * AGILITY;
    touching.apply(member);
    keepOnMesh(member, place);
    const share = touching.shareOf(member);
    const creeps = share * Math.sqrt(member.dx * member.dx + member.dz * member.dz) < CREEP * member.stride;
    member.dx *= creeps ? 0 : share;
    member.dz *= creeps ? 0 : share;
  }

  #findLimits(index: number): void {
    const member = this.#members[index];
    const { goal, stride } = member;
    this.#neighbours.of(index, this.#range, this.#near);
    this.#spacing.clear();
    this.#touching.clear();
    let turned = member.priority === Infinity;
    for (const i of this.#near) {
      const other = this.#members[i];
      const chosen = this.#chosen[i];
      let x = member.x - other.x - (chosen ? other.dx : 0);
      let z = member.z - other.z - (chosen ? other.dz : 0);
      const apart = Math.sqrt(x * x + z * z);
      x = apart ? x / apart : cos(index * GOLDEN_ANGLE);
      z = apart ? z / apart : sin(index * GOLDEN_ANGLE);
      const gap = apart - member.radius - other.radius;
      const together = goal && gapBetween(goal, other.goal ?? other) < SAME_GOAL;
      if (!turned && !together && x * other.dx + z * other.dz >= 0) turned = stepRound(member, x, z);
      // Two that were put inside each other may move in any way that parts them.
      const inside = gap < -SPACING;
      if (!inside && gap < stride) this.#touching.add(x, z, -Math.max(0, gap));
      const spare = gap - SPACING - Math.max(stride, other.stride);
      if (other.place && (chosen || inside) && spare < stride)
        this.#spacing.add(x, z, spare < 0 ? -spare * RECOVERY : -spare);
    }
  }

  /** Those in a member's way choose next, so that nobody of a lower priority than its own can hold them there. */
  #callBlockers(member: Member): void {
    for (const i of this.#near) {
      const other = this.#members[i];
      const ahead = (other.x - member.x) * member.dx + (other.z - member.z) * member.dz > 0;
      if (ahead && gapBetween(member, other) < member.radius + other.radius + SPACING) this.#call(i);
    }
  }
}

/**
 * Changes each member's move, so that all stay on the mesh and none overlap. They choose in order of priority, with
 * priority inheritance. Each keeps its spacing from those that have chosen, and may come up to touch those that have
 * not, which then give way. So nobody pushes back on the one who is first at a door, and a waiting crowd comes to rest.
 */
export function avoid(crowd: readonly Member[]): void {
  const members = [...crowd].sort((a, b) => (a.priority < b.priority ? -1 : a.priority > b.priority ? 1 : 0));
  const turns = new Turns(members);
  for (let index = 0; index < members.length; index++) turns.take(index);
}
