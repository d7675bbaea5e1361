import { BufferAttribute, BufferGeometry, Matrix3, Matrix4 } from 'three';
import { Cache, type Lease } from '../../assets/cache/cache.js';
import type { ModelMesh } from '../../assets/geometry/model.js';
import type { Diagnostic } from '../../core/diagnostics/problems.js';
import { runInWorker } from '../../core/workers/off-thread.js';
import type { Vector } from '../../math/vector.js';
import { fracture, type FractureTask, type Pieces } from './fracture.js';
import job from './fracture.worker.js';
import { byNode } from './model-parts.js';
import { MAX_PIECES, type BreakableShape } from './prop-pieces.js';
import { MAX_TRIANGLES, type PlainMesh, type Shard } from './shard.js';

/** Each cell is cut from the whole model, so the work is triangles times cells. A mesh costs `mesh` triangles more. */
const WORK = { most: 2_000_000, mesh: 100 };

/** The maximum number of cells that these meshes are cut into. */
function maxCells(meshes: readonly ModelMesh[]): number {
  const triangles = meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
  const work = Math.min(triangles, MAX_TRIANGLES.cut) + meshes.length * WORK.mesh;
  return Math.max(1, Math.floor(WORK.most / work));
}

function plainMesh(mesh: ModelMesh, id: number, { x, y, z }: Vector): PlainMesh {
  const matrix = new Matrix4().makeScale(x, y, z);
  const position = new BufferAttribute(mesh.points.slice(), 3).applyMatrix4(matrix);
  const indices = x * y * z < 0 ? mesh.indices.slice().reverse() : mesh.indices;
  const copy = (name: string, size: number): BufferAttribute => {
    const from = mesh.geometry.getAttribute(name) as BufferAttribute | undefined;
    const values = new Float32Array(position.count * size);
    if (from) for (let i = 0; i < values.length; i++) values[i] = from.getComponent(Math.floor(i / size), i % size);
    return new BufferAttribute(values, size);
  };
  const normal = copy('normal', 3);
  if (mesh.geometry.hasAttribute('normal'))
    normal.applyNormalMatrix(new Matrix3().getNormalMatrix(mesh.matrix ? matrix.multiply(mesh.matrix) : matrix));
  else {
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    geometry.setAttribute('position', position).setAttribute('normal', normal).computeVertexNormals();
  }
  const floats = ({ array }: BufferAttribute): Float32Array => array as Float32Array;
  const color =
    mesh.material?.vertexColors && mesh.geometry.hasAttribute('color') ? floats(copy('color', 3)) : undefined;
  return { id, indices, color, position: floats(position), normal: floats(normal), uv: floats(copy('uv', 2)) };
}

/** The pieces of one model at one size. They are cut in a worker, or on the main thread if the prop breaks first. */
export class Fracture {
  /** Indexed by the mesh `id` that the pieces refer to. */
  readonly meshes: readonly ModelMesh[];
  readonly #task: () => FractureTask;
  readonly #count: number;
  readonly #limit: Diagnostic | null = null;
  #pieces: Pieces | null = null;

  constructor({ model, count, seed, placed: { scale } }: BreakableShape) {
    const nodes = 'parts' in model ? model.parts.slice(0, MAX_PIECES) : byNode(model.meshes);
    this.meshes = nodes.flat();
    this.#count = count;
    const cells = 'parts' in model ? null : Math.min(count, maxCells(this.meshes));
    if ('parts' in model && model.parts.length > MAX_PIECES) {
      const text = `the model has ${model.parts.length} parts, and the limit is ${MAX_PIECES}; using the first.`;
      this.#limit = { attribute: 'parts', text };
    } else if (cells !== null && cells < count) {
      const text = `its shape has too many meshes or triangles for that many; using ${cells}. Give it a coarser one, or ready-made parts.`;
      this.#limit = { attribute: 'pieces', text };
    }
    this.#task = () => {
      let id = 0;
      const plain = nodes.map((meshes) => meshes.map((mesh) => plainMesh(mesh, id++, scale)));
      return { nodes: plain, count: cells, seed, most: MAX_PIECES };
    };
  }

  /** Why there are fewer pieces than requested, or null. Exceeding the budget is known only after cutting. */
  get diagnostic(): Diagnostic | null {
    const cells = this.#pieces?.cells ?? this.#count;
    if (this.#limit || cells === this.#count) return this.#limit;
    const text = `its shape is too intricate to cut into that many; using ${cells}. Give it a simpler one, or ready-made parts.`;
    return { attribute: 'pieces', text };
  }

  /** Empty for a shape that has no area. */
  get shards(): readonly Shard[] {
    waiting.delete(this);
    return (this.#pieces ??= fracture(this.#task())).shards;
  }

  /** Cuts in a worker. If that fails, `shards` cuts on the main thread when the prop breaks. */
  async cutAhead(): Promise<void> {
    const pieces = await runInWorker(job, this.#task());
    this.#pieces ??= pieces;
  }
}

const waiting = new Set<Fracture>();
let cutting = false;

/** Cuts one model at a time. This spreads out the copying of meshes, and skips models that are no longer needed. */
async function cutWaiting(): Promise<void> {
  if (cutting) return;
  cutting = true;
  await Promise.resolve();
  for (const next of waiting) {
    waiting.delete(next);
    await next.cutAhead().catch(() => undefined);
  }
  cutting = false;
}

const fractures = new Cache<Fracture>((unused) => waiting.delete(unused));
const ids = new WeakMap<object, number>();
let lastId = 0;

/** Props with the same model, size, count and seed share their pieces. */
export function acquireFracture(shape: BreakableShape): Lease<Fracture> {
  const { model, count, seed } = shape;
  const { x, y, z } = shape.placed.scale;
  if (!ids.has(model)) ids.set(model, ++lastId);
  return fractures.acquire([ids.get(model), x, y, z, 'parts' in model || [count, seed]].join(), () => {
    const made = new Fracture(shape);
    waiting.add(made);
    void cutWaiting();
    return made;
  });
}
