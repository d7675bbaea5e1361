import type { Collider, ColliderDesc, RigidBody, World } from '@dimforge/rapier3d-compat';
import { NO_ROTATION } from '../../math/rotation.js';
import { copy, vec3, type Vector } from '../../math/vector.js';
import { bake } from '../colliders/bake.js';
import { boxAround, type ColliderShape } from '../colliders/collider-shape.js';
import type { Rapier } from './engine.js';
import { describeHulls } from './hulls/model-hulls.js';
import { hasVolume, tryCreateCollider } from './workarounds/degenerate-hulls.js';
import { rimRadiusOf } from './workarounds/touching-normals.js';
import { setMeshMass } from './workarounds/mesh-mass.js';

/** Describes a shape without its pose. May return null for a flat model. */
export function describeShape(
  rapier: Rapier,
  { type, size, model }: ColliderShape,
  dynamic = false,
): ColliderDesc | null {
  const { ColliderDesc: Desc, TriMeshFlags: Flags } = rapier;
  const [x, y, z] = [size.x / 2, size.y / 2, size.z / 2];
  if (type === 'ball') return Desc.ball(x);
  if (type === 'capsule') return y > x ? Desc.capsule(y - x, x) : Desc.ball(x);
  const rim = rimRadiusOf(x, y);
  if (type === 'cylinder') return dynamic ? Desc.roundCylinder(y - rim, x - rim, rim) : Desc.cylinder(y, x);
  if (type === 'cone') return dynamic ? Desc.roundCone(y - rim, x - rim, rim) : Desc.cone(y, x);
  if (!model) return Desc.cuboid(x, y, z);
  if (type === 'hull' || type === 'convex-parts') return describeHulls(rapier, model, type, size);
  return Desc.trimesh(...bake(model.meshes, size), Flags.MERGE_DUPLICATE_VERTICES | Flags.DELETE_DEGENERATE_TRIANGLES);
}

/** The box around a shape that comes from a model. A primitive is returned as it is. */
export function boundingBoxOf(shape: ColliderShape): ColliderShape {
  const { model, position, rotation, size } = shape;
  return model ? boxAround(model, { position: copy(position), rotation: { ...rotation }, scale: copy(size) }) : shape;
}

const volumeOf = ({ x, y, z }: Vector): number => x * y * z;

/**
 * Adds one collider to a body. A model with no volume gets a box instead, and `onFlat` is called.
 * @param configure - Sets everything except the shape and its pose.
 */
export function createCollider(
  rapier: Rapier,
  world: World,
  body: RigidBody,
  shape: ColliderShape,
  configure: (desc: ColliderDesc) => ColliderDesc,
  onFlat?: () => void,
): Collider {
  const create = (of: ColliderShape): Collider | null => {
    const desc = describeShape(rapier, of, body.isDynamic());
    const { x, y, z } = of.position;
    return desc && world.createCollider(configure(desc.setTranslation(x, y, z).setRotation(of.rotation)), body);
  };
  if (!shape.model) return create(shape) as Collider;
  const box = boundingBoxOf(shape);
  const collider = tryCreateCollider(() => create(shape));
  if (collider && (shape.type === 'mesh' || hasVolume(collider, volumeOf(box.size)))) return collider;
  if (collider) world.removeCollider(collider, false);
  onFlat?.();
  return create(box) as Collider;
}

/** Distributes a mass among colliders by volume. A mesh has no interior, so its bounding box is used. */
export function shareMass(mass: number, colliders: readonly Collider[], shapes: readonly ColliderShape[]): void {
  const boxes = shapes.map((shape) =>
    shape.type === 'mesh' ? boundingBoxOf({ ...shape, position: vec3(), rotation: NO_ROTATION }) : null,
  );
  const volumes = colliders.map((collider, i) => (boxes[i] ? volumeOf(boxes[i].size) : collider.volume()));
  const total = volumes.reduce((sum, volume) => sum + volume, 0);
  colliders.forEach((collider, i) => {
    const share = (mass * volumes[i]) / total;
    const box = boxes[i];
    if (box) setMeshMass(collider, share, box);
    else collider.setMass(share);
  });
}
