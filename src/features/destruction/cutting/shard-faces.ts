import { centreOf, emptyBounds, enclose } from '../../../math/bounds.js';
import { clamp, cross, dot, subtract, type Vector } from '../../../math/vector.js';
import type { Faces, PlainMesh, Shard } from '../shard.js';
import { axesOf, type Tile } from './fill.js';
import { hullPointsOf } from './hull-points.js';
import type { Chunk } from './islands.js';
import type { Polygon } from './polygon.js';
import { vertexOf } from './surface.js';

type Outline = Pick<Tile, 'corners'>;

/**
 * Triangulates each convex outline as a fan.
 * @param writerOf - Returns the function that writes the other attributes of one outline's vertices.
 */
function facesOf<T extends Outline>(
  outlines: readonly T[],
  centre: Vector,
  colored: boolean,
  writerOf: (outline: T, faces: Faces) => (point: Vector, vertex: number) => void,
): Faces {
  const count = outlines.reduce((sum, { corners }) => sum + 3 * (corners.length - 2), 0);
  const [position, normal, uv] = [3, 3, 2].map((size) => new Float32Array(count * size));
  const faces = { position, normal, uv, color: colored ? new Float32Array(count * 3) : undefined };
  let vertex = 0;
  for (const outline of outlines) {
    const { corners } = outline;
    const write = writerOf(outline, faces);
    for (let i = 2; i < corners.length; i++) {
      for (const point of [corners[0], corners[i - 1], corners[i]]) {
        position[vertex * 3] = point.x - centre.x;
        position[vertex * 3 + 1] = point.y - centre.y;
        position[vertex * 3 + 2] = point.z - centre.z;
        write(point, vertex++);
      }
    }
  }
  return faces;
}

/** Each vertex's attributes are interpolated from the mesh's original triangle. */
function outerFaces(polygons: readonly Polygon[], mesh: PlainMesh, centre: Vector): Faces {
  return facesOf(polygons, centre, Boolean(mesh.color), ({ start }, faces) => {
    const { [start]: i, [start + 1]: j, [start + 2]: k } = mesh.indices;
    const origin = vertexOf(mesh, i);
    const [first, second] = [subtract(vertexOf(mesh, j), origin), subtract(vertexOf(mesh, k), origin)];
    const normal = cross(first, second);
    const [toU, toV, scale] = [cross(second, normal), cross(normal, first), dot(normal, normal) || 1];
    return (point, vertex) => {
      const offset = subtract(point, origin);
      const u = clamp(dot(offset, toU) / scale, 0, 1);
      const v = clamp(dot(offset, toV) / scale, 0, 1 - u);
      const mix = (from: Float32Array, to: Float32Array, size: number): void => {
        for (let n = 0; n < size; n++)
          to[vertex * size + n] = from[i * size + n] * (1 - u - v) + from[j * size + n] * u + from[k * size + n] * v;
      };
      mix(mesh.normal, faces.normal, 3);
      mix(mesh.uv, faces.uv, 2);
      if (mesh.color && faces.color) mix(mesh.color, faces.color, 3);
    };
  });
}

/** The cut faces. Their texture coordinates are metres in the plane of the cut. */
function innerFaces(tiles: readonly Tile[], centre: Vector): Faces {
  return facesOf(tiles, centre, false, ({ normal }, faces) => {
    const [across, up] = axesOf(normal);
    const facing = [normal.x, normal.y, normal.z];
    return (point, vertex) => {
      faces.normal.set(facing, vertex * 3);
      faces.uv[vertex * 2] = dot(point, across);
      faces.uv[vertex * 2 + 1] = dot(point, up);
    };
  });
}

/** A piece's origin is the centre of its own bounding box, wherever the model's origin was. */
export function shardOf(chunk: Chunk): Shard {
  const points = new Set<Vector>();
  for (const { corners } of [...chunk.outer, ...chunk.inner]) for (const corner of corners) points.add(corner);
  const centre = centreOf([...points].reduce(enclose, emptyBounds()));
  const byMesh = new Map<PlainMesh, Polygon[]>();
  for (const polygon of chunk.outer)
    if (polygon.mesh && !byMesh.get(polygon.mesh)?.push(polygon)) byMesh.set(polygon.mesh, [polygon]);
  const outer = [...byMesh].map(([mesh, own]) => ({ faces: outerFaces(own, mesh, centre), mesh: mesh.id }));
  const inner = chunk.inner.length ? innerFaces(chunk.inner, centre) : null;
  return { centre, outer, inner, points: hullPointsOf([...points], centre) };
}
