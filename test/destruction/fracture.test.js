import * as RAPIER from '@dimforge/rapier3d-simd-compat';
import { expect } from '@open-wc/testing';
import { CylinderGeometry, PlaneGeometry, TorusKnotGeometry } from 'three';
import { Budget } from '../../src/features/destruction/cutting/budget.js';
import { cellOf } from '../../src/features/destruction/cutting/cell.js';
import { islandsOf } from '../../src/features/destruction/cutting/islands.js';
import { areaOf } from '../../src/features/destruction/cutting/polygon.js';
import { closed, weld } from '../../src/features/destruction/cutting/surface.js';
import { fracture } from '../../src/features/destruction/fracture.js';
import { Random } from '../../src/math/random.js';
import { runs } from '../fuzz/runs.js';
import { ball, box, crumpled, grille, innerOf, insideOut, measure, measureShard } from './solids.js';
import { meshOf, numbersOf, outerOf, trianglesIn } from './solids.js';

const breakUp = (numbers, count, seed = 1) => fracture({ nodes: [[meshOf(numbers)]], count, seed, most: 256 });
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).flat();
const whole = (random, below) => Math.floor(random.between(0, below));
const three = (random, min, max) => times(3, () => random.between(min, max));
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** Closed meshes that do not cross themselves, whose pieces must be closed and add up to their volume. */
const SOLIDS = {
  'a box': (random) => box(three(random, 0.05, 3)),
  'a knot': () => numbersOf(new TorusKnotGeometry(1, 0.25, 40, 6)),
  'a plate with holes': (random) => grille(1 + whole(random, 5)),
  'hollow boxes inside each other': () => times(5, (i) => (i % 2 ? insideOut : Array.from)(box([5 - i, 5 - i, 5 - i]))),
  'cubes that share faces, edges and corners': (random) =>
    times(27, (i) =>
      i && random.next() < 0.5 ? [] : box([1, 1, 1], [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)]),
    ),
  'many separate shells': () => times(120, (i) => box([0.5, 0.5, 0.5], [i % 12, 0, Math.floor(i / 12)])),
  'a box with T-junctions': () => [
    ...box().slice(18),
    ...numbersOf(new PlaneGeometry(1, 1, 3, 2).rotateY(Math.PI / 2).translate(0.5, 0, 0)),
  ],
  'a tiny ball': () => ball(8).map((value) => value * 1e-12),
  'a huge ball': () => ball(8).map((value) => value * 1e12),
  'a box far from its origin': () => box([1, 2, 3], [5000, -3000, 100]),
  'a box with triangles of no area': () => [...box(), ...times(9, () => 0.5), 0, 0, 0, 0.1, 0, 0, 0.2, 0, 0],
  'a box with vertices that are not numbers': () => [
    ...box(),
    NaN,
    0,
    0,
    1,
    1,
    1,
    0,
    1,
    0,
    Infinity,
    0,
    0,
    1,
    0,
    0,
    0,
    1,
    0,
  ],
};

const OTHERS = {
  'boxes that overlap': (random) => times(8, () => box(three(random, 0.3, 2), three(random, -1, 1))),
  'coplanar copies of a box': () => [...box(), ...box(), ...box([2, 1, 1])],
  'a box that is inside out': () => insideOut(box()),
  'a box with both sides of each face': () => [...box(), ...insideOut(box())],
  'a ball that crosses itself': (random) => crumpled(ball(12), 0.8, random),
  'a ball with triangles missing': (random) => trianglesIn(ball(12)).flatMap((t) => (random.next() < 0.15 ? [] : t)),
  'a ball with triangles flipped': (random) =>
    trianglesIn(ball(12)).flatMap((t) => (random.next() < 0.1 ? insideOut(t) : t)),
  'an open tube': () => numbersOf(new CylinderGeometry(1, 1, 1, 12, 1, true)),
  'a flat sheet': (random) => numbersOf(new PlaneGeometry(2, 1, 3, 3).rotateX(whole(random, 3))),
  'one triangle': (random) => times(3, () => three(random, -1, 1)),
  'loose triangles': (random) => times(180, () => three(random, -1, 1)),
  'triangles on a small lattice': (random) => times(9 * 80, () => whole(random, 3)),
};

/** Checks the invariants of the pieces of any mesh. */
function expectSensible(numbers, shards, count, world) {
  const finite = trianglesIn(numbers).filter((triangle) => triangle.every(Number.isFinite));
  const along = [0, 1, 2].map((axis) => finite.flat().filter((_, i) => i % 3 === axis));
  const [min, max] = [Math.min, Math.max].map((pick) => along.map((values) => pick(...values)));
  const size = Math.max(...max.map((value, axis) => value - min[axis]));
  const slack = 1e-5 * size + 3e-7 * Math.max(...[...min, ...max].map(Math.abs));
  expect(shards.length).to.be.within(Math.ceil(count / 2), Math.min(256, Math.max(4 * count, 32)));
  expect(measure(...shards.flatMap(outerOf)).area / measure(numbers).area).to.be.closeTo(1, 1e-4);
  for (const shard of shards) {
    const centre = Object.values(shard.centre);
    const inBounds = (value, i) =>
      value + centre[i % 3] >= min[i % 3] - slack && value + centre[i % 3] <= max[i % 3] + slack;
    for (const position of outerOf(shard)) expect(position.every(inBounds), 'outer faces are in bounds').to.equal(true);
    for (const position of innerOf(shard)) expect(position.every(inBounds), 'inner faces are in bounds').to.equal(true);
    for (const { position, uv, color } of shard.outer.map(({ faces }) => faces)) {
      const follows = (value, i) => Math.abs(value - position[i] - centre[i % 3]) < 10 * slack;
      expect(color.every(follows), 'colours stay in place').to.equal(true);
      expect(
        uv.every((value, i) => follows(value, i + (i >> 1))),
        'textures stay in place',
      ).to.equal(true);
    }
    if (size < 0.01 || size > 1000) continue;
    const collider = world.createCollider(RAPIER.ColliderDesc.convexHull(shard.points));
    expect(collider.volume(), 'the volume of its collider').to.be.above(0);
    world.removeCollider(collider);
  }
}

describe('cutting', () => {
  let world;
  before(async () => {
    await RAPIER.init();
    world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  });
  after(() => world.free());

  for (const [name, make] of Object.entries({ ...SOLIDS, ...OTHERS })) {
    it(`gives sensible pieces of ${name}`, function () {
      this.timeout(runs(10_000));
      for (let seed = 1; seed <= runs(4); seed++) {
        const random = new Random(seed);
        const numbers = make(random);
        const count = seed % 20 ? 1 + whole(random, [3, 16, 16, 40][seed % 4]) : 256;
        const { shards, cells } = breakUp(numbers, count, seed);
        try {
          expect(cells).to.equal(count);
          expectSensible(numbers, shards, count, world);
          if (!(name in SOLIDS)) continue;
          expect(shards.length).to.be.at.least(0.9 * count);
          const pieces = shards.map(measureShard);
          for (const { opening, area } of pieces) expect(opening / area, 'holes').to.be.below(1e-4);
          expect(sum(pieces.map(({ volume }) => volume)) / measure(numbers).volume).to.be.closeTo(1, 1e-3);
        } catch (error) {
          throw new Error(`Seed ${seed}, ${count} cells: ${error.message}`, { cause: error });
        }
      }
    });
  }

  for (const [name, numbers, area] of [
    ['boxes that overlap', [...box([2, 2, 2]), ...box([2, 2, 2], [1, 1, 0])], 7],
    ['the same box twice', [...box(), ...box()], 1],
    ['a box in a hollow box', [...box([3, 3, 3]), ...insideOut(box([2, 2, 2])), ...box()], 6],
    ['a plate with holes', grille(3), 40],
    ['a box that is inside out', insideOut(box()), 1],
    ['a box with no bottom', box().toSpliced(54, 18), 1],
    ['a box that the plane only touches', box([1, 1, 1], [0, 0, 0.75]), 1],
    ['an open tube', numbersOf(new CylinderGeometry(1, 1, 1, 12, 1, true)), 0],
  ]) {
    it(`fills the section of ${name} once`, () => {
      const budget = new Budget(Infinity);
      const cell = cellOf(closed(weld([meshOf(numbers)], 0)), { x: 0, y: 0, z: 0 }, [{ x: 0, y: 0, z: 0.5 }], budget);
      expect(areaOf(islandsOf(cell, budget).flatMap(({ inner }) => inner))).to.be.closeTo(area, 1e-6);
    });
  }

  it('makes exactly the count from a convex solid, however it lies in its box', () => {
    const plank = numbersOf(new CylinderGeometry(0.1, 0.1, 5, 5).rotateZ(0.8).rotateY(0.8));
    expect([1, 2, 12, 100].map((count) => breakUp(plank, count).shards.length)).to.eql([1, 2, 12, 100]);
  });

  it('separates the solids in one cell, but leaves a chip on its neighbour', () => {
    const { shards } = breakUp([...box(), ...box([1, 1, 1], [3, 0, 0]), ...box([0.1, 0.1, 0.1], [3, 0.6, 0])], 1);
    expect(shards.map((shard) => measureShard(shard).volume.toFixed(3))).to.eql(['1.000', '1.001']);
  });

  it('keeps to the maximum number of pieces, and loses no solid', () => {
    const { shards } = breakUp(
      times(400, (i) => box([1, 1, 1], [2 * i, 0, 0])),
      100,
    );
    expect(shards.length).to.equal(256);
    expect(sum(shards.map((shard) => measureShard(shard).volume))).to.be.closeTo(400, 0.01);
  });

  it('gives the same pieces for the same seed, and others for another', () => {
    const [first, again, other] = [1, 1, 2].map((seed) => breakUp(grille(2), 5, seed).shards);
    expect(again).to.eql(first);
    expect(other[0].centre).not.to.eql(first[0].centre);
  });

  it('gives nothing for a mesh with no area', () => {
    for (const numbers of [[], times(9, () => 1), times(9, () => NaN), [0, 0, 0, 1, 1, 1, 2, 2, 2]])
      expect(breakUp(numbers, 12).shards).to.eql([]);
  });

  it('cuts fewer cells where the count would pass its budget, and loses no surface', () => {
    const numbers = crumpled(ball(80), 3, new Random(1));
    const { shards, cells } = breakUp(numbers, 16);
    expect(cells).to.equal(4);
    expect(shards.length).to.be.within(4, 64);
    expect(measure(...shards.flatMap(outerOf)).area / measure(numbers).area).to.be.closeTo(1, 1e-4);
  });

  it('simplifies a very detailed mesh before it cuts it', () => {
    const { shards } = breakUp(ball(500), 12);
    expect(shards.length).to.equal(12);
    expect(sum(shards.flatMap(outerOf).map((position) => position.length / 9))).to.be.within(50_000, 120_000);
    expect(sum(shards.map((shard) => measureShard(shard).volume))).to.be.closeTo((4 / 3) * Math.PI, 0.01);
  });

  it('gives a detailed piece a collider of few points', () => {
    for (const count of [null, 2])
      for (const { points } of breakUp(ball(64), count).shards) expect(points.length / 3).to.be.within(30, 98);
  });
});
