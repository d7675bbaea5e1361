import { Vector3 } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import { frozenPoint, type Point, type Vector } from '../../math/vector.js';
import type { Pane } from './pane.js';
import { View } from './view.js';

const point = new Vector3();

/** A stage's view, with its size and its cameras up to date. */
export function currentView(runtime: Runtime): View | undefined {
  const view = runtime.existing(View);
  view?.measure();
  runtime.commit();
  runtime.sync();
  return view;
}

/** Where a point in the world is drawn in a pane, in CSS pixels from the stage's top left corner. */
export function pixelOf(view: View, { eye, viewport }: Pane, world: Vector): Point {
  const { x, y } = point.copy(world).project(eye);
  return frozenPoint(
    (viewport.x + ((x + 1) / 2) * viewport.width) * view.width,
    (viewport.y + ((1 - y) / 2) * viewport.height) * view.height,
  );
}
