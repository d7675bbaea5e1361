import { frozenPoint, lerp, type Point } from '../../math/vector.js';
import { edgeKey, edgesAround, type MeshEdge, type MeshFace, type Polygons } from './polygons.js';

/** A new vertex on an edge, and its fraction of the way along that edge. */
interface Cut {
  readonly vertex: number;
  readonly fraction: number;
}

/** The face with the cut vertices inserted into its edges. */
function withCuts(face: MeshFace, cuts: ReadonlyMap<number, Cut>): MeshFace {
  const vertices: number[] = [];
  const uvs: Point[] = [];
  edgesAround(face).forEach((edge, i, { length }) => {
    const cut = cuts.get(edgeKey(...edge));
    vertices.push(edge[0], ...(cut ? [cut.vertex] : []));
    if (!face.uvs) return;
    const [from, to] = [face.uvs[i], face.uvs[(i + 1) % length]];
    uvs.push(from);
    if (cut) uvs.push(frozenPoint(from.x + (to.x - from.x) * cut.fraction, from.y + (to.y - from.y) * cut.fraction));
  });
  return { ...face, vertices, uvs: face.uvs && uvs };
}

function halvesOf(face: MeshFace, ends: MeshEdge): MeshFace[] {
  const [low, high] = ends.map((vertex) => face.vertices.indexOf(vertex)).sort((a, b) => a - b);
  const part = <T>(ring: readonly T[], first: boolean): T[] =>
    first ? [...ring.slice(0, low + 1), ...ring.slice(high)] : ring.slice(low, high + 1);
  return [true, false].map((first) => ({
    ...face,
    vertices: part(face.vertices, first),
    uvs: face.uvs && part(face.uvs, first),
  }));
}

/** Cuts the ring of quads across an edge. It returns the new vertices in order along the cut. */
export function loopCut(mesh: Polygons, [from, to]: MeshEdge, fraction: number): number[] {
  const byEdge = mesh.facesByEdge();
  if (!byEdge.has(edgeKey(from, to)) && !byEdge.has(edgeKey(to, from)))
    throw new RangeError(`MeshBuilder: no face has an edge between vertices ${from} and ${to}.`);
  const cuts = new Map<number, Cut>();
  const splits = new Map<number, MeshEdge>();

  const cut = (a: number, b: number, at: number): number => {
    const known = cuts.get(edgeKey(a, b));
    if (known) return known.vertex;
    const vertex = mesh.putVertex(lerp(mesh.vertices[a], mesh.vertices[b], at));
    cuts.set(edgeKey(a, b), { vertex, fraction: at }).set(edgeKey(b, a), { vertex, fraction: 1 - at });
    return vertex;
  };
  /**
   * Continues through the face with the edge `a` to `b`, until it reaches a face that is not a quad or is already cut.
   */
  const follow = (a: number, b: number, at: number): number[] => {
    const added = [cut(a, b, at)];
    for (let face; (face = byEdge.get(edgeKey(a, b))) !== undefined;) {
      const { vertices } = mesh.faces[face];
      if (vertices.length !== 4 || splits.has(face)) break;
      const start = vertices.indexOf(a);
      [a, b] = [vertices[(start + 3) % 4], vertices[(start + 2) % 4]];
      added.push(cut(a, b, at));
      splits.set(face, [added[added.length - 2], added[added.length - 1]]);
    }
    return added;
  };
  const ahead = follow(from, to, fraction);
  const behind = follow(to, from, 1 - fraction);

  for (const index of new Set([...cuts.keys()].flatMap((key) => byEdge.get(key) ?? []))) {
    const face = withCuts(mesh.faces[index], cuts);
    const ends = splits.get(index);
    (ends ? halvesOf(face, ends) : [face]).forEach((part, i) => mesh.putFace(part, i ? undefined : index));
  }
  return [...new Set([...behind.reverse(), ...ahead])];
}
