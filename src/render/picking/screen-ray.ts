import { PerspectiveCamera, Vector3 } from 'three';
import type { Ray } from '../../input/devices/pointer-input.js';
import { frozen, frozenPoint, type Point } from '../../math/vector.js';
import { covers, type Pane } from '../renderer/pane.js';
import { placementOf } from '../renderer/placement.js';
import type { View } from '../renderer/view.js';

/** Converts client coordinates to fractions of the stage from its top left corner, undoing any CSS transform. */
export function normalizedPointOf({ holder }: View, clientX: number, clientY: number): Point | null {
  if (!holder) return null;
  const { origin, across, down } = placementOf(holder);
  const [x, y] = [clientX - origin.x, clientY - origin.y];
  const area = across.x * down.y - across.y * down.x;
  return area ? frozenPoint((x * down.y - y * down.x) / area, (across.x * y - across.y * x) / area) : null;
}

/** The centre of the first-person pane, or else of the first pane, in fractions of the stage. */
export function lineOfSight({ panes }: View): Point {
  const { x, y, width, height } = (panes.find(({ firstPersonBody }) => firstPersonBody) ?? panes[0]).viewport;
  return frozenPoint(x + width / 2, y + height / 2);
}

/** The frontmost pane at a point, given in fractions of the stage. */
export function paneAt({ panes }: View, { x, y }: Point): Pane | undefined {
  return panes.findLast(({ viewport }) => covers(viewport, x, y));
}

/** The ray from a pane's camera through a point, given in fractions of the stage. The point may be outside the pane. */
export function rayThrough({ eye, viewport }: Pane, point: Point): Ray {
  const x = ((point.x - viewport.x) / viewport.width) * 2 - 1;
  const y = 1 - ((point.y - viewport.y) / viewport.height) * 2;
  const near = new Vector3(x, y, -1).applyMatrix4(eye.projectionMatrixInverse);
  const [origin, direction] =
    eye instanceof PerspectiveCamera ? [new Vector3(), near] : [near.setZ(0), new Vector3(0, 0, -1)];
  return Object.freeze({
    origin: frozen(origin.applyMatrix4(eye.matrixWorld)),
    direction: frozen(direction.transformDirection(eye.matrixWorld)),
  });
}
