import { expect } from '@open-wc/testing';
import { PointIndex } from '../../src/math/point-index.js';
import { Random } from '../../src/math/random.js';
import { distance } from '../../src/math/vector.js';

describe('PointIndex', () => {
  const LAYOUTS = {
    scattered: (random) => random.between(-20, 20),
    'on a grid, with many ties': (random) => Math.floor(random.between(-3, 3)),
    'in one place': () => 1,
    'at very different scales': (random) => 10 ** Math.floor(random.between(-9, 9)),
  };

  for (const [name, coordinate] of Object.entries(LAYOUTS)) {
    it(`answers as a scan does, for points ${name}`, () => {
      const random = new Random(7);
      const point = () => ({ x: coordinate(random), y: coordinate(random), z: coordinate(random) });
      for (const count of [0, 1, 9, 300]) {
        const points = Array.from({ length: count }, point);
        const index = new PointIndex([...points.keys()], (i) => points[i]);
        for (let search = 0; search < 60; search++) {
          const [from, radius] = [point(), [Infinity, 0, 2, 9][search % 4]];
          const gapOf = (i) => distance(points[i], from);
          const scan = [...points.keys()].filter((i) => gapOf(i) <= radius).sort((a, b) => gapOf(a) - gapOf(b));
          const passes = (i) => i % 3 !== search % 3;
          expect(index.within(from, radius).join()).to.equal(scan.join());
          expect(index.nearest(from, radius, passes)).to.equal(scan.find(passes) ?? null);
        }
      }
    });
  }
});
