import { Color, Float32BufferAttribute, SRGBColorSpace, ShapeUtils, Vector2, type BufferGeometry } from 'three';
import { MeshData } from '../../assets/shapes/mesh-data.js';
import { rgba } from '../../core/attributes/color.js';
import { cos } from '../../math/trig.js';
import { UP, add, dot, length, longestSide, normalized, vec3, type Vector } from '../../math/vector.js';
import type { MeshFace, Polygons } from './polygons.js';

/** Projects a face's corners to 2D along its dominant axis, as seen from outside. */
function flatten(mesh: Polygons, face: MeshFace): Vector2[] {
  const area = mesh.areaOf(face);
  const most = longestSide(area);
  return mesh.cornersOf(face).map(({ x, y, z }) => {
    if (Math.abs(area.y) === most) return new Vector2(x, -z * Math.sign(area.y));
    return new Vector2(Math.abs(area.z) === most ? x * Math.sign(area.z) : -z * Math.sign(area.x), y);
  });
}

/** Triangulates a face, which may be concave. Returns triples of indices into its list of corners. */
export function trianglesOf(mesh: Polygons, face: MeshFace): number[][] {
  return face.vertices.length === 3 ? [[0, 1, 2]] : ShapeUtils.triangulateShape(flatten(mesh, face), []);
}

/** @param crease - Faces that meet at more degrees than this keep a sharp edge. */
export function toGeometry(mesh: Polygons, crease: number): BufferGeometry {
  const areas = mesh.faces.map((face) => mesh.areaOf(face));
  const normals = areas.map((area) => normalized(area));
  const around: number[][] = [];
  mesh.faces.forEach(({ vertices }, index) => vertices.forEach((vertex) => (around[vertex] ??= []).push(index)));
  const minCosine = cos(crease);
  const normalAt = (vertex: number, face: number): Vector => {
    const sum = vec3();
    for (const other of around[vertex])
      if (other === face || dot(normals[other], normals[face]) > minCosine) add(sum, areas[other], sum);
    return length(sum) ? normalized(sum) : UP;
  };

  const data = new MeshData();
  const hasColors = mesh.faces.some(({ color }) => color);
  const colors: number[] = [];
  const linear = new Color();
  mesh.faces.forEach((face, index) => {
    const uvs = face.uvs ?? flatten(mesh, face);
    const corners = face.vertices.map((vertex, i) =>
      data.vertex(mesh.vertices[vertex], normalAt(vertex, index), uvs[i].x, uvs[i].y),
    );
    for (const [a, b, c] of trianglesOf(mesh, face)) data.triangle(corners[a], corners[b], corners[c]);
    if (!hasColors) return;
    const [red, green, blue] = rgba(face.color ?? 'white');
    linear.setRGB(red, green, blue, SRGBColorSpace);
    for (const corner of corners) linear.toArray(colors, corner * 3);
  });
  const geometry = data.toGeometry();
  return hasColors ? geometry.setAttribute('color', new Float32BufferAttribute(colors, 3)) : geometry;
}
