import { css, html, svg, unsafeCSS, type TemplateResult } from 'lit';
import { AXES, addScaled, cross, dot, normalized, type Axis, type Point, type Vector } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import { usesAngle } from '../building/poses.js';
import { COLORS } from '../colors.js';
import { GIZMO_RADIUS, directionOf, type Handle, type Tool } from './gizmo-drag.js';
import type { Projector } from './projector.js';

const HANDLES: readonly Handle[] = [...AXES, 'all'];
/** The cosine above which an axis points so nearly at the camera that it cannot be dragged along. */
const END_ON = 0.97;
const RING_SEGMENTS = 64;
/** CSS pixels around the centre that are left clear for the centre handle. */
const HUB_RADIUS = 12;

/** A handle's SVG paths, in CSS pixels from the stage's top left corner. */
interface HandleShape {
  readonly line?: string;
  readonly tip?: string;
}

export type GizmoShapes = Partial<Record<Handle, HandleShape>>;

const HOVERED = HANDLES.map((name) => `.gizmo:has(.${name}:hover):not(:has(.dragged)) .${name}`).join();

export const gizmoStyles = css`
  .handle {
    color: white;
    cursor: grab;
    stroke-linecap: round;
    stroke-linejoin: round;
    fill: none;
  }
  .handle.x {
    color: #ff5257;
  }
  .handle.y {
    color: #6fdc4f;
  }
  .handle.z {
    color: #4a90ff;
  }
  ${unsafeCSS(HOVERED)}, .handle.dragged {
    color: ${unsafeCSS(COLORS.selection)};
  }
  .gizmo:has(.dragged) .handle:not(.dragged) {
    opacity: 0.25;
  }
  .hit-area {
    stroke: transparent;
    stroke-width: 14;
    pointer-events: stroke;
  }
  .edge {
    stroke: ${unsafeCSS(COLORS.shade)};
    stroke-width: 5;
    pointer-events: stroke;
  }
  .line {
    stroke: currentColor;
    stroke-width: 3;
  }
  .tip {
    fill: currentColor;
    stroke: ${unsafeCSS(COLORS.shade)};
    stroke-width: 1.2;
    pointer-events: fill;
  }
  @media (pointer: coarse) {
    .hit-area {
      stroke-width: 26;
    }
  }
`;

function polyline(points: readonly Point[]): string {
  return `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;
}

function square({ x, y }: Point, half: number): string {
  return `M${x - half} ${y - half}h${half * 2}v${half * 2}h${-half * 2}z`;
}

/** A line from the hub to `end`, with an arrowhead for moving or a square for scaling. */
function axisShape(origin: Point, end: Point, tool: Tool): HandleShape {
  const length = Math.hypot(end.x - origin.x, end.y - origin.y);
  const [dx, dy] = [(end.x - origin.x) / length, (end.y - origin.y) / length];
  const offset = ({ x, y }: Point, along: number, sideways: number): Point => ({
    x: x + dx * along - dy * sideways,
    y: y + dy * along + dx * sideways,
  });
  const arrow = `${polyline([offset(end, 11, 0), offset(end, -4, 6), offset(end, -4, -6)])}z`;
  return { line: polyline([offset(origin, HUB_RADIUS, 0), end]), tip: tool === 'move' ? arrow : square(end, 5) };
}

/** Projects a tool's handles for an element that is drawn at `centre`. */
export function gizmoShapes(element: SceneElement, centre: Vector, tool: Tool, projector: Projector): GizmoShapes {
  const origin = projector.pointOf(centre);
  if (!origin) return {};
  const radius = GIZMO_RADIUS * projector.metresPerPixel(centre);
  const ring = (axis: Axis): HandleShape => {
    const normal = directionOf(element, tool, axis);
    if (usesAngle(element) && Math.abs(dot(normal, element.ownPlane.normal)) < END_ON) return {};
    const u = directionOf(element, tool, AXES[(AXES.indexOf(axis) + 1) % 3]);
    const v = normalized(cross(normal, u));
    const points = Array.from({ length: RING_SEGMENTS + 1 }, (_, i) => {
      const angle = (i / RING_SEGMENTS) * 2 * Math.PI;
      const point = addScaled(addScaled(centre, u, Math.cos(angle) * radius), v, Math.sin(angle) * radius);
      return projector.pointOf(point) ?? origin;
    });
    return { line: polyline(points) };
  };
  const shaft = (axis: Axis): HandleShape => {
    const direction = directionOf(element, tool, axis);
    const end = projector.pointOf(addScaled(centre, direction, radius));
    const isEndOn = Math.abs(dot(direction, projector.directionToCamera(centre))) > END_ON;
    return end && !isEndOn ? axisShape(origin, end, tool) : {};
  };
  if (tool === 'turn') return { x: ring('x'), y: ring('y'), z: ring('z') };
  const disc = `M${origin.x - 7} ${origin.y}a7 7 0 1 0 14 0a7 7 0 1 0 -14 0z`;
  return { x: shaft('x'), y: shaft('y'), z: shaft('z'), all: { tip: tool === 'move' ? disc : square(origin, 6) } };
}

/** The handle on which an event happened. */
export function handleOf({ target }: Event): Handle | undefined {
  return HANDLES.find((handle) => (target as Element).closest(`.handle.${handle}`));
}

/** Each handle has a wide, invisible hit area. These go underneath, so that none covers another handle's visible part. */
export function renderGizmo(shapes: GizmoShapes, dragged: Handle | undefined): TemplateResult {
  const hitAreas = HANDLES.toReversed().map((handle) => {
    const { line = '', tip = '' } = shapes[handle] ?? {};
    return svg`<path class="handle hit-area ${handle}" d=${line + tip}></path>`;
  });
  const handles = HANDLES.map((handle) => {
    const { line = '', tip = '' } = shapes[handle] ?? {};
    return svg`
      <g class="handle ${handle} ${handle === dragged ? 'dragged' : ''}">
        <path class="edge" d=${line}></path>
        <path class="line" d=${line}></path>
        <path class="tip" d=${tip}></path>
      </g>
    `;
  });
  return html`<svg class="gizmo" aria-hidden="true">${hitAreas}${handles}</svg>`;
}
