import { centreOf, sizeOf } from '../../../math/bounds.js';
import { UP, addScaled, scaled, vec3, type Vector } from '../../../math/vector.js';
import { Picking } from '../../../render/picking/picking.js';
import { Pane } from '../../../render/renderer/pane.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import { Planes } from '../../../scene/transform/planes.js';
import type { SceneBackend } from '../../backend/scene-backend.js';
import type { Projector } from '../viewport/projector.js';
import { worldBounds } from './bounds.js';

/** A place to put something. */
export interface Surface {
  readonly point: Vector;
  readonly normal: Vector;
  /** Null where nothing is drawn. */
  readonly element: SceneElement | null;
}

export type ClientPoint = Pick<MouseEvent, 'clientX' | 'clientY'>;

/** Where the floor is sought: under the middle of an element, and just inside each corner. In shares of its size. */
const FOOTPRINT = [
  [0, 0],
  [-0.45, -0.45],
  [-0.45, 0.45],
  [0.45, -0.45],
  [0.45, 0.45],
];
/** How many times as far as the camera's focus a place on an empty plane may be. */
const FARTHEST = 5;

/** What is drawn under the pointer. Over the void it is the stage's first plane, or else a point in the air. */
export function surfaceAt({ stage, runtime }: SceneBackend, projector: Projector, at: ClientPoint): Surface {
  const hit = stage.pick(at.clientX, at.clientY);
  if (hit) return hit;
  const { origin, direction } = projector.rayOf(at);
  const plane = runtime.system(Planes).first;
  const { focus } = projector.pane;
  const crossing = plane.crossing(origin, direction, projector.isOrthographic);
  const isNear = crossing && Math.hypot(crossing.x - origin.x, crossing.z - origin.z) < focus * FARTHEST;
  return { point: isNear ? crossing : addScaled(origin, direction, focus), normal: plane.normal, element: null };
}

/** The metres from an element's underside down to the highest thing that is drawn below its middle, or null. */
export function dropToFloor(backend: SceneBackend, element: SceneElement): number | null {
  const bounds = worldBounds(backend, [element]);
  const [centre, size] = [centreOf(bounds), sizeOf(bounds)];
  const pane = new Pane();
  Object.assign(pane.eye, { near: 0, far: Infinity });
  pane.eye.position.copy(centre);
  pane.eye.rotateX(-Math.PI / 2);
  const heights = FOOTPRINT.flatMap(([x, z]) => {
    const origin = vec3(centre.x + size.x * x, centre.y, centre.z + size.z * z);
    return backend.runtime.system(Picking).pick(pane, { origin, direction: scaled(UP, -1) }, element)?.point.y ?? [];
  });
  return heights.length ? bounds.min.y - Math.max(...heights) : null;
}
