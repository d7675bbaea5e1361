import { facesOf, type PlainMesh, type Tint } from './shard.js';

/** Each patch of each piece is drawn apart, so a mesh with more colours has its similar ones merged. */
const MOST_PATCHES = 48;

/** The corners of the triangles whose colours round alike, to this many steps of brightness. */
function byColor(colors: Float32Array, indices: Uint32Array, steps: number): number[][] {
  const groups = new Map<string, number[]>();
  for (let i = 0; i < indices.length; i += 3) {
    const corners = [...indices.subarray(i, i + 3)];
    const key = meanOf(colors, corners)
      .map((value) => Math.round(Math.sqrt(Math.min(Math.max(value, 0), 1)) * steps))
      .join();
    if (!groups.get(key)?.push(...corners)) groups.set(key, corners);
  }
  return groups.size > MOST_PATCHES && steps > 1 ? byColor(colors, indices, steps / 2) : [...groups.values()];
}

function meanOf(colors: Float32Array, corners: readonly number[]): Tint {
  const mean = (channel: number): number =>
    corners.reduce((sum, corner) => sum + colors[corner * 3 + channel], 0) / corners.length;
  return [mean(0), mean(1), mean(2)];
}

/** three-pinata drops vertex colours, so a mesh that has them is cut as patches of one colour each. */
export function patchesOf(mesh: PlainMesh): PlainMesh[] {
  const { colors, indices, id } = mesh;
  if (!colors) return [mesh];
  return byColor(colors, indices, 64).map((corners) => ({
    ...facesOf(mesh, corners),
    indices: Uint32Array.from(corners.keys()),
    id,
    tint: meanOf(colors, corners),
  }));
}
