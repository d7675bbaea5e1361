import { expect } from '@open-wc/testing';
import { NO_LEVEL, Tiler } from '../../src/features/navigation/baking/level.js';
import { LiveMesh } from '../../src/features/navigation/live-mesh.js';
import { PathMap } from '../../src/features/navigation/search/path-map.js';
import { gapBetween, placeAt, trace } from '../../src/features/navigation/search/polygon.js';
import { pose } from '../../src/math/pose.js';
import { Random } from '../../src/math/random.js';
import { NO_ROTATION, aboutAxis } from '../../src/math/rotation.js';
import { UP, ZERO, vec3 } from '../../src/math/vector.js';

const SETTINGS = { radius: 0.3, height: 1.8, stepHeight: 0.35, maxSlope: 50, cellSize: 0.15 };
const SEEDS = globalThis.SEEDS ?? 3;

/** The tiles of a yard with random obstacles. Some are on a grid, so that many corners line up. */
function randomLevel(random, tiler = new Tiler(SETTINGS, null, () => [])) {
  const solid = (type, position, size, rotation = NO_ROTATION) =>
    tiler.solidOf({ shapes: [{ type, size, position: ZERO, rotation, model: null }] }, { ...pose(), position });
  const solids = [solid('box', vec3(0, -0.5, 0), vec3(20, 1, 20))];
  for (let i = 0; i < 24; i++) {
    const [x, z, width, depth] = [10, 10, 4, 1.5].map((most, j) => random.between(j < 2 ? -most : 0.3, most));
    if (i % 2) solids.push(solid('box', vec3(Math.round(x) * 1.2, 1, Math.round(z) * 1.2), vec3(1.2, 2, 1.2)));
    else
      solids.push(
        solid(i % 6 ? 'box' : 'cylinder', vec3(x, 1, z), vec3(i % 6 ? width : depth, 2, depth), aboutAxis(UP, x * 40)),
      );
  }
  const { tiles } = tiler.levelOf(new Map(solids.map((each) => [each, each])), NO_LEVEL);
  return new Map([...tiles].map(([key, tile]) => [key, tile.mesh]));
}

const randomPlace = (graph, random) => graph.locate(vec3(random.between(-9, 9), 0, random.between(-9, 9)));

/** The shortest ways to a goal, by Dijkstra's search over all pairs of wall vertices that see each other. */
function bruteForce(graph, goal) {
  const walls = graph.polygons.flatMap((polygon) =>
    polygon.edges.filter(({ to }) => !to).map((edge) => ({ ...edge, polygon })),
  );
  const ground = walls.filter(({ a, polygon }) => placeAt(polygon, a.x, a.z).y < 1);
  const sees = (from, to) => !trace(from, from.polygon, to.x, to.z).wall;
  // Each vertex is moved a hair into its polygon, so that no line grazes a wall.
  const nodes = ground.map(({ a, polygon }) => {
    const [x, z] = ['x', 'z'].map(
      (axis) => polygon.outline.reduce((sum, v) => sum + v[axis], 0) / polygon.outline.length,
    );
    return { x: a.x + (x - a.x) * 1e-4, z: a.z + (z - a.z) * 1e-4, polygon, left: Infinity };
  });
  const [open, done] = [[{ ...goal, left: 0 }, ...nodes], []];
  while (open.length) {
    const next = open.sort((a, b) => b.left - a.left).pop();
    done.push(next);
    for (const node of open)
      if (next.left + gapBetween(next, node) < node.left && sees(next, node))
        node.left = next.left + gapBetween(next, node);
  }
  return (from) =>
    Math.min(...done.filter((node) => sees(from, node)).map((node) => node.left + gapBetween(node, from)));
}

describe('the search over a mesh', () => {
  it('finds ways that stay on the mesh, and none is longer than what a search of all corners finds', () => {
    let bent = 0;
    for (let seed = 1; seed <= SEEDS; seed++) {
      const random = new Random(seed);
      const { graph } = new LiveMesh(SETTINGS).routesOver(randomLevel(random), []);
      const goal = randomPlace(graph, random);
      if (goal.y > 1) continue;
      const [map, shortest] = [new PathMap(goal, new Map()), bruteForce(graph, goal)];
      for (let i = 0; i < 60; i++) {
        const from = randomPlace(graph, random);
        if (from.y > 1) continue;
        const first = map.waypointFrom(from);
        expect(first ? first.left + gapBetween(from, first) : Infinity, `seed ${seed}`).to.be.at.most(
          shortest(from) + 1e-5,
        );
        for (let [at, next] = [from, first]; next; [at, next] = [next, next.next]) {
          const end = trace(at, at.polygon, next.x, next.z);
          expect(gapBetween(end, next), `seed ${seed}`).to.be.below(1e-5);
        }
        if (first?.next) bent++;
      }
    }
    expect(bent).to.be.above(SEEDS * 10);
  });

  it('gives the same answers whatever it was asked before, and whatever tiles it had before', () => {
    const random = new Random(9);
    const [tiles, others] = [randomLevel(random), randomLevel(random)];
    const used = new LiveMesh(SETTINGS);
    used.routesOver(
      new Map([...tiles].reverse().map(([key, mesh], i) => [key, i % 2 ? mesh : (others.get(key) ?? [])])),
      [],
    );
    const [fresh, patched] = [new LiveMesh(SETTINGS), used].map((mesh) => mesh.routesOver(tiles, []));
    const points = Array.from({ length: 200 }, () => vec3(random.between(-9, 9), 0, random.between(-9, 9)));
    const answer = (routes, point) => {
      const from = routes.graph.locate(point);
      const first = routes.waypointTo(from, routes.destinationOf(from, vec3(9, 0, 9), 0).place);
      return [first.x, first.z, first.left];
    };
    const backward = [...points].reverse().map((point) => answer(patched, point));
    expect(points.map((point) => answer(fresh, point))).to.eql(backward.reverse());
    expect(randomLevel(new Random(9))).to.eql(tiles);
  });
});
