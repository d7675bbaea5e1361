import { numbersFrom } from '../../core/attributes/numbers.js';
import { parser, type Parser } from '../../core/attributes/parsers.js';
import { rotate } from '../../math/rotation.js';
import { add, clamp, vec3, type Point, type Vector } from '../../math/vector.js';
import type { Plane } from '../../scene/transform/planes.js';
import { spreadOf, type CameraView } from './shot.js';

/** A rectangle on a plane. */
export interface Limits {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
}

/** Parses two opposite corners, in either order. */
export function limits(): Parser<Limits> {
  return parser('two corners on the plane, like "-10 -5 10 5"', (input) => {
    const read = numbersFrom(input, ['x0', 'y0', 'x1', 'y1'], [4]);
    if (!read) return undefined;
    const [ax, ay, bx, by] = read;
    return Object.freeze({ x0: Math.min(ax, bx), y0: Math.min(ay, by), x1: Math.max(ax, bx), y1: Math.max(ay, by) });
  });
}

/** The point on the plane under normalized device coordinates (−1 to 1). Null if the ray misses the plane. */
function seenAt({ shot, lens }: CameraView, aspect: number, plane: Plane, x: number, y: number): Point | null {
  const flat = lens.projection === 'orthographic';
  const half = (flat ? shot.height : spreadOf(lens.fov)) / 2;
  const aside = rotate(vec3(x * half * aspect, y * half, 0), shot.rotation);
  const ahead = rotate(vec3(0, 0, -1), shot.rotation);
  const origin = flat ? add(shot.position, aside) : shot.position;
  const point = plane.crossing(origin, flat ? ahead : add(ahead, aside), flat);
  return point && plane.pointOf(point);
}

/**
 * Makes a function that moves a camera's focus along the plane until the view is inside `bounds`, or is centred on
 * them where it is larger. A tilted view is measured at its narrow end, so that all within the bounds can be seen.
 */
export function confine(view: CameraView, aspect: number, plane: Plane, bounds: Limits): (focus: Vector) => Vector {
  const centre = plane.pointOf(view.shot.focus);
  const seen = (x: number, y: number): Point | null => seenAt(view, aspect, plane, x, y);
  const middle = seen(0, 0) ?? centre;
  const reach = (y: number): number => {
    const edge = seen(0, y);
    return edge ? Math.abs(edge.x - middle.x) + Math.abs(edge.y - middle.y) : Infinity;
  };
  const near = reach(1) < reach(-1) ? 1 : -1;
  // The far edge may be at the horizon, so the near one's mirror image stands for it.
  const corners = [-1, 1].flatMap((side) => {
    const { x, y } = seen(side, near) ?? seen(side, 0) ?? centre;
    return [
      { x, y },
      { x: 2 * middle.x - x, y: 2 * middle.y - y },
    ];
  });
  const along = (axis: 'x' | 'y', low: number, high: number): ((value: number) => number) => {
    const [, before, after] = corners.map((corner) => corner[axis] - centre[axis]).sort((a, b) => a - b);
    const [least, most] = [low - Math.min(before, 0), high - Math.max(after, 0)];
    return (value) => (least > most ? clamp((least + most) / 2, low, high) : clamp(value, least, most));
  };
  const [alongX, alongY] = [along('x', bounds.x0, bounds.x1), along('y', bounds.y0, bounds.y1)];
  return (focus) => {
    const { x, y } = plane.pointOf(focus);
    return plane.worldOf({ x: alongX(x), y: alongY(y) }, plane.heightOf(focus));
  };
}
