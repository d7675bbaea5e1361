import { clamp, distance, dot, lerp, normalized, subtract, vec3, type Vec3, type Vector } from '../../math/vector.js';

/** A line of straight pieces, measured in metres from its first point. */
export class Curve {
  /** Its vertices. A closed curve ends with its first again. */
  readonly points: readonly Vector[];
  /** The metres from the start to each vertex. */
  readonly distances: readonly number[];
  readonly closed: boolean;
  readonly length: number;
  /** True if the pieces stand for a smooth line, whose direction is blended along each. */
  readonly #smooth: boolean;

  /** @param points - At least two, with no two in a row the same. */
  constructor(points: readonly Vector[], closed: boolean, smooth: boolean) {
    let length = 0;
    this.points = points;
    this.distances = points.map((point, i) => (i ? (length += distance(points[i - 1], point)) : 0));
    this.closed = closed;
    this.length = length;
    this.#smooth = smooth;
  }

  /** Brings a distance onto the curve: round a closed one, or to the end of an open one. */
  wrap(metres: number): number {
    const { length } = this;
    return clamp(this.closed ? metres - length * Math.floor(metres / length) : metres, 0, length);
  }

  positionAt(metres: number): Vec3 {
    const [piece, share] = this.#locate(metres);
    const { points } = this;
    return share === 1 ? { ...points[piece + 1] } : lerp(points[piece], points[piece + 1], share);
  }

  directionAt(metres: number): Vec3 {
    const [piece, share] = this.#locate(metres);
    if (!this.#smooth) return this.#directionOf(piece);
    const blended = lerp(this.tangentOf(piece), this.tangentOf(piece + 1), share);
    return dot(blended, blended) > 1e-12 ? normalized(blended) : this.#directionOf(piece);
  }

  /** The direction at a vertex, between those of the pieces that meet there. */
  tangentOf(vertex: number): Vec3 {
    const last = this.points.length - 1;
    if (!this.closed && !(vertex % last)) return this.#directionOf(Math.min(vertex, last - 1));
    const [before, after] = [(vertex + last - 1) % last, vertex % last];
    const [a, b] = [this.#lengthOf(before), this.#lengthOf(after)];
    const sum = lerp(this.#directionOf(before), this.#directionOf(after), a / (a + b));
    return dot(sum, sum) > 1e-12 ? normalized(sum) : this.#directionOf(after);
  }

  /** One over the radius of the bend over `span` metres, seen from above. It is positive to the right. */
  curvatureAt(metres: number, span: number): number {
    const half = Math.min(span / 2, this.length / (this.closed ? 3 : 2));
    const middle = this.closed ? metres : clamp(metres, half, this.length - half);
    const [a, b, c] = [middle - half, middle, middle + half].map((at) => this.positionAt(at));
    const [into, out] = [subtract(b, a), subtract(c, b)];
    into.y = out.y = 0;
    // The chord between the two directions keeps growing up to a full turn back, which their cross product does not.
    const turn = into.x * out.z - into.z * out.x;
    if (!dot(into, into) || !dot(out, out)) return 0;
    return ((turn < 0 ? -1 : 1) * distance(normalized(into), normalized(out))) / half;
  }

  /** The distance along the curve of its nearest place to a point, within `reach` metres of `near` if that is given. */
  distanceOf(point: Vector, near?: number, reach = Infinity): number {
    const { points, distances, length } = this;
    const pieces = points.length - 1;
    const whole = near === undefined || (this.closed && 2 * reach >= length);
    const from = whole ? 0 : this.wrap(near - reach);
    const to = whole ? length : this.closed ? from + 2 * reach : this.wrap(near + reach);
    const along = vec3();
    const offset = vec3();
    let [best, found] = [Infinity, from];
    for (let count = this.#locate(from)[0]; count < (this.closed ? 2 : 1) * pieces; count++) {
      const piece = count % pieces;
      const start = distances[piece] + (count < pieces ? 0 : length);
      if (start > to) break;
      const size = this.#lengthOf(piece);
      subtract(points[piece + 1], points[piece], along);
      const ahead = dot(subtract(point, points[piece], offset), along) / size;
      const into = clamp(ahead, Math.max(0, from - start), Math.min(size, to - start));
      const gap = distance(point, lerp(points[piece], points[piece + 1], into / size, offset));
      if (gap < best) [best, found] = [gap, start + into];
    }
    return this.wrap(found);
  }

  #lengthOf(piece: number): number {
    return this.distances[piece + 1] - this.distances[piece];
  }

  #directionOf(piece: number): Vec3 {
    return normalized(subtract(this.points[piece + 1], this.points[piece]));
  }

  /** The piece that holds a distance, and how far along it that is, from 0 to 1. */
  #locate(metres: number): [piece: number, share: number] {
    const { distances } = this;
    const at = this.wrap(metres);
    let [low, high] = [0, distances.length - 2];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (distances[middle] <= at) low = middle;
      else high = middle - 1;
    }
    return [low, (at - distances[low]) / this.#lengthOf(low)];
  }
}
