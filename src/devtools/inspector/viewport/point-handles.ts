import { css, html, svg, unsafeCSS, type TemplateResult } from 'lit';
import { toLocal, toWorld } from '../../../math/pose.js';
import { AXES, UP, add, addScaled, dot, lerp, subtract, vec3, type Vector } from '../../../math/vector.js';
import { Planes } from '../../../scene/transform/planes.js';
import { trackDrag } from '../../ui/drag.js';
import type { PointList } from '../building/point-lists.js';
import { COLORS } from '../colors.js';
import type { InspectorStore } from '../store.js';
import { EDGE_ON, axisTracker, planeTracker, roundToStep } from './gizmo-drag.js';

/** The lines, with the handles that add points, go under the gizmo. The points go over it. */
type Layer = 'lines' | 'points';

/** A longer list has only its line drawn. */
const MAX_HANDLES = 300;
/** Metres from the last point of an open list to the handle that adds another. */
const EXTENSION = 1.5;

export const pointStyles = css`
  .route {
    fill: none;
    stroke: ${unsafeCSS(COLORS.route)};
    stroke-width: 2;
    stroke-dasharray: 6 4;
  }
  .point,
  .new-point {
    stroke: ${unsafeCSS(COLORS.shade)};
    stroke-width: 2;
    fill: ${unsafeCSS(COLORS.route)};
    cursor: grab;
    pointer-events: all;
  }
  .new-point {
    fill: white;
    opacity: 0.75;
    cursor: copy;
  }
  .point:hover,
  .new-point:hover {
    fill: ${unsafeCSS(COLORS.selection)};
  }
  @media (pointer: coarse) {
    .point,
    .new-point {
      stroke-width: 8;
    }
  }
`;

/** Where a new point would go after each point: halfway to the next, or a little past the last. */
function gapsIn({ points, closed, fewest }: PointList): Vector[] {
  if (fewest === null) return [];
  return points.map(({ world }, i) => {
    const next = points.at(i + 1) ?? (closed && points.length > 2 ? points[0] : undefined);
    if (next) return lerp(world, next.world, 0.5);
    const along = i ? subtract(world, points[i - 1].world) : vec3(1);
    return addScaled(world, along, EXTENSION / (Math.hypot(along.x, along.y, along.z) || 1));
  });
}

/**
 * Drags a point along the stage's plane or, with Alt, up and down.
 * @param added - Where a new point begins, which goes after the point at `index`.
 */
function dragPoint(store: InspectorStore, list: PointList, index: number, press: PointerEvent, added?: Vector): void {
  const { level, projector, backend } = store;
  const { owner, name, points, frame } = list;
  const { hasHeight, textAt } = points[index];
  const start = added ?? points[index].world;
  const [plane, facing] = [backend.runtime.system(Planes).first.normal, projector.directionToCamera(start)];
  const slide = planeTracker(projector, start, hasHeight && Math.abs(dot(plane, facing)) < EDGE_ON ? facing : plane);
  const rise = axisTracker(projector, start, UP);
  const [from, fromHeight] = [slide(press) ?? vec3(), rise(press)];
  const write = (text: string): void => {
    const texts = points.map((point) => point.text);
    texts.splice(added ? index + 1 : index, added ? 0 : 1, text);
    level.edit(added ? 'Add a point' : 'Move a point', () => level.set(owner, name, texts.join('; ')), press);
    store.setStatus(`${text}${hasHeight ? ' · Alt drags up and down' : ''}`);
  };
  store.camera.holdDuring(press, store.signal);
  trackDrag(press, store.signal, {
    move: (event) => {
      const lifts = hasHeight && event.altKey;
      const shift = lifts ? vec3(0, rise(event) - fromHeight) : subtract(slide(event) ?? vec3(NaN), from);
      const [before, to] = [toLocal(frame, start), toLocal(frame, add(start, shift))];
      if (Number.isNaN(to.x + to.y)) return;
      for (const axis of AXES)
        if (Math.abs(to[axis] - before[axis]) > 1e-6)
          to[axis] = roundToStep(to[axis], 'move', store.options.snap !== event.shiftKey);
      write(textAt(toWorld(frame, to)));
    },
    tap: () =>
      added ? write(textAt(added)) : store.setStatus('Drag the point to move it. A double click removes it.'),
    cancel: () => level.history.cancel(press),
  });
}

function removePoint(store: InspectorStore, { owner, name, points, fewest }: PointList, index: number): void {
  const { level } = store;
  if (fewest === null || points.length <= fewest) return store.setStatus('It cannot do without this point.');
  const texts = points.map(({ text }) => text).toSpliced(index, 1);
  level.edit('Remove a point', () => level.set(owner, name, texts.join('; ')));
  store.setStatus('Removed the point.');
}

function renderList(store: InspectorStore, list: PointList, layer: Layer): TemplateResult {
  const { projector } = store;
  const places = list.points.map(({ world }) => world);
  const line = [...(list.from ? [list.from] : []), ...places, ...(list.closed ? places.slice(0, 1) : [])];
  const segments = line.slice(1).map((to, i) => {
    const ends = projector.lineOf(line[i], to);
    return ends ? `M${ends[0].x} ${ends[0].y}L${ends[1].x} ${ends[1].y}` : '';
  });
  const handle = (world: Vector, index: number, isNew: boolean): unknown => {
    const at = places.length <= MAX_HANDLES && projector.pointOf(world);
    const onPointerDown = (press: PointerEvent): void => {
      if (press.button) return;
      press.stopPropagation();
      dragPoint(store, list, index, press, isNew ? world : undefined);
    };
    return at
      ? svg`<circle class=${isNew ? 'new-point' : 'point'} cx=${at.x} cy=${at.y} r=${isNew ? 5 : 7}
          @pointerdown=${onPointerDown} @dblclick=${() => isNew || removePoint(store, list, index)}></circle>`
      : null;
  };
  if (layer === 'points') return svg`${places.map((world, i) => handle(world, i, false))}`;
  return svg`
    <path class="route" d=${segments.join('')}></path>
    ${gapsIn(list).map((world, i) => handle(world, i, true))}
  `;
}

/** The points of paths, patrols and tweens, each with a handle to drag, and smaller handles that add points. */
export function renderPoints(store: InspectorStore, lists: readonly PointList[], layer: Layer): TemplateResult {
  return html`<svg class="gizmo" aria-hidden="true">${lists.map((list) => renderList(store, list, layer))}</svg>`;
}
