import { AXES, addScaled, cross, dot, normalized, type Point, type Vector } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import { svg } from '../../editing/make.js';
import { GIZMO_RADIUS, directionOf, usesAngle, type Handle, type Tool } from './gizmo-drag.js';
import type { Projector } from './projector.js';

/** An axis that points at the camera more than this is too short to drag along. */
const END_ON = 0.97;
const RING_POINTS = 64;
/** CSS pixels about the middle that are left to its own handle. */
const HUB = 12;

const pathOf = (points: readonly Point[]): string =>
  points.length ? `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}` : '';

function square({ x, y }: Point, half: number): string {
  return `M${x - half} ${y - half}h${half * 2}v${half * 2}h${-half * 2}z`;
}

/** The move, turn and scale handles, as a drawing over the picture. */
export class Gizmo {
  readonly picture = svg('svg', { class: 'handles', 'aria-hidden': 'true' });
  /** Each has a wide, unseen part that takes near misses. Those lie under all that is seen, so that they hide nothing. */
  readonly #parts = new Map<Handle, readonly [reach: SVGElement, seen: SVGElement]>();

  constructor() {
    for (const handle of [...AXES, 'all'] as const) {
      const [reach, seen] = [svg('path', { class: `handle ${handle} reach` }), svg('g', { class: `handle ${handle}` })];
      seen.append(...['edge', 'line', 'tip'].map((name) => svg('path', { class: name })));
      this.picture.prepend(reach);
      this.picture.append(seen);
      this.#parts.set(handle, [reach, seen]);
    }
  }

  handleOf(target: EventTarget | null): Handle | undefined {
    return [...this.#parts].find(([, parts]) => parts.some((part) => part.contains(target as Node)))?.[0];
  }

  /** Marks the one that is being dragged. */
  hold(held: Handle | null): void {
    for (const [handle, [, seen]] of this.#parts) seen.classList.toggle('held', handle === held);
  }

  hide(): void {
    for (const handle of this.#parts.keys()) this.#draw(handle, '', '');
  }

  show(element: SceneElement, centre: Vector, tool: Tool, projector: Projector): void {
    const middle = projector.pointOf(centre);
    if (!middle) return this.hide();
    const reach = GIZMO_RADIUS * projector.metresPerPixel(centre);
    const facing = projector.directionToCamera(centre);
    const directions = AXES.map((axis) => directionOf(element, tool, axis));
    AXES.forEach((axis, i) => {
      const direction = directions[i];
      if (tool === 'turn') {
        const unused = usesAngle(element) && Math.abs(dot(direction, element.ownPlane.normal)) < END_ON;
        const across = directions[(i + 1) % 3];
        const up = normalized(cross(direction, across));
        const ring = Array.from({ length: unused ? 0 : RING_POINTS + 1 }, (_, n) => {
          const angle = (n / RING_POINTS) * 2 * Math.PI;
          const point = addScaled(addScaled(centre, across, Math.cos(angle) * reach), up, Math.sin(angle) * reach);
          return projector.pointOf(point) ?? middle;
        });
        return this.#draw(axis, pathOf(ring), '');
      }
      const end = projector.pointOf(addScaled(centre, direction, reach));
      if (!end || Math.abs(dot(direction, facing)) > END_ON) return this.#draw(axis, '', '');
      const length = Math.hypot(end.x - middle.x, end.y - middle.y);
      const [x, y] = [(end.x - middle.x) / length, (end.y - middle.y) / length];
      const from = ({ x: left, y: top }: Point, on: number, aside: number): Point => ({
        x: left + x * on - y * aside,
        y: top + y * on + x * aside,
      });
      const arrow = `${pathOf([from(end, 11, 0), from(end, -4, 6), from(end, -4, -6)])}z`;
      this.#draw(axis, pathOf([from(middle, HUB, 0), end]), tool === 'move' ? arrow : square(end, 5));
    });
    const disc = `M${middle.x - 7} ${middle.y}a7 7 0 1 0 14 0a7 7 0 1 0 -14 0z`;
    this.#draw('all', '', { move: disc, turn: '', scale: square(middle, 6) }[tool]);
  }

  #draw(handle: Handle, line: string, tip: string): void {
    const [reach, seen] = this.#parts.get(handle) ?? [];
    const paths = [reach, ...(seen?.children ?? [])];
    [line + tip, line, line, tip].forEach((d, i) => paths[i]?.setAttribute('d', d));
  }
}
