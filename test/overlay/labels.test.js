import { expect } from '@open-wc/testing';
import { byId, expectNear, frames, stageOf } from '../support/page.js';
import { FRONT } from './art.js';

function middleOf(label) {
  const [box, stage] = [label, label.closest('hybrid-stage')].map((element) => element.getBoundingClientRect());
  return { x: box.left + box.width / 2 - stage.left, y: box.top + box.height / 2 - stage.top };
}

function isShown(label) {
  label.closest('hybrid-stage').advance(0);
  return label.checkVisibility({ visibilityProperty: true });
}

describe('<world-label>', () => {
  it('stays over a parent that moves and rolls, between steps too', async () => {
    const stage = await stageOf(`${FRONT}<p>Score</p>
      <rigid-body gravity-scale="0" velocity="6 0 0" spin="0 0 720"><world-label id="name" offset="0 2 0">A long name</world-label></rigid-body>`);
    stage.step(9);
    stage.advance(0);
    expectNear(middleOf(byId(stage).name), [178, 50], 0.5);
    stage.pause();
    byId(stage).name.offset = '0';
    stage.advance(0);
    expectNear(middleOf(byId(stage).name), [178, 90], 0.5);
  });

  it('follows a resize of a stage that is not stepping', async () => {
    const stage = await stageOf(`${FRONT}<world-label id="name" at="1 1">Here</world-label>`);
    stage.draw();
    stage.style.width = '160px';
    await frames(2);
    expectNear(middleOf(byId(stage).name), [90, 55], 0.5);
  });

  it('is hidden behind the camera, past its distance, and with its parent', async () => {
    const stage = await stageOf(`<stage-camera position="0 0 10"></stage-camera>
      <scene-group id="thing"><world-label id="name">Here</world-label></scene-group>`);
    const { thing, name } = byId(stage);
    const changes = [
      () => (thing.position = '0 0 20'),
      () => (name.drawDistance = 5),
      () => thing.hide(),
      () => thing.despawn(),
    ];
    for (const change of changes) {
      expect(isShown(name)).to.equal(true);
      change();
      expect(isShown(name), String(change)).to.equal(false);
      stage.restart();
    }
  });

  it('with occlude, is hidden by what is in front of it, and not by its parent', async () => {
    const stage = await stageOf(`${FRONT}<mesh-shape id="wall" position="3 0 3"></mesh-shape>
      <mesh-shape size="2"><world-label id="shy" occlude>A</world-label><world-label id="bold">B</world-label></mesh-shape>`);
    const { wall, shy, bold } = byId(stage);
    expect(isShown(shy)).to.equal(true);
    wall.position = '0 0 3';
    expect([shy, bold].map(isShown)).to.eql([false, true]);
    wall.position = '0 0 -3';
    expect(isShown(shy)).to.equal(true);
  });

  it('lets the pointer through except on its controls, and puts the nearer label in front', async () => {
    const stage = await stageOf(`${FRONT}
      <world-label position="0 0 1"><button id="near">Near</button></world-label>
      <world-label><button>Far</button></world-label>
      <world-label position="0 0 2">Text</world-label>`);
    stage.draw();
    const { left, top } = stage.getBoundingClientRect();
    expect(document.elementFromPoint(left + 160, top + 90).id).to.equal('near');
  });
});
