import { cornersOf } from '../../../math/bounds.js';
import { toLocal, toWorld, type Pose } from '../../../math/pose.js';
import { ONE, UP, addScaled, scaled, vec3 } from '../../../math/vector.js';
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
  const corners = (handles?.desc.shapes ?? [])
    .flatMap((shape) => {
      const box = shape.model ? boxAround(shape.model, { ...shape, scale: shape.size }) : shape;
      const bounds = { min: scaled(box.size, -0.5), max: scaled(box.size, 0.5) };
      return cornersOf(bounds, { position: box.position, rotation: box.rotation, scale: ONE });
    })
    .map((corner) => toLocal(frame, toWorld({ position, rotation, scale: ONE }, corner)));
  // A model's origin is often at its feet, and so a little under the land that it rests on.
  const centre = corners.reduce((sum, corner) => addScaled(sum, corner, 1 / corners.length), vec3());
  const surface = corners.length ? grid.heightAt(centre.x, centre.z) : null;
  if (surface === null || centre.y >= surface || centre.y < Math.min(0, grid.lowest) - CLEARANCE) return;
  const rise = corners.reduce(
    (most, { x, y, z }) => Math.max(most, Math.max(surface, grid.heightAt(x, z) ?? surface) - y),
    0,
  );
  node.setWorld(toWorld(frame, addScaled(toLocal(frame, position), UP, rise + CLEARANCE)), rotation, 'placed');
}
