import { expect } from '@open-wc/testing';
import { pageRenderer } from '../../src/render/page-renderer.js';
import { addressOf, glb } from '../models/gltf-files.js';
import { byId, frames, mount, nextTask, stageOf } from '../support/page.js';
import { pixelAt } from '../support/pixels.js';
import { frontOn, hueOf, imageOf } from './scenes.js';

const BOX = '<mesh-shape id="box" color="red"></mesh-shape>';
const canvasOf = (stage) => stage.shadowRoot.querySelector('canvas');
const once = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** The middle pixel of the canvas that a stage shows, without asking it to draw. */
function shown(stage) {
  const canvas = canvasOf(stage);
  const sheet = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  sheet.drawImage(canvas, 0, 0);
  return [...sheet.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data];
}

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

  it('is one of 24 that each show their own picture, at their own size', async () => {
    const hues = Array.from({ length: 24 }, (_, i) => ['red', 'green', 'blue'][i % 3]);
    const stages = [
      ...mount(
        hues.map((hue) => `<hybrid-stage manual quality="low">${BOX.replace('red', hue)}</hybrid-stage>`).join(''),
      ).children,
    ];
    stages.forEach((stage, i) =>
      Object.assign(stage.style, { display: 'inline-block', width: `${32 + (i % 5) * 16}px` }),
    );
    await Promise.all(stages.map(({ ready }) => ready));
    for (const stage of stages) stage.draw();
    await frames(2);
    expect(stages.map((stage) => hueOf(shown(stage)))).to.eql(hues);
    expect(stages.map((stage) => canvasOf(stage).width)).to.eql(stages.map(({ clientWidth }) => clientWidth));
  });

  it('keeps its picture when a second stage comes, and when that goes', async () => {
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

  for (const [layout, style] of [
    ['flex row', 'display: flex'],
    ['flex column', 'display: flex; flex-direction: column'],
    ['centring flex column', 'display: flex; flex-direction: column; align-items: center'],
    ['grid', 'display: grid; grid-template-columns: 1fr auto'],
  ]) {
    it(`fills its cell in a ${layout}, never grows by itself, and shrinks with the page`, async () => {
      const holder = mount(`<div style="${style}"><hybrid-stage quality="low">${BOX}</hybrid-stage><p>Text</p></div>`);
      const stage = holder.querySelector('hybrid-stage');
      await stage.ready;
      await frames(3);
      const size = () => [stage.clientWidth, stage.clientHeight];
      const first = size();
      expect(first[0]).to.be.within(200, 320);
      await frames(4);
      expect(size()).to.eql(first);
      holder.style.width = '200px';
      await frames(3);
      expect(size()[0]).to.equal(first[0] - 120);
      expect([canvasOf(stage).width, canvasOf(stage).height]).to.eql(size());
    });
  }

  for (const style of ['display: none', 'width: 0']) {
    it(`that starts with ${style} draws once it is shown`, async () => {
      const holder = mount(`<div style="${style}"><hybrid-stage quality="low">${BOX}</hybrid-stage></div>`);
      const stage = holder.querySelector('hybrid-stage');
      await stage.ready;
      await frames(2);
      expect(stage.capture().width).to.equal(1);
      expect(stage.stats.frames).to.equal(0);
      holder.firstElementChild.style.cssText = '';
      await frames(4);
      expect(stage.stats.frames).to.be.above(0);
      expect(hueOf(pixelAt(stage.capture(), { x: 160, y: 90 }))).to.equal('red');
    });
  }

  it('frees its GPU objects when it is removed, and those of an element when that is', async () => {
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
    // The first picture makes what the page keeps: the sky's light and three's look-up table.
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

  it('compiles no shader again for a kind of thing that comes back', async () => {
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

  it('plays on through a lost context, and has the same picture again without being asked', async () => {
    const stage = await frontOn(`<mesh-shape size="2" texture="${imageOf(['red'])}" metalness="1"></mesh-shape>
      <backdrop-plane position="0 0 -1"></backdrop-plane><rigid-body id="body" position="9 0 0"></rigid-body>`);
    const before = stage.capture().data;
    const canvas = canvasOf(stage);
    const gpu = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    gpu.loseContext();
    await once(canvas, 'webglcontextlost');
    await nextTask();
    stage.step(10);
    stage.draw();
    expect(byId(stage).body.position.y).to.be.below(0);
    gpu.restoreContext();
    await once(canvas, 'webglcontextrestored');
    expect(hueOf(shown(stage))).to.equal('red');
    expect(stage.capture().data.filter((value, i) => value !== before[i])).to.have.length(0);
  });
});
