import type { Collider, ColliderDesc, Compound, ConvexPolyhedron, World } from '@dimforge/rapier3d-compat';
import type { Model } from '../../../assets/geometry/model.js';
import { boundsOf } from '../../../math/bounds.js';
import { NO_ROTATION, combine, inverse, rotate } from '../../../math/rotation.js';
import { AXES, ZERO, absolute, add, cross, divide, length, scaled, subtract, vec3 } from '../../../math/vector.js';
import type { Vector } from '../../../math/vector.js';
import { boundingBoxOf } from '../collider-builder.js';
import type { ColliderShape } from '../../colliders/collider-shape.js';
import type { Box } from './box-grid.js';
import { extentsOf, type Convex, type ConvexShape, type Placement } from './convex.js';
import type { TriangleIndex } from './field.js';
import { TriangleTree } from './triangle-tree.js';

/** What a body's colliders share. */
export interface Role {
  readonly kind: 'dynamic' | 'fixed' | 'kinematic';
  readonly groups: number;
  /** Sets everything of a collider except its shape and pose. */
  readonly configure: (desc: ColliderDesc) => ColliderDesc;
}

/** A solid collider, as the level knows it. It never changes, so snapshots share it. */
export interface Member extends Role {
  readonly handle: number;
  readonly body: number;
  readonly source: ColliderShape;
  /** The collider itself if it is convex, and otherwise a convex shape around it. In the body's frame. */
  readonly outline: Convex;
  /** Its convex parts, in the body's frame. A mesh has none. */
  readonly parts: readonly Convex[];
  /** For a dynamic compound, the colliders that repeat its parts, so that the contacts of each can be filtered. */
  readonly copies?: readonly number[];
  /** For such a copy, the handle of the compound. */
  readonly whole?: number;
}

/** A fixed or kinematic member where it stands. Its box is the bounds in the world. */
export interface Solid extends Member, Box {
  /** The pose of its body. */
  readonly frame: Placement;
  /** The most metres that any of its points moves in the next step. */
  readonly travel: number;
  readonly pieces: readonly Piece[];
}

/** A convex part of the level, with the handle of its collider. */
export interface Piece extends Convex {
  readonly handle: number;
  readonly kind: Role['kind'];
  /** True if its collider has other pieces too. */
  readonly partial: boolean;
}

/** One triangle of a mesh. */
export interface Triangle {
  readonly index: number;
  /** In the mesh's frame. */
  readonly corners: readonly Vector[];
}

/** A triangle whose height is less than this fraction of its sides is a line. */
const SLIVER = 1e-6;

export const isSolid = (member: Member | undefined): member is Solid => !!member && member.kind !== 'dynamic';
export const isMesh = ({ source }: Member): boolean => source.type === 'mesh';

/** Moves a placement from a frame into the world. */
export function within(frame: Placement, { position, rotation }: Placement): Placement {
  return {
    position: add(frame.position, rotate(position, frame.rotation)),
    rotation: combine(frame.rotation, rotation),
  };
}

/** A member's outline, where Rapier has its body now. */
export function outlineOf(world: World, { body, outline }: Member): Convex {
  const rigid = world.getRigidBody(body);
  return { shape: outline.shape, ...within({ position: rigid.translation(), rotation: rigid.rotation() }, outline) };
}

/** A hull around the mean of its corners, since it is shrunk toward its origin. */
function hullOf(corners: ArrayLike<number>, source: Placement): Convex {
  const sums = [0, 0, 0];
  for (let i = 0; i < corners.length; i++) sums[i % 3] += (3 * corners[i]) / corners.length;
  const points = Array.from(corners, (value, i) => value - sums[i % 3]);
  const { min, max } = boundsOf(points);
  const half = vec3(Math.max(max.x, -min.x), Math.max(max.y, -min.y), Math.max(max.z, -min.z));
  const position = add(source.position, rotate(vec3(...sums), source.rotation));
  return { shape: { type: 'hull', half, radius: 0, points }, position, rotation: source.rotation };
}

function primitiveOf({ type, size, position, rotation }: ColliderShape): Convex {
  const radius = type === 'ball' || type === 'capsule' ? size.x / 2 : 0;
  const half = !radius ? scaled(size, 0.5) : type === 'ball' ? ZERO : vec3(0, Math.max(0, size.y / 2 - radius), 0);
  const shape = { type: type === 'cylinder' || type === 'cone' ? type : 'box', half, radius, points: [] } as const;
  return { shape, position, rotation };
}

/** The parts of a compound that was just created. */
export const hullsIn = ({ shape }: Collider): ConvexPolyhedron[] => (shape as Compound).shapes as ConvexPolyhedron[];

/** Call right after `collider` was created from `source`. */
export function memberOf(collider: Collider, body: number, source: ColliderShape, role: Role): Member {
  const member = { ...role, handle: collider.handle, body, source };
  if (source.type === 'mesh') return { ...member, outline: primitiveOf(boundingBoxOf(source)), parts: [] };
  if (source.type !== 'convex-parts') {
    const outline = source.type === 'hull' ? hullOf(collider.vertices(), source) : primitiveOf(source);
    return { ...member, outline, parts: [outline] };
  }
  const hulls = hullsIn(collider).map(({ vertices }) => [...vertices]);
  return { ...member, outline: hullOf(hulls.flat(), source), parts: hulls.map((hull) => hullOf(hull, source)) };
}

export function solidOf(member: Member, frame: Placement, travel: number): Solid {
  const { handle, kind, outline, parts } = member;
  const { position, rotation } = within(frame, outline);
  const pieces = parts.map((part) => pieceOf(handle, kind, part.shape, within(frame, part), parts.length > 1));
  return { ...member, frame, travel, pieces, position, extents: extentsOf(outline.shape, rotation, travel) };
}

function pieceOf(handle: number, kind: Role['kind'], shape: ConvexShape, place: Placement, partial = false): Piece {
  return { shape, position: place.position, rotation: place.rotation, handle, kind, partial };
}

/** False if `solid` is a box and `other` is clear of all its edges, as a wall is that stands on a wide floor. */
export function mayCoverEdge(other: Solid, { source, pieces }: Solid, margin: number): boolean {
  if (source.type !== 'box') return true;
  const [{ shape, position, rotation }] = pieces;
  const undo = inverse(rotation);
  const centre = absolute(rotate(subtract(other.position, position), undo));
  const reach = extentsOf({ ...shape, half: other.extents }, undo, margin);
  return AXES.filter((axis) => centre[axis] + reach[axis] >= shape.half[axis]).length > 1;
}

export const treeOf = ({ source }: Solid): TriangleIndex => source.field ?? TriangleTree.of(source.model as Model);

/** Finds the triangles of a mesh that may be within `margin` of a convex shape, and its centre in the model's space. */
export function searchMesh(mesh: Solid, convex: Convex, margin: number): { indices: number[]; centre: Vector } {
  const { position, rotation } = within(mesh.frame, mesh.source);
  const [undo, { size }, tree] = [inverse(rotation), mesh.source, treeOf(mesh)];
  const toModel = (v: Vector): Vector => divide(rotate(v, undo), size);
  const extents = absolute(divide(extentsOf(convex.shape, combine(undo, convex.rotation), margin), size));
  const centre = toModel(subtract(convex.position, position));
  return { indices: tree.sweep(centre, extents, toModel(convex.sweep ?? ZERO)), centre };
}

/** Those with no area are left out. */
export function trianglesAt(mesh: Solid, indices: readonly number[]): Triangle[] {
  const tree = treeOf(mesh);
  return indices
    .map((index) => ({ index, corners: tree.cornersOf(index, mesh.source.size) }))
    .filter(({ corners: [a, b, c] }) => {
      const [u, v] = [subtract(b, a), subtract(c, a)];
      return length(cross(u, v)) > SLIVER * length(u) * length(v);
    });
}

export const trianglesNear = (mesh: Solid, convex: Convex, margin: number): Triangle[] =>
  trianglesAt(mesh, searchMesh(mesh, convex, margin).indices);

/** A triangle of a mesh as a piece, around its first corner. */
export function pieceOfTriangle(handle: number, { kind, frame, source }: Solid, { corners }: Triangle): Piece {
  const { position, rotation } = within(frame, source);
  const [a, b, c] = corners.map((corner) => rotate(corner, rotation));
  const points = [0, 0, 0, b.x - a.x, b.y - a.y, b.z - a.z, c.x - a.x, c.y - a.y, c.z - a.z];
  const place = { position: add(position, a), rotation: NO_ROTATION };
  return pieceOf(handle, kind, { type: 'hull', half: ZERO, radius: 0, points }, place);
}
