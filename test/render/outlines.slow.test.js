import { expect } from '@open-wc/testing';
import { byId, nextTask, stageOf } from '../support/page.js';
import { isRed, region } from '../support/pixels.js';
import { FLOOR, change } from './lighting.js';
import { SCALE, frontOn } from './scenes.js';

const BOX = '<mesh-shape id="box" color="gray" size="2" outline="red 4"></mesh-shape>';
const lineOf = (stage) => region(stage.capture(), isRed);

describe('outline with other features', () => {
  it('has its width under effects, and is at least one block wide when pixelated', async () => {
    const stage = await frontOn(`${BOX}<stage-effects id="effects" bloom contact-shadows></stage-effects>`);
    expect(lineOf(stage).width).to.equal(2 * SCALE + 8);
    await change(byId(stage).effects, { pixelate: 10 });
    expect(lineOf(stage).width).to.equal(2 * SCALE + 20);
  });

  it('is in each pane of a split screen', async () => {
    const pane = (viewport) =>
      `<stage-camera projection="orthographic" view-height="6" position="0 0 9" viewport="${viewport}"></stage-camera>`;
    const stage = await stageOf(pane('0 0 0.25 0.5') + pane('0.25 0 0.75 1') + BOX, 'background="black"');
    expect(lineOf(stage)).to.include({ left: 40 - 15 - 4, right: 200 + 30 + 4, top: 45 - 15 - 4, bottom: 124 });
  });

  it('goes round the foot of a body that stands on the floor', async () => {
    const stage = await stageOf(`<stage-camera position="0 2 6" look-at="0 1 0"></stage-camera>${FLOOR}
      <rigid-body type="fixed" size="2" position="0 1 0" color="gray" outline="red 4"></rigid-body>`);
    expect(lineOf(stage).bottom).to.be.closeTo(stage.project([0, 0, 1]).y + 4, 1);
  });

  it('follows restores, restarts, despawns, spawns and moves', async () => {
    const stage = await frontOn(`${BOX}<scene-group id="other" position="3 0 0"></scene-group>
      <template id="prefab"><mesh-shape position="-3 0 0" outline="red"></mesh-shape></template>`);
    const { box, other } = byId(stage);
    const snapshot = stage.snapshot();
    box.outline = null;
    expect(lineOf(stage).count).to.equal(0);
    stage.restore(snapshot);
    expect(lineOf(stage).x).to.be.closeTo(160, 0.5);
    box.despawn();
    stage.spawn('#prefab');
    expect(lineOf(stage).x).to.be.closeTo(160 - 3 * SCALE, 0.5);
    stage.restart();
    expect(lineOf(stage).x).to.be.closeTo(160, 0.5);
    other.append(box);
    await nextTask();
    expect(lineOf(stage).x).to.be.closeTo(160 + 3 * SCALE, 0.5);
  });
});
