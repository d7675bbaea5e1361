import { Mesh, Vector3, type BufferGeometry, type Material, type Matrix4, type Object3D } from 'three';
import { boundsOf, emptyBounds, type Bounds } from '../../math/bounds.js';

/** One mesh of a model: a geometry, a material and a transform. */
export class ModelMesh {
  readonly geometry: BufferGeometry;
  /** Null if the element's attributes define the whole material. */
  readonly material: Material | null;
  /** From the geometry's space to the model's; null where they are the same. */
  readonly matrix: Matrix4 | null;
  /** Its vertices in the model's space, skinned and morphed as they are drawn with no clip playing. */
  readonly points: Float32Array;
  /** Its node in the file's scene, which has the names and extras. */
  readonly object: Object3D;
  #indices: Uint32Array | null = null;

  constructor(mesh: Mesh, material: Material | null, matrix: Matrix4 | null) {
    this.object = mesh;
    this.geometry = mesh.geometry;
    this.material = material;
    this.matrix = matrix;
    this.points = new Float32Array(mesh.geometry.getAttribute('position').count * 3);
    const vertex = new Vector3();
    for (let i = 0; i < this.points.length; i += 3) {
      mesh.getVertexPosition(i / 3, vertex);
      (matrix ? vertex.applyMatrix4(matrix) : vertex).toArray(this.points, i);
    }
  }

  static of(geometry: BufferGeometry, material: Material | null = null): ModelMesh {
    return new ModelMesh(new Mesh(geometry), material, null);
  }

  get mirrored(): boolean {
    return this.matrix !== null && this.matrix.determinant() < 0;
  }

  /** Triangle indices into `points`, counter-clockwise from outside even if the mesh is mirrored or not indexed. */
  get indices(): Uint32Array {
    if (this.#indices) return this.#indices;
    const { index } = this.geometry;
    const count = index?.count ?? this.points.length / 3;
    const indices = Uint32Array.from({ length: count - (count % 3) }, (_, i) => index?.getX(i) ?? i);
    return (this.#indices = this.mirrored ? indices.reverse() : indices);
  }
}

/** Something to draw, collide with and break: a built-in shape, a page's geometry or a glTF scene. */
export class Model {
  readonly meshes: readonly ModelMesh[];
  readonly bounds: Bounds;
  /** Clones the scene for each user of a model that cannot be instanced, such as one with skins, morphs or lines. */
  readonly copyScene: (() => Object3D) | null;

  constructor(meshes: readonly ModelMesh[], copyScene: (() => Object3D) | null = null) {
    this.meshes = meshes;
    this.copyScene = copyScene;
    this.bounds = meshes.reduce((bounds, { points }) => boundsOf(points, bounds), emptyBounds());
  }

  /** Only terrain has this: its triangles in and near a box of its own space. Its `meshes` are costly, and built on first use. */
  meshesIn?(box: Bounds): readonly ModelMesh[];

  dispose(): void {
    for (const { geometry, material } of this.meshes) {
      geometry.dispose();
      material?.dispose();
    }
  }
}
