import { Box3, Matrix3, Matrix4, Vector3 } from 'three';
import { placeFittedModel } from '../../assets/geometry/model-fit.js';
import type { ModelMesh } from '../../assets/geometry/model.js';
import { isFlat } from '../../assets/shapes/shapes.js';
import type { Pose } from '../../math/pose.js';
import { clamp } from '../../math/vector.js';
import { toMatrix } from '../../render/instancing/draw-proxies.js';
import { visitTriangles } from '../../render/picking/pick-triangles.js';
import type { Renderable } from '../../render/renderable.js';

/** Floats for each vertex of a patch: its position and normal in the model's space, u, v and opacity. */
export const PATCH_STRIDE = 9;
/** A patch takes no more triangles of one mesh than this. */
export const MAX_TRIANGLES = 20_000;
/** The cosines of the slopes between which an image fades out, where it would smear. */
const STEEP = { gone: 0.12, whole: 0.4 };

/** The part of one renderable's surface that lies under a decal. */
export interface Patch {
  readonly host: Renderable;
  /** Whole triangles, with no index. */
  readonly vertices: Float32Array;
  /** How far from the decal's centre its axis meets the patch, as a share of its depth. Infinity if it does not. */
  readonly gap: number;
  readonly truncated: boolean;
}

/** A position in the decal's box, from −1 to 1, and then a normal in the model's space. */
type Corner = number[];

const BOX = new Box3(new Vector3(-1, -1, -1), new Vector3(1, 1, 1));
const [toBox, toModel, toWorld] = [new Matrix4(), new Matrix4(), new Matrix4()];
const [normalToWorld, normalToModel] = [new Matrix3(), new Matrix3()];
const [point, normal, faceNormal, up] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
const [region, tested] = [new Box3(), new Box3()];

/** Sutherland–Hodgman: the part of a polygon on the inner side of one face of the box. */
function clipped(polygon: Corner[], axis: number, side: number): Corner[] {
  const kept: Corner[] = [];
  polygon.forEach((a, i) => {
    const b = polygon[(i + 1) % polygon.length];
    const [roomA, roomB] = [1 - side * a[axis], 1 - side * b[axis]];
    if (roomA >= 0) kept.push(a);
    if (roomA >= 0 !== roomB >= 0) kept.push(a.map((value, k) => value + ((b[k] - value) * roomA) / (roomA - roomB)));
  });
  return kept;
}

/** How far from the box's centre its Y axis meets a triangle. */
function gapOf([a, b, c]: Corner[]): number {
  const weights = [b[0] * c[2] - b[2] * c[0], c[0] * a[2] - c[2] * a[0], a[0] * b[2] - a[2] * b[0]];
  const total = weights[0] + weights[1] + weights[2];
  if (!weights.every((weight) => weight / total >= -1e-6)) return Infinity;
  const gap = Math.abs((weights[0] * a[1] + weights[1] * b[1] + weights[2] * c[1]) / total);
  return gap <= 1 ? gap : Infinity;
}

/** The cosine between a normal in the model's space and the decal's up. */
function slopeOf(modelNormal: Vector3): number {
  return point.copy(modelNormal).applyMatrix3(normalToWorld).normalize().dot(up);
}

/** A triangle's corners with the normals that it is drawn with, turned to the side that faces the decal. */
function cornersOf(mesh: ModelMesh, triangle: number): Corner[] {
  const normals = mesh.geometry.attributes.normal as typeof mesh.geometry.attributes.normal | undefined;
  return [0, 1, 2].map((corner) => {
    const index = mesh.indices[3 * triangle + corner];
    point.fromArray(mesh.points, 3 * index).applyMatrix4(toBox);
    if (normals) normal.fromBufferAttribute(normals, index).applyNormalMatrix(normalToModel);
    else normal.copy(faceNormal);
    if (normal.dot(faceNormal) < 0) normal.negate();
    return [point.x, point.y, point.z, normal.x, normal.y, normal.z];
  });
}

/**
 * Cuts out the triangles of `host` that are inside a box and face its top. Only those near the box are visited.
 * @param box - Its scale is half the box's size.
 */
export function project(box: Pose, host: Renderable): Patch | null {
  const { fittedModel } = host.appearance;
  toMatrix(placeFittedModel(fittedModel, host.node.world), toWorld);
  toMatrix(box, toBox);
  if (!toWorld.determinant() || !toBox.determinant()) return null;
  up.setFromMatrixColumn(toBox, 1).normalize();
  toModel.copy(toBox.invert().multiply(toWorld)).invert();
  normalToWorld.getNormalMatrix(toWorld);
  region.copy(BOX).applyMatrix4(toModel);
  const reaches = (bounds: Box3): boolean =>
    region.intersectsBox(bounds) && BOX.intersectsBox(tested.copy(bounds).applyMatrix4(toBox));
  const vertices: number[] = [];
  let [gap, count] = [Infinity, 0];
  for (const mesh of fittedModel.model.meshesIn?.(region) ?? fittedModel.model.meshes) {
    const twoSided = isFlat(fittedModel.shape) || Boolean(mesh.material?.side);
    if (mesh.matrix) normalToModel.getNormalMatrix(mesh.matrix);
    else normalToModel.identity();
    visitTriangles(mesh, reaches, (triangle, index) => {
      if (count > MAX_TRIANGLES || !region.intersectsTriangle(triangle)) return;
      const slope = slopeOf(triangle.getNormal(faceNormal));
      if ((twoSided ? Math.abs(slope) : slope) <= STEEP.gone) return;
      if (slope < 0) faceNormal.negate();
      let polygon = cornersOf(mesh, index);
      gap = Math.min(gap, gapOf(polygon));
      for (let face = 0; face < 6; face++) polygon = clipped(polygon, face >> 1, face & 1 ? 1 : -1);
      if (polygon.length < 3 || ++count > MAX_TRIANGLES) return;
      const written = polygon.map(([x, y, z, ...facing]) => {
        const opacity = clamp((slopeOf(normal.fromArray(facing)) - STEEP.gone) / (STEEP.whole - STEEP.gone), 0, 1);
        return [...point.set(x, y, z).applyMatrix4(toModel).toArray(), ...facing, (x + 1) / 2, (1 - z) / 2, opacity];
      });
      if (slope < 0) written.reverse();
      for (let i = 2; i < written.length; i++) vertices.push(...written[0], ...written[i - 1], ...written[i]);
    });
  }
  return count ? { host, vertices: new Float32Array(vertices), gap, truncated: count > MAX_TRIANGLES } : null;
}
