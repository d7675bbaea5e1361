import { BufferAttribute, BufferGeometry, type Material, type Texture } from 'three';
import type { Model } from '../../assets/geometry/model.js';
import reduce from '../../assets/geometry/simplify.worker.js';
import { runInWorker } from '../../core/workers/off-thread.js';

/** Each generated level aims for this fraction of the previous level's triangles. */
const TRIANGLE_RATIO = 1 / 3;
/** The allowed error, as a fraction of the mesh's size: for the first level, its growth per level, and its maximum. */
const ERROR = { first: 0.01, growth: 2.5, most: 0.2 };
/** A mesh that would keep more than this fraction of its triangles is not worth another batch. */
const MAX_KEPT_RATIO = 0.9;

/** A vertex attribute, how many of its components to read, and their weight in the error metric. */
type WeightedAttribute = readonly [name: string, size: number, weight: number];

const NORMAL: WeightedAttribute = ['normal', 3, 0.1];

function hasImages(material: Material | null): boolean {
  return Object.values(material ?? {}).some((value) => (value as Partial<Texture> | null)?.isTexture);
}

/** Interleaves attributes as floats, whatever their storage. A missing attribute reads as zeros. */
function unpacked(geometry: BufferGeometry, traits: readonly WeightedAttribute[]): Float32Array {
  const { count } = geometry.getAttribute('position');
  const columns = traits.flatMap(([name, size]) =>
    Array.from({ length: size }, (_, part) => ({ from: geometry.attributes[name], part })),
  );
  const values = new Float32Array(count * columns.length);
  columns.forEach(({ from, part }, column) => {
    if (from) for (let i = 0; i < count; i++) values[i * columns.length + column] = from.getComponent(i, part);
  });
  return values;
}

/** Keeps the vertices and replaces only the index, so skins and morphs still apply and only the index is uploaded. */
async function simplifyGeometry(full: BufferGeometry, depth: number, textured: boolean): Promise<BufferGeometry> {
  const seams: WeightedAttribute[] = [];
  if (textured) seams.push(['uv', 2, 1]);
  if (full.hasAttribute('color')) seams.push(['color', 3, 1]);
  const traits = [NORMAL, ...seams];
  const all = new Uint32Array(full.index?.array ?? Array(full.getAttribute('position').count).keys());
  let [share, error] = [TRIANGLE_RATIO, ERROR.first];
  for (let i = 0; i < depth; i++) [share, error] = [share * TRIANGLE_RATIO, error * ERROR.growth];
  const kept = await runInWorker(reduce, {
    positions: unpacked(full, [['position', 3, 0]]),
    indices: all.subarray(0, all.length - (all.length % 3)),
    traits: unpacked(full, traits),
    weights: traits.flatMap(([, size, weight]) => Array<number>(size).fill(weight)),
    seamsFrom: NORMAL[1],
    share,
    error: Math.min(error, ERROR.most),
  });
  if (!kept.length || kept.length > all.length * MAX_KEPT_RATIO) return full;
  const { attributes, morphAttributes, morphTargetsRelative } = full;
  const coarse = Object.assign(new BufferGeometry(), { attributes, morphAttributes, morphTargetsRelative });
  // The two geometries share GPU buffers, so they must be disposed together.
  full.addEventListener('dispose', () => coarse.dispose());
  return coarse.setIndex(new BufferAttribute(kept, 1));
}

/** Simplifies each of a model's geometries. */
export async function simplifyModel(
  model: Model,
  depth: number,
  textured: boolean,
): Promise<Map<BufferGeometry, BufferGeometry>> {
  const simplified = new Map<BufferGeometry, BufferGeometry>();
  for (const { geometry, material } of model.meshes)
    if (!simplified.has(geometry))
      simplified.set(geometry, await simplifyGeometry(geometry, depth, textured || hasImages(material)));
  return simplified;
}
