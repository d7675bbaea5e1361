import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { defineJob } from '../core/job.js';

/** Triangles to make fewer. */
export interface Reduction {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** Numbers for each vertex, such as its normal and its colour, and how much a change in each matters. */
  readonly traits: Float32Array;
  readonly weights: number[];
  /** Where vertices at one position differ in this trait or a later one, there is a seam that must stay. */
  readonly seamsFrom: number;
  /** The share of the triangles to aim for. */
  readonly share: number;
  /** The most that the surface may move, as a share of the mesh's size. */
  readonly error: number;
}

/** meshopt_SimplifyVertex_Protect */
const PROTECT = 2;

/** Gives triangles over the same vertices. */
export default defineJob(import.meta.url, async (task: Reduction): Promise<Uint32Array> => {
  const { positions, indices, traits, weights, seamsFrom, share, error } = task;
  await MeshoptSimplifier.ready;
  const width = weights.length;
  const twins = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const traitsOf = (vertex: number, from = 0): string =>
    traits.subarray(vertex * width + from, (vertex + 1) * width).join();

  // Files and builders repeat vertices, and the simplifier would take each repeat for a seam.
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
