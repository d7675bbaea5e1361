// Fault: Rapier finds each contact from one pair of shapes, so a body that slides over flush pieces hits their buried
// edges. These "ghost" contacts make a ball hop and stop a crate.
import { dot, length, longestSide, scaled, subtract, vec3 } from '../../../math/vector.js';
import { innerRadiusOf, supportOf, type Convex } from './convex.js';
import type { Piece } from './members.js';
import type { Mover } from './mover.js';
import { nearestPoints, type Nearest } from './nearest-points.js';

/** Metres within which Rapier makes a contact. */
export const PREDICTION = 0.02;
/** Metres by which two surfaces may differ in height and still be flush. */
const FLUSH = 0.001;
/** The least cosine between two normals of one surface: 0.1° for a ball or a capsule, and 0.5° for a body with faces. */
const PARALLEL = { round: 1 - 1.5e-6, faced: 1 - 4e-5 };
/**
 * A slow body with faces also keeps contacts that lean by up to this sine, as long as they could deflect it by no more
 * than this many metres in a step. On uneven ground they would otherwise come and go, and it would rock for ever.
 */
const LEAN = { sine: 0.5, metres: 5e-4 };
/**
 * A body is measured from a core inside it, since it always sinks a little into what it touches. The core is at most
 * this many metres and this fraction smaller, or smaller still if it has sunk further.
 */
const SKIN = { metres: 0.025, fraction: 0.25 };
const DEEPER_CORES = [0.6, 1];
/** Two normals with a lower cosine than this are opposed. */
const OPPOSED = -0.9;

interface Touch extends Nearest {
  readonly piece: Piece;
  /** Metres from the body's surface; negative if they overlap. */
  readonly gap: number;
}

const [direction, farthest] = [vec3(), vec3()];

/** How far a shape reaches past the plane of a touch, along its normal (1) or against it (-1). */
function reachPast({ point, normal }: Nearest, convex: Convex, side: number): number {
  supportOf(convex, scaled(normal, side, direction), 0, farthest);
  return dot(subtract(farthest, point, farthest), direction) + convex.shape.radius;
}

function touchOf(body: Convex, shrink: number, piece: Piece): Touch | null {
  const nearest = nearestPoints(body, shrink, piece);
  if (!nearest) return null;
  const { distance, point, normal } = nearest;
  return { distance, point, normal, piece, gap: -reachPast(nearest, body, -1) };
}

const isParallel = (a: Touch, b: Touch, cosine: number): boolean => dot(a.normal, b.normal) >= cosine;

function toleranceOf({ shape, shift, turn }: Mover): number {
  if (shape.radius) return PARALLEL.round;
  // The core of a long hull is nearer to its sides than to its ends.
  const even = shape.type === 'hull' ? innerRadiusOf(shape) / longestSide(shape.half) : 1;
  const sine = Math.min(LEAN.sine * even, LEAN.metres / (length(shift) + turn));
  return Math.min(PARALLEL.faced, Math.sqrt(1 - sine * sine));
}

/** Whether a body overlaps a piece by more than it does at rest. */
export function isSunkIn(body: Convex, piece: Piece): boolean {
  const gap = touchOf(body, SKIN.fraction, piece)?.gap ?? -Infinity;
  return gap < -SKIN.fraction * innerRadiusOf(body.shape);
}

/**
 * Tells a body's real contacts with the level from ghosts, where it is.
 *
 * Each real contact keeps the body on one side of a plane. A farther contact whose point is on or behind such a plane
 * cannot be reached, so it is a ghost, unless it has the same normal and so carries the body too.
 */
export class SeamFilter {
  /** One of several pieces that hold the body inside the level, where Rapier would push it from one into the next. */
  readonly trap: Piece | undefined;
  #body: Mover;
  readonly #planes: Touch[] = [];
  /** Whether each collider's contact is real, by handle. */
  readonly #real = new Map<number, boolean>();
  /** The convex colliders that a cylinder or a cone rests against, and whether Rapier has asked about each. */
  readonly #resting = new Map<number, boolean>();
  /** The least cosine between a plane's normal and that of a contact which is kept beside it. */
  readonly #parallel: number;
  #shrink = 0;

  /** @param pieces - All that the body may touch where it is, in an order that every run shares. */
  constructor(body: Mover, pieces: readonly Piece[]) {
    this.#body = body;
    const inner = innerRadiusOf(body.shape);
    const round = body.shape.type === 'cylinder' || body.shape.type === 'cone';
    const first = Math.min(SKIN.fraction, SKIN.metres / inner);
    this.#parallel = toleranceOf(body);
    let touches: (Touch | null)[] = [];
    for (const shrink of body.shape.radius ? [first] : [first, ...DEEPER_CORES]) {
      this.#shrink = shrink;
      touches = pieces.map((piece) => touchOf(body, shrink, piece));
      if (touches.every((touch) => touch && touch.distance > -touch.gap / 4)) break;
    }
    const found = touches.filter((touch) => touch !== null).sort((a, b) => a.distance - b.distance);
    for (const touch of found) {
      const { handle } = touch.piece;
      const real = !this.#isGhost(touch);
      if (real && touch.gap <= PREDICTION && !this.#planes.some((plane) => isParallel(plane, touch, PARALLEL.round)))
        this.#planes.push(touch);
      if (real && touch.gap <= PREDICTION / 2 && round && !touch.piece.partial) this.#resting.set(handle, false);
      this.#real.set(handle, real || this.#real.get(handle) === true);
    }
    const around = pieces.filter((_, i) => !touches[i]);
    for (const { handle } of around) this.#real.set(handle, true);
    const sunk = found.filter(({ gap, piece }) => gap < -SKIN.fraction * inner && piece.kind === 'fixed');
    const inside = around.filter(({ kind }) => kind === 'fixed');
    const wedged = sunk.find((a) => sunk.some((b) => dot(a.normal, b.normal) < OPPOSED))?.piece;
    if (inside.length + sunk.length > 1) this.trap = inside.at(0) ?? wedged;
  }

  /**
   * Undefined for a collider that was not among the pieces. Rapier asks once for its contacts, and again for its sweep
   * of a fast body. That sweep would hold a cylinder back on what it slides over, so it is refused there.
   */
  isReal(handle: number): boolean | undefined {
    const asked = this.#resting.get(handle);
    if (asked) return false;
    if (asked === false) this.#resting.set(handle, true);
    return this.#real.get(handle);
  }

  /** Makes it serve another step, for a body that has hardly moved. */
  reuse(body: Mover): void {
    this.#body = body;
    for (const handle of this.#resting.keys()) this.#resting.set(handle, false);
  }

  /** Whether the body can hit a piece that is farther away, as a fast one may within the step. */
  canHit(piece: Piece): boolean {
    const touch = this.#planes.length ? touchOf(this.#body, this.#shrink, piece) : null;
    return !touch || !this.#isGhost(touch);
  }

  #isGhost(touch: Touch): boolean {
    const { shape, shift } = this.#body;
    return this.#planes.some((plane) => {
      const height = dot(subtract(touch.point, plane.point, farthest), plane.normal);
      if (height > Math.min(FLUSH, plane.distance / 2) || isParallel(plane, touch, this.#parallel)) return false;
      // A ramp rises out of the plane. Its foot is a ghost, unless the body could get through the rest in one step.
      return Math.min(reachPast(plane, touch.piece, 1), length(shift)) < innerRadiusOf(shape);
    });
  }
}
