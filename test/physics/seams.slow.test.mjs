// Random floors of flush pieces, turned and tilted, against one slab. HYBRID_STAGE_LONG multiplies the seeds.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { BODIES, PIECES, cross } from './flush-layouts.mjs';

const SEEDS = 3 * Number(process.env.HYBRID_STAGE_LONG ?? 1);

function compare(seed, body, piece, options) {
  const [slab, run] = [null, piece].map((floor) => cross(seed, body, floor, options));
  const off = Math.hypot(run.at.x - slab.at.x, run.at.z - slab.at.z);
  // Rapier's friction depends a little on how many contacts share the weight.
  const slack = BODIES[body].friction ? 0.15 : 0.01;
  return {
    same: run.hop < 0.003 && run.dip < slab.dip + 0.003 && off < slack,
    text: JSON.stringify({ seed, slab, run }),
  };
}

describe('a floor of flush pieces', () => {
  it('trips a ball and a crate in bare Rapier', () => {
    for (const body of ['ball', 'crate'])
      assert.ok(
        !compare(1, body, 'box', { bare: true }).same,
        'Rapier seems to have no seams, so the filter may be needless.',
      );
  });

  it('of open meshes that move does not throw a body up', () => {
    for (const [seed, body] of [
      [1114, 'ball'],
      [518, 'marble'],
    ])
      assert.ok(compare(seed, body, 'sheet', { kind: 'kinematic' }).same);
  });

  Object.keys(BODIES).forEach((body, row) => {
    it(`carries a ${body} as one slab does`, () => {
      Object.keys(PIECES).forEach((piece, column) => {
        for (let i = 0; i < SEEDS; i++) {
          const { same, text } = compare(i * 100 + row * 10 + column + i, body, piece, {
            kind: i % 3 === 2 ? 'kinematic' : 'fixed',
          });
          assert.ok(same, `${piece}: ${text}`);
        }
      });
    });
  });
});
