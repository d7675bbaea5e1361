import { expect } from '@open-wc/testing';
import { ChunkBuffer } from '../../src/features/terrain/drawing/chunk-buffer.js';
import { ChunkTree } from '../../src/features/terrain/drawing/chunk-tree.js';
import { Grid } from '../../src/features/terrain/heights/grid.js';
import { levelled } from '../../src/features/terrain/heights/levelling.js';
import { Random } from '../../src/math/random.js';
import { ONE, vec3 } from '../../src/math/vector.js';

/** Flat on the left and rough on the right, so that fine chunks meet coarse ones. A cell is a metre. */
function landOf(columns, rows) {
  const heights = new Float32Array((columns + 1) * (rows + 1)).map((_, i) => {
    const [x, z] = [i % (columns + 1), Math.floor(i / (columns + 1))];
    return x < 128 ? 0 : 9 * Math.sin(x / 7) * Math.cos(z / 9);
  });
  const points = Array.from({ length: 60 }, (_, i) => vec3(2 * i, Math.sin(i / 5) - 3, 20 * Math.sin(i / 12)));
  return levelled(new Grid({ columns, rows, width: columns, depth: rows }, heights), ONE, [{ points, width: 6 }]);
}

function trianglesOf({ geometry: { index, attributes, drawRange } }) {
  const { position } = attributes;
  const corner = (at) => [position.getX(index.getX(at)), position.getY(index.getX(at)), position.getZ(index.getX(at))];
  return Array.from({ length: drawRange.count / 3 }, (_, i) => [0, 1, 2].map((k) => corner(3 * i + k)));
}

const areaOf = ([a, b, c]) => ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;

describe('the chunks of a height field', () => {
  const [columns, rows] = [301, 150];
  let land;
  before(() => (land = landOf(columns, rows)));

  it('leave no crack, overlap or folded triangle, wherever the eyes go', () => {
    const buffer = new ChunkBuffer(new ChunkTree(land));
    const random = new Random(3);
    const eye = () => vec3(random.between(-250, 250), random.between(0, 30), random.between(-200, 200));
    for (let round = 0; round < 4; round++) {
      buffer.update(round % 2 ? [eye(), eye()] : [eye()]);
      const [open, heights] = [new Map(), new Map()];
      let [area, folded, split] = [0, 0, 0];
      for (const triangle of trianglesOf(buffer)) {
        area += areaOf(triangle);
        if (areaOf(triangle) < 0) folded++;
        const ids = triangle.map(([x, , z]) => (z + rows / 2) * 1000 + x + columns / 2);
        ids.forEach((id, k) => {
          if ((heights.get(id) ?? triangle[k][1]) !== triangle[k][1]) split++;
          heights.set(id, triangle[k][1]);
          const next = ids[(k + 1) % 3];
          const edge = Math.min(id, next) * 1e6 + Math.max(id, next);
          open.set(edge, (open.get(edge) ?? 0) + Math.sign(next - id));
        });
      }
      const onRim = (id) => !((id % 1000) % columns && Math.floor(id / 1000) % rows);
      const cracks = [...open].filter(
        ([edge, sides]) => sides && !(onRim(edge % 1e6) && onRim(Math.floor(edge / 1e6))),
      );
      expect({ area, folded, split, cracks }).to.eql({ area: columns * rows, folded: 0, split: 0, cracks: [] });
    }
  });

  it('are exact near the eye, and fewer far from it', () => {
    const buffer = new ChunkBuffer(new ChunkTree(land));
    buffer.update([vec3(100, 0, 0)]);
    const near = trianglesOf(buffer).filter((corners) => Math.hypot(corners[0][0] - 100, corners[0][2]) < 15);
    expect(new Set(near.map(areaOf))).to.eql(new Set([0.5]));
    expect(near.flat().every(([x, y, z]) => y === land.grid.heightAt(x, z))).to.equal(true);
    expect(buffer.update([vec3(100, 0, 0)]), 'nothing is written again').to.equal(false);
    buffer.update([vec3(100, 600, 0)]);
    expect(trianglesOf(buffer).length).to.be.below((2 * columns * rows) / 20);
  });

  it('never rise through a road when they are coarse', () => {
    const buffer = new ChunkBuffer(new ChunkTree(land));
    const paved = new Set(land.paved);
    for (const eye of [vec3(0, 400, 0), vec3(-200, 100, 0), vec3(-100, 0, 120)]) {
      buffer.update([eye]);
      let [worst, seen] = [0, 0];
      for (const [a, b, c] of trianglesOf(buffer).filter(areaOf)) {
        for (let z = Math.min(a[2], b[2], c[2]); z <= Math.max(a[2], b[2], c[2]); z++) {
          for (let x = Math.min(a[0], b[0], c[0]); x <= Math.max(a[0], b[0], c[0]); x++) {
            if (!paved.has((z + rows / 2) * (columns + 1) + x + columns / 2)) continue;
            const at = [x, 0, z];
            const shares = [
              [at, b, c],
              [a, at, c],
              [a, b, at],
            ].map((part) => areaOf(part) / areaOf([a, b, c]));
            if (Math.min(...shares) < 0) continue;
            seen++;
            worst = Math.max(worst, shares[0] * a[1] + shares[1] * b[1] + shares[2] * c[1] - land.grid.heightAt(x, z));
          }
        }
      }
      expect(seen).to.be.at.least(paved.size);
      expect(worst, 'the road is 0.06 m above the land').to.be.below(0.06);
    }
  });
});
