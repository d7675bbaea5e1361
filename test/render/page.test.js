import { expect } from '@open-wc/testing';
import { pageRenderer } from '../../src/render/renderer/page-renderer.js';
import { addressOf, glb } from '../models/gltf-files.js';
import { byId, frames, nextTask, stageOf } from '../support/page.js';
import { hueOf, imageOf, shown } from './scenes.js';

const BOX = '<mesh-shape id="box" color="red"></mesh-shape>';

describe('a stage on a page', () => {
  it('draws no frames while it is still, and one for each change', async () => {
    const stage =
      await stageOf(`<ground-plane></ground-plane>${BOX}<rigid-body id="body" position="2 0.5 0"></rigid-body>
      <stage-light id="lamp" type="point" position="0 3 0"></stage-light>`);
    const { box, lamp, body } = byId(stage);
    const framesIn = (count) => {
      const before = stage.stats.frames;
      for (let i = 0; i < count; i++) stage.advance(1 / 50);
      return stage.stats.frames - before;
    };
    stage.step(300);
    expect(body.sleeping).to.be.true;
    framesIn(2);
    expect(framesIn(30)).to.equal(0);
    for (const change of [
      () => (box.color = 'blue'),
      () => (box.rotation = '0 90 0'),
      () => (lamp.position = '1 3 0'),
      () => (lamp.color = 'red'),
      () => lamp.hide(),
      () => (stage.background = 'white'),
      () => box.remove(),
    ]) {
      change();
      expect(framesIn(10), `${change}`).to.equal(1);
    }
  });

  it('draws no frames while it is scrolled out of view, and catches up when it is back', async () => {
    const stage = await stageOf(BOX);
    stage.draw();
    stage.style.marginTop = '300vh';
    await frames(3);
    byId(stage).box.color = 'lime';
    stage.advance(0.1);
    expect(stage.stats.frames).to.equal(1);
    stage.style.marginTop = '0';
    await frames(3);
    expect(stage.stats.frames).to.equal(2);
  });

  it('keeps its picture when a second stage is added, and when that is removed', async () => {
    const first = await stageOf(BOX);
    first.draw();
    const second = await stageOf(BOX.replace('red', 'blue'));
    second.draw();
    await frames(2);
    expect([first, second].map((stage) => hueOf(shown(stage)))).to.eql(['red', 'blue']);
    second.remove();
    await frames(2);
    expect(hueOf(shown(first))).to.equal('red');
    byId(first).box.color = 'lime';
    first.draw();
    expect(hueOf(shown(first))).to.equal('green');
  });

  it("frees its GPU objects when it is removed, and an element's when the element is removed", async () => {
    const watcher = await stageOf();
    const counts = () => [watcher.stats.geometries, watcher.stats.textures];
    const things = `<ground-plane texture="${imageOf(['red'])}"></ground-plane>
      <mesh-shape shape="torus" texture="${imageOf(['blue'])}"></mesh-shape><mesh-shape shape="cone" opacity="0.5"></mesh-shape>
      <mesh-shape src="${addressOf(glb())}" texture="${imageOf(['lime'])}"></mesh-shape>
      <stage-light type="spot" shadows position="0 4 0"></stage-light>`;
    const visit = async () => {
      const stage = await stageOf(things);
      stage.draw();
      const during = counts();
      stage.remove();
      await nextTask();
      return during;
    };
    // The first frame creates what the page keeps: the environment map and three's look-up table.
    await visit();
    watcher.draw();
    const before = counts();
    for (let i = 0; i < 3; i++) (await visit()).forEach((count, kind) => expect(count).to.be.above(before[kind] + 3));
    expect(counts()).to.eql(before);
    watcher.innerHTML = things;
    await watcher.settled;
    watcher.draw();
    watcher.replaceChildren();
    watcher.draw();
    expect(counts()).to.eql(before);
  });

  it('does not recompile the shader of a material that is used again', async () => {
    const stage = await stageOf(BOX);
    const newest = () => Math.max(...pageRenderer().three.info.programs.map(({ id }) => id));
    const blink = () => {
      for (byId(stage).box.opacity of [0.25, 1]) stage.draw();
    };
    blink();
    const before = newest();
    blink();
    expect(newest()).to.equal(before);
  });
});
