import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { defineJob } from '../../core/workers/job.js';

/** A mesh to simplify. */
export interface SimplifyTask {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** Vertex attributes, such as normal and colour. `weights` says how much a change in each component matters. */
  readonly traits: Float32Array;
  readonly weights: number[];
  /** Vertices at one position that differ in this component or a later one form a seam, which is preserved. */
  readonly seamsFrom: number;
  /** The target fraction of the triangles to keep. */
  readonly share: number;
  /** The furthest that the surface may move, as a fraction of the mesh's size. */
  readonly error: number;
}

/** meshopt_SimplifyVertex_Protect */
const PROTECT = 2;

/** The simplifier compares the triangles at each point in pairs. This many pairs take it about a second. */
const MAX_PAIRS = 2e9;

/** @param points - For each vertex, the first that has its position. */
function checkFans(indices: Uint32Array, points: Uint32Array): void {
  const fans = new Uint32Array(points.length);
  for (const vertex of indices) fans[points[vertex]]++;
  if (fans.reduce((pairs, fan) => pairs + fan * fan, 0) <= MAX_PAIRS) return;
  const largestFan = fans.reduce((a, b) => Math.max(a, b));
  throw new Error(`${largestFan} triangles of the mesh meet at one point, which is too many to simplify`);
}

/** Returns new indices into the same vertices. */
export default defineJob(import.meta.url, async (task: SimplifyTask): Promise<Uint32Array> => {
  const { positions, indices, traits, weights, seamsFrom, share, error } = task;
  await MeshoptSimplifier.ready;
  const width = weights.length;
  const twins = MeshoptSimplifier.generatePositionRemap(positions, 3);
  checkFans(indices, twins);
  const traitsOf = (vertex: number, from = 0): string =>
    traits.subarray(vertex * width + from, (vertex + 1) * width).join();

  // Files and builders duplicate vertices, and the simplifier would treat each duplicate as a seam.
  const firsts = new Map<string, number>();
  const flags = new Uint8Array(twins.length);
  const welded = twins.map((twin, vertex) => {
    if (twin !== vertex && traitsOf(vertex, seamsFrom) !== traitsOf(twin, seamsFrom))
      flags[vertex] = flags[twin] = PROTECT;
    const key = `${twin} ${traitsOf(vertex)}`;
    const first = firsts.get(key) ?? vertex;
    firsts.set(key, first);
    return first;
  });
  const [kept] = MeshoptSimplifier.simplifyWithAttributes(
    indices.map((vertex) => welded[vertex]),
    positions,
    3,
    traits,
    width,
    weights,
    flags,
    Math.ceil((indices.length / 3) * share) * 3,
    error,
    ['Permissive', 'Sparse'],
  );
  return kept;
});
