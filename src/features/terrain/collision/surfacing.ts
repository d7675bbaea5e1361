import { resolve } from '../../../core/elements/references.js';
import { cornersOf } from '../../../math/bounds.js';
import { toLocal, toWorld, type Pose } from '../../../math/pose.js';
import { ONE, UP, add, addScaled, scaled, subtract, type Vector } from '../../../math/vector.js';
import type { Body } from '../../../physics/bodies/body.js';
import { boxOf } from '../../../physics/colliders/collider-shape.js';
import { StageCamera } from '../../../render/cameras/stage-camera.js';
import type { Grid } from '../heights/grid.js';

/** Metres left under a body that is brought up. */
const CLEARANCE = 0.01;

/** Whether a point in the grid's space is between the field's base and its surface. Below the base, as in a cellar, it is not. */
function isBuried(grid: Grid, { x, y, z }: Vector): boolean {
  return y < (grid.heightAt(x, z) ?? -Infinity) && y >= Math.min(0, grid.lowest) - CLEARANCE;
}

/** If a body's middle is in the land, stands it on top. Returns how far it has moved, or null. */
export function bringToSurface({ node, handles, middle }: Body, grid: Grid, frame: Pose): Vector | null {
  const { position, rotation } = node.world;
  const onGrid = (point: Vector): Vector => toLocal(frame, toWorld({ position, rotation, scale: ONE }, point));
  // A model's origin is often at its feet, and so a little under the land that it rests on.
  const centre = onGrid(middle);
  if (!handles?.desc.shapes.length || !isBuried(grid, centre)) return null;
  const surface = grid.heightAt(centre.x, centre.z) as number;
  const rise = handles.desc.shapes
    .map(boxOf)
    .flatMap((box) => cornersOf({ min: scaled(box.size, -0.5), max: scaled(box.size, 0.5) }, { ...box, scale: ONE }))
    .map(onGrid)
    .reduce((most, { x, y, z }) => Math.max(most, Math.max(surface, grid.heightAt(x, z) ?? surface) - y), 0);
  const raised = toWorld(frame, addScaled(toLocal(frame, position), UP, rise + CLEARANCE));
  const shift = subtract(raised, position);
  node.setWorld(raised, rotation, 'placed');
  return shift;
}

/**
 * A follow camera takes its offset from where it and its target start. If both were written as if the land were flat,
 * it rises with its target.
 */
export function raiseCameras(stage: Element, shifts: ReadonlyMap<Element, Vector>, grid: Grid, frame: Pose): void {
  for (const camera of stage.querySelectorAll('stage-camera')) {
    if (!(camera instanceof StageCamera) || !camera.elementRecord.active || !camera.follows) continue;
    const { target, sceneNode, elementRecord } = camera;
    const { position, rotation } = sceneNode.world;
    if (!elementRecord.properties.isGiven('position') || !isBuried(grid, toLocal(frame, position))) continue;
    const subject = typeof target === 'string' && !resolve(camera, target) ? null : camera.subject;
    const shift = subject && !subject.contains(camera) && shifts.get(subject);
    if (shift) sceneNode.setWorld(add(position, shift), rotation, 'placed');
  }
}
