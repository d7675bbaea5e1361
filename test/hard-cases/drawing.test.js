import { expect } from '@open-wc/testing';
import { canvasOf, frontOn, hueOf, imageOf, shown } from '../render/scenes.js';
import { byId, frames, mount, nextTask } from '../support/page.js';
import { pixelAt } from '../support/pixels.js';

const BOX = '<mesh-shape id="box" color="red"></mesh-shape>';
const once = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

const COLUMN = 'display: flex; flex-direction: column';
/** The style of the box around a stage and 20 × 20 pixels of something else, the stage's own, and its size in 320 pixels. */
const CELLS = {
  'a flex row': ['display: flex', '', [300, 169]],
  'a flex row, with flex: 1': ['display: flex', 'flex: 1', [300, 169]],
  'a flex row of a set height': ['display: flex; height: 100px', 'flex: 1', [300, 100]],
  'a tall flex row': ['display: flex; height: 400px', '', [300, 400]],
  'a flex row that wraps': ['display: flex; flex-wrap: wrap', '', [320, 180]],
  'a flex column': [COLUMN, '', [320, 180]],
  'a centring flex column': [`${COLUMN}; align-items: center`, '', [320, 180]],
  'a flex column of a set height': [`${COLUMN}; height: 120px`, 'flex: 1', [320, 100]],
  'a grid column of 1fr': ['display: grid; grid-template-columns: 1fr auto', '', [300, 169]],
  'a grid column of auto': ['display: grid; grid-template-columns: auto 20px', '', [300, 169]],
  'a centring grid': ['display: grid; place-items: center', '', [320, 180]],
  'a grid row that it fills': [
    'display: grid; grid-template-rows: 1fr auto; height: 120px',
    'width: 100%; height: 100%',
    [320, 100],
  ],
};

describe('hard cases: drawing', () => {
  it('24 stages on a page all draw, each its own picture at its own size', async () => {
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

  it('the context is lost: the game plays on, and the same picture returns without being asked', async () => {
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

  for (const [cell, [around, own, size]] of Object.entries(CELLS)) {
    it(`a stage in ${cell} fills its cell, never grows by itself, and shrinks with the page`, async () => {
      const holder = mount(`<div style="${around}">
        <hybrid-stage manual quality="low" background="black" style="${own}"></hybrid-stage>
        <div style="flex: none; width: 20px; height: 20px"></div></div>`);
      const stage = holder.querySelector('hybrid-stage');
      await stage.ready;
      const sizeOf = () => [stage.clientWidth, stage.clientHeight];
      for (let i = 0; i < 3; i++) {
        stage.draw();
        expect(sizeOf()).to.eql(size);
      }
      holder.style.width = '200px';
      await frames(2);
      expect(stage.clientWidth).to.equal(size[0] - 120);
      expect([canvasOf(stage).width, canvasOf(stage).height]).to.eql(sizeOf());
    });
  }

  for (const style of ['display: none', 'width: 0']) {
    it(`a stage that starts with ${style} draws once it is shown`, async () => {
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
});
