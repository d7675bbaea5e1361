import { expect } from '@open-wc/testing';
import { range, slide } from '../support/levels.js';
import { byId, expectNear, stageOf } from '../support/page.js';

const BALL = '<rigid-body id="body" shape="sphere" position="0 50 0"></rigid-body>';
const CRATE = '<rigid-body id="body" size="0.6" friction="0" position="0 50 0"></rigid-body>';

const piece = (file, position, more = '') =>
  `<rigid-body type="fixed" src="/third-party/kenney/${file}.glb" position="${position}" ${more}></rigid-body>`;
const rowOf = (file, pitch, more) =>
  range(10)
    .map((i) => piece(file, `${i * pitch} 0 0`, more))
    .join('');

describe("Kenney's pieces", () => {
  // A platform has pebbles on its other half. Bricks have grooves between them, which a crate spans and a ball feels.
  for (const [name, floor, body, start, speed, end] of [
    ['a ball on platforms', rowOf('platformer/platform', 2), BALL, [1, 0.45], 8, 5.71],
    ['a crate on platforms', rowOf('platformer/platform', 2), CRATE, [0.8, 0.45], 5, 5],
    ['a crate on bricks', rowOf('platformer/brick', 1), CRATE, [1.3, 0], 5, 5],
    ['a ball on the boxes of bricks', rowOf('platformer/brick', 1, 'collider="box"'), BALL, [1.5, 0], 8, 5.71],
  ]) {
    it(`do not trip ${name}`, async () => {
      const stage = await stageOf(floor + body, 'hidden');
      for (const x of range(6).map((i) => i / 47)) {
        const run = slide(stage, byId(stage).body, [x, ...start], speed, 80);
        expect(run.hop).to.be.below(0.002);
        expectNear({ x: run.speed, y: run.z }, [end, start[1]], 0.02);
      }
    });
  }

  it('put out a crate that starts inside a floor of bricks or platforms', async () => {
    for (const [file, pitch, y, top] of [
      ['brick', 1, 0.7, 1],
      ['platform', 2, 0.35, 0.5],
    ]) {
      const floor = range(9).map((i) =>
        piece(`platformer/${file}`, `${(i % 3) * pitch} 0 ${Math.floor(i / 3) * pitch}`),
      );
      const stage = await stageOf(`${floor.join('')}<rigid-body id="body" size="0.3"></rigid-body>`, 'hidden');
      byId(stage).body.position = [pitch, y, pitch + 0.25];
      stage.step(60);
      expect(byId(stage).body.position.y).to.be.closeTo(top + 0.15, 0.01);
    }
  });

  it('let a ball roll over a bump that stands on a row of boxes, and on along them', async () => {
    const boxes = range(20).map(
      (i) => `<rigid-body type="fixed" position="${i - 5} -0.5 0" size="1 1 6"></rigid-body>`,
    );
    const stage = await stageOf(boxes.join('') + piece('racing/track-bump', '0 0 0') + BALL, 'hidden');
    const { hop, x } = slide(stage, byId(stage).body, [-4, 0.5, 0], 7, 150);
    expect(hop).to.be.within(0.55, 1.2);
    expect(x).to.be.above(3);
    expect(byId(stage).body.position.y).to.be.closeTo(0.5, 0.005);
  });
});
