import { expect } from '@open-wc/testing';
import { Random } from '../../src/math/random.js';
import { topAt } from '../support/bodies.js';
import { byId, expectNear, expectWarnings, stageOf } from '../support/page.js';

async function fieldOf(attributes, inside = '') {
  const stage = await stageOf(`<height-field id="field" ${attributes}>${inside}</height-field>`);
  return { stage, ...byId(stage) };
}

function places(count, reach) {
  const random = new Random(1);
  return Array.from({ length: count }, () => [random.between(-reach, reach), random.between(-reach, reach)]);
}

describe('the heights of a <height-field>', () => {
  it('is flat without any, and has none past its edges', async () => {
    const { field } = await fieldOf('position="0 2 0"');
    expect([field.heightAt(100, -100), field.heightAt(100.01, 0), field.normalAt(0, 101)]).to.eql([2, null, null]);
    expect(field.heightAt('high', 0)).to.equal(null);
    expectWarnings('heightAt(');
  });

  it('takes rows from −Z to +Z, as text, as arrays, or as one square array', async () => {
    const { field } = await fieldOf('size="20 10 20"');
    const forms = [
      '0 0.5; 1 0',
      ' 0, 0.5 ;\n 1, 0; ',
      '0,0.5;1,0',
      '0 0,5; 1 0',
      '0 0.5 1 0',
      [
        [0, 0.5],
        [1, 0],
      ],
    ];
    for (const heights of [...forms, Float32Array.of(0, 0.5, 1, 0), [Float64Array.of(0, 0.5), Uint8Array.of(1, 0)]]) {
      field.heights = null;
      expect(field.heightAt(10, -10)).to.equal(0);
      field.heights = heights;
      expect([field.heightAt(-10, -10), field.heightAt(10, -10), field.heightAt(-10, 10)], `${heights}`).to.eql([
        0, 5, 10,
      ]);
    }
    for (const bad of ['0 1; 0', '0 1 0', '0 x; 1 0', [0, 1, NaN, 0], 7]) {
      field.heights = bad;
      expectWarnings('equal rows');
    }
    expect(field.heightAt(10, -10)).to.equal(5);
  });

  it('curves between few heights at a higher resolution, without overshooting a plateau', async () => {
    const { field } = await fieldOf('size="40 10 40" resolution="40" heights="0 0 1 1 0; 0 0 1 1 0"');
    expect([-15, -5, 5].map((x) => field.heightAt(x, 0))).to.eql([0, 5, 10]);
    expect(field.heightAt(-9, 0)).to.be.within(0.1, 0.9);
  });

  it('makes the same hills from a seed at any resolution, and others from another', async () => {
    const { field } = await fieldOf('noise="5" resolution="50"');
    const sample = () => [-80, -20, 0, 40, 96].map((x) => field.heightAt(x, -x));
    const coarse = sample();
    field.resolution = 100;
    sample().forEach((y, i) => expect(y).to.be.closeTo(coarse[i], 1e-5).and.within(0, 20));
    field.noise = 6;
    expect(Math.max(...sample().map((y, i) => Math.abs(y - coarse[i])))).to.be.above(1);
  });

  it('is where rays find it, when it is moved, turned, scaled or tilted', async () => {
    for (const pose of ['', 'position="3 -2 1" rotation="0 35 0" scale="1.5 2 0.8"', 'rotation="10 20 -8"']) {
      const { stage, field } = await fieldOf(`size="60 8 50" noise resolution="37" ${pose}`);
      for (const [x, z] of places(25, 10)) {
        const hit = stage.raycast([x, 50, z], '0 -1 0');
        expect(hit?.element.id, `${pose} at ${x}, ${z}`).to.equal('field');
        expect(field.heightAt(x, z)).to.be.closeTo(hit.point.y, 1e-3);
        expectNear(field.normalAt(x, z), [hit.normal.x, hit.normal.y, hit.normal.z], 1e-3);
      }
    }
  });

  it('is found by rays down the lines between its cells, and from below', async () => {
    const { stage } = await fieldOf('size="60 4 60" resolution="60" heights="1 1; 1 1"');
    for (let i = -30; i <= 30; i++) expect([topAt(stage, i, 7), topAt(stage, 0.3, i)]).to.eql([4, 4]);
    expectNear(stage.raycast('1 -3 1', '0 1 0').normal, [0, -1, 0]);
    expect(stage.raycast('1 9 1', '0 -1 0', { maxDistance: 4.9 })).to.equal(null);
  });

  it('follows an edit, a restore and a restart, and is in the hash', async () => {
    const { stage, field } = await fieldOf('size="20 10 20" heights="0.1 0.1; 0.1 0.1"');
    stage.step();
    const [snapshot, hash] = [stage.snapshot(), stage.hash()];
    field.heights = '0.5 0.5; 0.5 0.5';
    expect(topAt(stage, 1)).to.be.closeTo(5, 1e-4);
    expect(stage.hash()).not.to.equal(hash);
    const file = await stage.save();
    stage.restore(snapshot);
    expect([topAt(stage, 1), stage.hash()]).to.eql([1, hash]);
    await stage.load(file);
    expect(topAt(stage, 1)).to.be.closeTo(5, 1e-4);
    stage.restart();
    expect(topAt(stage, 1)).to.equal(1);
    field.noCollide = true;
    expect([topAt(stage, 1), field.heightAt(1, 0)]).to.eql([null, 1]);
  });
});

describe('land under a road', () => {
  const HILLS = 'size="160 25 160" noise="3" resolution="96"';
  const LOOP =
    '<scene-path id="road" width="8" closed smooth points="-45 -40; 40 -45; 45 40; 0 10; -40 45"></scene-path>';

  it('lies just under it from edge to edge, and rises from it in banks', async () => {
    const { field, road } = await fieldOf(HILLS, LOOP);
    for (let metres = 0; metres < road.length; metres += 1.3) {
      let last = null;
      for (let offset = -9; offset <= 9; offset += 0.5) {
        const { x, y, z } = road.positionAt(metres, offset);
        const land = field.heightAt(x, z);
        if (Math.abs(offset) <= 4) expect(y - land, `at ${metres} m, ${offset} m aside`).to.be.within(0, 0.15);
        expect(Math.abs(land - (last ?? land)), 'a step in half a metre').to.be.below(0.5);
        last = land;
      }
    }
  });

  it('is natural again once the road has moved or gone', async () => {
    const { stage, field, road } = await fieldOf(
      'size="60 10 60" heights="1 1; 1 1" resolution="60"',
      '<scene-path id="road" width="4" points="-20 8 0; 20 8 0"></scene-path>',
    );
    const tops = () => (stage.step(), [0, 20].map((z) => Math.round(topAt(stage, 0, z) + field.heightAt(0, z)) / 2));
    expect(tops()).to.eql([8, 10]);
    road.position = [0, 0, 20];
    expect(tops()).to.eql([10, 8]);
    road.remove();
    expect(tops()).to.eql([10, 10]);
  });

  it('stays under the lower of two roads that cross', async () => {
    const { field } = await fieldOf(
      'size="60 10 60"',
      `<scene-path width="4" points="0 1 -25; 0 1 25"></scene-path><scene-path width="4" points="-25 6 0; 25 6 0"></scene-path>`,
    );
    expect(field.heightAt(1, 0)).to.be.closeTo(0.94, 0.01);
    expect(field.heightAt(15, 0)).to.be.closeTo(5.94, 0.01);
  });
});
