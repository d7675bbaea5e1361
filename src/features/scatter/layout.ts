import type { Range } from '../../core/attributes/parsers.js';
import type { Pose } from '../../math/pose.js';
import { mixBits, Random } from '../../math/random.js';
import { aboutAxis, combine } from '../../math/rotation.js';
import { atan2 } from '../../math/trig.js';
import { clamp, cross, length, normalized, UP, vec3, type Vec3, type Vector } from '../../math/vector.js';

/** It gives up after this many tries for each copy, plus a fixed number. */
const TRIES = { each: 20, more: 20_000 };
/** The metres to each side over which a slope is measured. Over more, the two sides of a crest would cancel out. */
const PROBE = 0.001;

/** Where copies may go. */
export interface Ground {
  /** The place in the world at these shares of the area's width and depth, each from -0.5 to 0.5. */
  placeAt(across: number, along: number): Vec3;
  /** It gives null where there is no ground. Without it, each place keeps its own height. */
  readonly heightAt: ((x: number, z: number) => number | null) | null;
}

/** A place in a row, and the degrees about the upright of the way that the row goes there. */
export interface Post {
  readonly position: Vector;
  readonly heading: number;
}

export interface Rules {
  /** The places to try, in place of random ones. */
  readonly row: readonly Post[] | null;
  readonly count: number;
  readonly seed: number;
  readonly slope: Range | null;
  readonly height: Range | null;
  readonly spacing: number;
  readonly patches: number;
  readonly itemScale: Range;
  readonly itemTurn: Range | null;
  readonly lean: boolean;
  /** Whether a place is at a fit distance from what is to be avoided. */
  isClear(place: Vector): boolean;
}

/** Smooth noise from 0 to 1, which changes over about one unit. */
function noiseAt(x: number, z: number, seed: number): number {
  const [column, row] = [Math.floor(x), Math.floor(z)];
  const [u, v] = [x - column, z - row].map((t) => t * t * (3 - 2 * t));
  const corner = (right: number, down: number): number =>
    mixBits(mixBits(mixBits(seed) + column + right) + row + down) / 0x1_0000_0000;
  return (corner(0, 0) * (1 - u) + corner(1, 0) * u) * (1 - v) + (corner(0, 1) * (1 - u) + corner(1, 1) * u) * v;
}

function normalAt(ground: Ground, { x, y, z }: Vector): Vec3 {
  const rise = (dx: number, dz: number): number => {
    const [back, front] = [-1, 1].map((way) => ground.heightAt?.(x + way * dx, z + way * dz) ?? null);
    return ((front ?? y) - (back ?? y)) / (back === null || front === null ? PROBE : 2 * PROBE);
  };
  return normalized(vec3(-rise(PROBE, 0), 1, -rise(0, PROBE)));
}

/** The places taken so far, in squares as wide as the spacing. */
class Neighbours {
  readonly #spacing: number;
  readonly #cells = new Map<number, Vector[]>();

  constructor(spacing: number) {
    this.#spacing = spacing;
  }

  /** Takes a place, unless another is too near. */
  take(place: Vector): boolean {
    const spacing = this.#spacing;
    const [column, row] = [Math.floor(place.x / spacing), Math.floor(place.z / spacing)];
    const keyOf = (right: number, down: number): number => Math.imul(column + right, 0x10001) + row + down;
    for (let i = 0; i < 9; i++)
      for (const { x, z } of this.#cells.get(keyOf((i % 3) - 1, Math.floor(i / 3) - 1)) ?? [])
        if ((x - place.x) * (x - place.x) + (z - place.z) * (z - place.z) < spacing * spacing) return false;
    const cell = this.#cells.get(keyOf(0, 0));
    if (cell) cell.push(place);
    else this.#cells.set(keyOf(0, 0), [place]);
    return true;
  }
}

/** The pose of each copy, in the world. */
export function layOut(ground: Ground, rules: Rules): Pose[] {
  const { row, count, seed, slope, height, spacing, patches, itemScale, lean } = rules;
  const itemTurn = rules.itemTurn ?? { min: 0, max: row ? 0 : 360 };
  const random = new Random(seed);
  const neighbours = spacing && !row ? new Neighbours(spacing) : null;
  const poses: Pose[] = [];
  const tries = row?.length ?? count * TRIES.each + TRIES.more;
  for (let i = 0; i < tries && poses.length < count; i++) {
    // Every try takes the same number of random numbers, so a change in one spot moves no copy elsewhere.
    const position = row ? { ...row[i].position } : ground.placeAt(random.next() - 0.5, random.next() - 0.5);
    const size = random.between(itemScale.min, itemScale.max);
    const turn = (row?.[i].heading ?? 0) + random.between(itemTurn.min, itemTurn.max);
    const chance = random.next();
    if (patches && chance >= clamp((noiseAt(position.x / patches, position.z / patches, seed) - 0.42) * 6, 0, 1))
      continue;
    const y = ground.heightAt ? ground.heightAt(position.x, position.z) : position.y;
    if (y === null || (height && (y < height.min || (height.max > height.min && y > height.max)))) continue;
    position.y = y;
    if (!rules.isClear(position)) continue;
    const normal = slope || lean ? normalAt(ground, position) : UP;
    const axis = cross(UP, normal);
    const steepness = atan2(length(axis), normal.y);
    if (slope && (steepness > slope.max || (slope.min < slope.max && steepness < slope.min))) continue;
    if (neighbours && !neighbours.take(position)) continue;
    const upright = aboutAxis(UP, turn);
    const rotation = lean && steepness ? combine(aboutAxis(normalized(axis), steepness), upright) : upright;
    poses.push({ position, rotation, scale: vec3(size, size, size) });
  }
  return poses;
}
