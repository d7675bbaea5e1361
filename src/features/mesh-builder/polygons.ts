import { add, cross, frozen, scaled, subtract, vec3, type Point, type Vector } from '../../math/vector.js';
import { History } from './history.js';

/** One face of a `MeshBuilder`. */
export interface MeshFace {
  /** Its corners, counter-clockwise as seen from outside. */
  readonly vertices: readonly number[];
  readonly color: string | null;
  /** Texture coordinates for each corner. Without them the texture repeats every metre. */
  readonly uvs: readonly Point[] | null;
}

/** The two vertices at the ends of an edge. */
export type MeshEdge = readonly [number, number];

/** No mesh has this many vertices, so two indices can be packed into one number. */
const MAX_VERTICES = 0x4000000;

/** The key of a directed edge. */
export const edgeKey = (from: number, to: number): number => from * MAX_VERTICES + to;

export function edgesAround({ vertices }: MeshFace): MeshEdge[] {
  return vertices.map((from, i) => [from, vertices[(i + 1) % vertices.length]]);
}

export function meanOf(points: readonly Vector[]): Vector {
  return scaled(
    points.reduce((sum, point) => add(sum, point), vec3()),
    1 / points.length,
  );
}

function frozenFace({ vertices, color, uvs }: MeshFace): MeshFace {
  return Object.freeze({ vertices: Object.freeze(vertices), color, uvs: uvs && Object.freeze(uvs) });
}

/** Vertices and faces. Every change to them can be undone. */
export class Polygons {
  readonly history = new History();
  readonly #lists: { vertices: Vector[]; faces: MeshFace[] } = { vertices: [], faces: [] };

  get vertices(): readonly Vector[] {
    return this.#lists.vertices;
  }

  get faces(): readonly MeshFace[] {
    return this.#lists.faces;
  }

  /** Replaces the vertex at `index`, or appends one. Returns the index. */
  putVertex(position: Vector, index = this.vertices.length): number {
    this.history.put(this.#lists.vertices, index, frozen(position));
    return index;
  }

  putFace(face: MeshFace, index = this.faces.length): number {
    this.history.put(this.#lists.faces, index, frozenFace(face));
    return index;
  }

  replace(faces: readonly MeshFace[], vertices = this.vertices): void {
    this.history.put(this.#lists, 'faces', faces.map(frozenFace));
    this.history.put(this.#lists, 'vertices', [...vertices]);
  }

  cornersOf({ vertices }: MeshFace): Vector[] {
    return vertices.map((vertex) => this.vertices[vertex]);
  }

  /** The area vector: it points along the face's normal, and its length is twice the face's area. */
  areaOf(face: MeshFace): Vector {
    const [first, ...rest] = this.cornersOf(face);
    const spokes = rest.map((corner) => subtract(corner, first));
    return spokes.slice(1).reduce((sum, spoke, i) => add(sum, cross(spokes[i], spoke)), vec3());
  }

  /** The face of each directed edge, by `edgeKey`. The neighbouring face has the reverse edge. */
  facesByEdge(): Map<number, number> {
    const faces = new Map<number, number>();
    this.faces.forEach((face, index) => {
      for (const edge of edgesAround(face)) faces.set(edgeKey(...edge), index);
    });
    return faces;
  }
}
