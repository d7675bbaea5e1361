import { cornersOf } from '../../../math/bounds.js';
import { toLocal, toWorld, type Pose } from '../../../math/pose.js';
import { ONE, scaled, vec3 } from '../../../math/vector.js';
import type { Body } from '../../../physics/bodies/body.js';
import { boxAround } from '../../../physics/colliders/collider-shape.js';
import type { Grid } from '../heights/grid.js';

/** Metres that a body is left above the land. */
const CLEARANCE = 0.01;

/**
 * Stands a body or a character on the land, if its centre is between the land's surface and its base. One that is below
 * the base may be in a cellar, and is left there.
 */
export function bringToSurface({ node, handles }: Body, grid: Grid, frame: Pose): void {
  const { position, rotation } = node.world;
  const centre = toLocal(frame, position);
  const surface = grid.heightAt(centre.x, centre.z);
  if (surface === null || centre.y >= surface || centre.y < Math.min(0, grid.lowest)) return;
  const corners = (handles?.desc.shapes ?? []).flatMap((shape) => {
    const box = shape.model ? boxAround(shape.model, { ...shape, scale: shape.size }) : shape;
    const bounds = { min: scaled(box.size, -0.5), max: scaled(box.size, 0.5) };
    return cornersOf(bounds, { position: box.position, rotation: box.rotation, scale: ONE });
  });
  const rise = corners.reduce((most, corner) => {
    const { x, y, z } = toLocal(frame, toWorld({ position, rotation, scale: ONE }, corner));
    return Math.max(most, Math.max(surface, grid.heightAt(x, z) ?? surface) - y);
  }, surface - centre.y);
  node.setWorld(toWorld(frame, vec3(centre.x, centre.y + rise + CLEARANCE, centre.z)), rotation, 'placed');
}
