import { placeFittedModel, type FittedModel } from '../../assets/geometry/model-fit.js';
import type { Model } from '../../assets/geometry/model.js';
import { isFlat } from '../../assets/shapes/shapes.js';
import { centreOf, sizeOf } from '../../math/bounds.js';
import { toWorld, type Pose } from '../../math/pose.js';
import type { Rotation } from '../../math/rotation.js';
import { absolute, length, multiply, vec3, type Vector } from '../../math/vector.js';
import type { Field } from '../rapier/level/field.js';
import { FLAT_THICKNESS, MIN_SIDE } from '../rapier/workarounds/size-limits.js';

export const COLLIDER_KINDS = ['auto', 'box', 'hull', 'mesh', 'convex-parts'] as const;
export type ColliderKind = (typeof COLLIDER_KINDS)[number];

/** One collider, in its body's frame, in metres. */
export interface ColliderShape {
  readonly type: 'box' | 'ball' | 'capsule' | 'cylinder' | 'cone' | 'hull' | 'mesh' | 'convex-parts';
  readonly position: Vector;
  readonly rotation: Rotation;
  /** For a primitive, the size of its bounding box. For a model, the scale of its points. */
  readonly size: Vector;
  /** The source of a hull, a mesh or convex parts. */
  readonly model: Model | null;
  /** True for a mesh that the page asked for by name. Bodies may then stay inside it, even where it is closed. */
  readonly hollow?: boolean;
  /** Present for a mesh that is a height field. */
  readonly field?: Field;
}

const same = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-6 * Math.max(a, b);

/** The Rapier primitive that exactly matches a built-in shape, if there is one. */
function exactType({ shape }: FittedModel, size: Vector): ColliderShape['type'] | null {
  const round = same(size.x, size.z);
  if (shape === 'box' || shape === 'plane') return 'box';
  if (shape === 'sphere') return round && same(size.x, size.y) ? 'ball' : null;
  if (shape === 'disc') return round ? 'cylinder' : 'box';
  return round && (shape === 'cylinder' || shape === 'cone') ? shape : null;
}

function isTrueCapsule({ shape, stretch }: FittedModel, size: Vector): boolean {
  return (
    shape === 'capsule' && same(size.x, size.z) && size.y >= size.x && same(size.y / size.x, stretch.y / stretch.x)
  );
}

/** The bounding box of a model at the pose `placed`. */
export function boxAround({ bounds }: Model, placed: Pose): ColliderShape {
  const { x, y, z } = absolute(multiply(sizeOf(bounds), placed.scale));
  const side = (metres: number): number => Math.max(metres || FLAT_THICKNESS, MIN_SIDE);
  const size = vec3(side(x), side(y), side(z));
  return { type: 'box', position: toWorld(placed, centreOf(bounds)), rotation: placed.rotation, size, model: null };
}

/** The place and size of a box that holds a collider. */
export function boxOf(shape: ColliderShape): ColliderShape {
  return shape.model ? boxAround(shape.model, { ...shape, scale: shape.size }) : shape;
}

/**
 * Chooses the collider for a shape or a model.
 * @param frame - The element's pose in the body's frame, including the body's scale.
 * @param allowMesh - Whether `auto` may choose a triangle mesh, which has no interior and therefore no mass.
 */
export function colliderShapeOf(
  fittedModel: FittedModel,
  frame: Pose,
  kind: ColliderKind,
  allowMesh: boolean,
): ColliderShape {
  const { model, shape } = fittedModel;
  const placed = placeFittedModel(fittedModel, frame);
  const box = boxAround(model, placed);
  const { x, y, z } = placed.scale;
  if (kind === 'box' || !(x * y * z)) return box;
  const exact = isTrueCapsule(fittedModel, box.size) ? 'capsule' : exactType(fittedModel, box.size);
  if (exact && (kind !== 'mesh' || isFlat(shape))) return { ...box, type: exact };
  const concave = shape === null || shape === 'torus' || shape === 'lathe' || shape === 'extrude';
  const type = kind === 'auto' ? (concave && allowMesh ? 'mesh' : 'hull') : kind;
  return {
    type,
    position: placed.position,
    rotation: placed.rotation,
    size: placed.scale,
    model,
    hollow: kind === 'mesh',
  };
}

/** The radius of a bounding sphere around the shape's position, in metres. */
export function reachOf({ size, model }: ColliderShape): number {
  return model
    ? length(multiply(centreOf(model.bounds), size)) + length(multiply(sizeOf(model.bounds), size)) / 2
    : length(size) / 2;
}
