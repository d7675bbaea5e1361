import type { BufferGeometry } from 'three';
import { outline } from '../../assets/shapes/profile.js';
import { isUsableGeometry, profileError, shapeGeometry, SHAPES, type ShapeName } from '../../assets/shapes/shapes.js';
import { color } from '../../core/attributes/color.js';
import { keyword, list, number, point, vector } from '../../core/attributes/parsers.js';
import {
  add,
  dot,
  frozen,
  multiply,
  normalized,
  subtract,
  type PointInput,
  type Vector,
  type VectorInput,
} from '../../math/vector.js';
import { indexIn, indicesIn, read } from './arguments.js';
import { extrudeEdges, extrudeFaces } from './extrude.js';
import { addGeometry } from './from-geometry.js';
import { loopCut } from './loop-cut.js';
import { nearestEdge, nearestFace } from './nearest.js';
import { meanOf, Polygons, type MeshEdge, type MeshFace } from './polygons.js';
import { toGeometry } from './to-geometry.js';

/** The shape attributes of a tag, and the number of sides for a round shape. */
export interface MeshShapeOptions {
  readonly size?: VectorInput;
  readonly profile?: string | readonly PointInput[];
  readonly sides?: number;
}

/** One index, or several. */
export type MeshIndices = number | Iterable<number>;

/** The cosine of 15°. */
const FACING = 0.966;

/**
 * Builds and edits a polygon mesh. Vertices and faces are identified by index. Each call that changes the mesh is one
 * `undo` step. A call with a bad argument throws and changes nothing.
 */
export class MeshBuilder {
  readonly #mesh = new Polygons();

  /** Starts from a built-in shape, centred on the origin. */
  static shape(shape: ShapeName, { size = 1, profile, sides, ...rest }: MeshShapeOptions = {}): MeshBuilder {
    for (const key of Object.keys(rest)) read('an option', keyword('size', 'profile', 'sides'), key);
    const name = read('the shape', keyword(...SHAPES), shape);
    const points = profile === undefined ? null : read('profile', outline(), profile);
    const error = points && profileError(name, points);
    if (error) throw new RangeError(`MeshBuilder: expected a profile with ${error}.`);
    const box = read('size', vector({ fill: true, positive: true }), size);
    const count = sides === undefined ? sides : read('sides', number({ min: 3, max: 1024, whole: true }), sides);
    return MeshBuilder.from(shapeGeometry(name, box, points, count));
  }

  /**
   * Starts from a three.js geometry. Coincident corners become one vertex, and the halves of a quad become one face.
   */
  static from(geometry: BufferGeometry): MeshBuilder {
    if (!isUsableGeometry(geometry))
      throw new TypeError('MeshBuilder: expected a three.js BufferGeometry of triangles with finite positions.');
    const builder = new MeshBuilder();
    addGeometry(builder.#mesh, geometry);
    return builder;
  }

  get vertices(): readonly Vector[] {
    return this.#mesh.vertices;
  }

  get faces(): readonly MeshFace[] {
    return this.#mesh.faces;
  }

  get canUndo(): boolean {
    return this.#mesh.history.done.length > 0;
  }

  get canRedo(): boolean {
    return this.#mesh.history.undone.length > 0;
  }

  /** @returns The new vertex's index. */
  addVertex(position: VectorInput): number {
    return this.edit(() => this.#mesh.putVertex(read('the position', vector(), position)));
  }

  /**
   * Adds a face through three vertices or more, counter-clockwise as seen from outside. It may be concave.
   * @returns The new face's index.
   */
  addFace(
    vertices: readonly number[],
    look: { color?: string | null; uvs?: readonly PointInput[] | null } = {},
  ): number {
    const corners = indicesIn(this.vertices, 'vertex', vertices);
    if (corners.length < 3 || corners.length < vertices.length)
      throw new RangeError('MeshBuilder: a face needs three vertices or more, each once.');
    const uvs = look.uvs ? read('uvs', list(point(), 0, 'a list of points'), look.uvs) : null;
    if (uvs && uvs.length !== corners.length)
      throw new RangeError(`MeshBuilder: the face has ${corners.length} vertices and ${uvs.length} uvs.`);
    return this.edit(() => this.#mesh.putFace({ vertices: corners, color: parseColor(look.color), uvs }));
  }

  /** Later faces move down to fill the gaps; vertices keep their indices. */
  removeFaces(faces: MeshIndices): void {
    const gone = new Set(this.#faces(faces));
    if (gone.size) this.edit(() => this.#mesh.replace(this.faces.filter((_, index) => !gone.has(index))));
  }

  moveVertices(vertices: MeshIndices, offset: VectorInput): void {
    const by = read('the offset', vector(), offset);
    this.#place(indicesIn(this.vertices, 'vertex', vertices), (position) => add(position, by));
  }

  /** Scales faces together about the mean of their vertices. */
  scaleFaces(faces: MeshIndices, factor: VectorInput): void {
    const by = read('the factor', vector({ fill: true }), factor);
    const vertices = [...new Set(this.#faces(faces).flatMap((face) => this.faces[face].vertices))];
    const middle = meanOf(vertices.map((vertex) => this.vertices[vertex]));
    this.#place(vertices, (position) => add(middle, multiply(subtract(position, middle), by)));
  }

  /** Gives faces a CSS colour. Null removes it. */
  paintFaces(faces: MeshIndices, css: string | null): void {
    const color = parseColor(css);
    this.edit(() => this.#faces(faces).forEach((face) => this.#mesh.putFace({ ...this.faces[face], color }, face)));
  }

  /**
   * Extrudes faces, by metres along their normals or by an offset. Adjacent faces move together, and all keep their
   * indices.
   * @returns The new faces around the sides.
   */
  extrudeFaces(faces: MeshIndices, by: VectorInput): number[] {
    const far = number().parse(by) ?? read('the offset', vector(), by);
    return this.edit(() => extrudeFaces(this.#mesh, this.#faces(faces), far));
  }

  /**
   * Extrudes a quad from each edge. Edges that share a vertex stay joined.
   * @returns The far edges, which can be extruded again.
   */
  extrudeEdges(edges: readonly MeshEdge[], offset: VectorInput): MeshEdge[] {
    const by = read('the offset', vector(), offset);
    const checked = edges.map((edge) => this.#edge(edge));
    return this.edit(() => extrudeEdges(this.#mesh, checked, by));
  }

  /**
   * Cuts across an edge, at a fraction of the way from its first vertex, and continues through quads until the cut
   * closes or ends.
   * @returns The new vertices, in order along the cut.
   */
  loopCut(edge: MeshEdge, at = 0.5): number[] {
    if (!(at > 0 && at < 1)) throw new RangeError(`MeshBuilder: the cut is at ${at}; expected between 0 and 1.`);
    return this.edit(() => loopCut(this.#mesh, this.#edge(edge), at));
  }

  /**
   * Reduces the mesh to about `share` of its triangles, in a worker, and renumbers its vertices and faces. It stops
   * early rather than move the surface by more than `error` times the mesh's size. It rejects if the mesh is edited
   * meanwhile.
   */
  async simplify(share = 0.5, error = 0.05): Promise<void> {
    const mesh = this.#mesh;
    const { version } = mesh.history;
    const limits = [
      read('the share', number({ above: 0, max: 1 }), share),
      read('the error', number({ min: 0, max: 1 }), error),
    ] as const;
    if (!mesh.faces.length) return;
    const { faces, vertices } = await (await import('./simplify.js')).simplified(mesh, ...limits);
    if (mesh.history.version !== version) throw new Error('MeshBuilder: the mesh was edited during simplify().');
    if (faces.length) this.edit(() => mesh.replace(faces, vertices));
  }

  /** Groups all of a function's changes into one `undo` step. If the function throws, they are reverted. */
  edit<T>(changes: () => T): T {
    return this.#mesh.history.step(changes);
  }

  /** @returns Whether there was a step to undo. The last 256 are kept. */
  undo(): boolean {
    const { history } = this.#mesh;
    return history.move(history.done, history.undone);
  }

  /** @returns Whether there was a step to redo. */
  redo(): boolean {
    const { history } = this.#mesh;
    return history.move(history.undone, history.done);
  }

  /** The mean of a face's vertices. */
  centreOf(face: number): Vector {
    return frozen(meanOf(this.#mesh.cornersOf(this.faces[indexIn(this.faces, 'face', face)])));
  }

  normalOf(face: number): Vector {
    return frozen(normalized(this.#mesh.areaOf(this.faces[indexIn(this.faces, 'face', face)])));
  }

  /** The faces whose normal is within 15° of a direction. */
  facing(direction: VectorInput): number[] {
    const toward = normalized(read('the direction', vector(), direction));
    return [...this.faces.keys()].filter((face) => dot(this.normalOf(face), toward) > FACING);
  }

  /** The face nearest to a point in the mesh's own space; −1 if there is none. */
  nearestFace(point: VectorInput): number {
    return nearestFace(this.#mesh, read('the point', vector(), point));
  }

  nearestEdge(point: VectorInput): MeshEdge | null {
    return nearestEdge(this.#mesh, read('the point', vector(), point));
  }

  /**
   * The mesh as it is now, for a `<mesh-shape>`'s `geometry`.
   * @param crease - Faces that meet at more degrees than this keep a sharp edge; 0 makes every face flat.
   */
  toGeometry(crease = 40): BufferGeometry {
    return toGeometry(this.#mesh, read('the crease', number({ min: 0, max: 180 }), crease));
  }

  #faces(faces: MeshIndices): number[] {
    return indicesIn(this.faces, 'face', faces);
  }

  #edge(edge: MeshEdge): MeshEdge {
    const ends = indicesIn(this.vertices, 'vertex', edge);
    if (ends.length !== 2) throw new RangeError('MeshBuilder: an edge is two different vertices, like [0, 1].');
    return [ends[0], ends[1]];
  }

  #place(vertices: readonly number[], to: (position: Vector) => Vector): void {
    this.edit(() => vertices.forEach((vertex) => this.#mesh.putVertex(to(this.vertices[vertex]), vertex)));
  }
}

function parseColor(css: string | null = null): string | null {
  return css === null ? null : read('the colour', color(), css);
}
