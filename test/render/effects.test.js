import { expect } from '@open-wc/testing';
import { byId, expectWarnings, nextTask, stageOf } from '../support/page.js';
import { colorAt, pixelAt } from '../support/pixels.js';
import { FLOOR, brightnessAt, change, difference, linksDuring } from './lighting.js';
import { frontOn, huesAt } from './scenes.js';

const effects = (more = '') => `<stage-effects id="effects" ${more}></stage-effects>`;
const GLOWING = '<mesh-shape position="-3 0 0" color="black" emissive="red"></mesh-shape>';
const BESIDE_IT = [-2.3, 0, 0];

describe('<stage-effects>', () => {
  it('spreads a halo in the colour of what glows, and none from a white surface', async () => {
    const stage = await frontOn(`${GLOWING}<mesh-shape position="4 0 0" color="white"></mesh-shape>${effects()}`);
    expect(huesAt(stage, BESIDE_IT)).to.equal('black');
    await change(byId(stage).effects, { bloom: true });
    expect(huesAt(stage, BESIDE_IT, [4.7, 0, 0])).to.equal('red black');
    const [halo] = colorAt(stage, BESIDE_IT);
    byId(stage).effects.bloom = 3;
    expect(linksDuring(() => expect(colorAt(stage, BESIDE_IT)[0]).to.be.above(halo + 20))).to.equal(0);
    byId(stage).effects.remove();
    expect(huesAt(stage, BESIDE_IT)).to.equal('black');
  });

  it('changes no colour where nothing glows or meets', async () => {
    const stage = await stageOf(`<stage-camera position="0 2 9"></stage-camera>${FLOOR}${effects()}
      <mesh-shape color="lime" opacity="0.4" size="9 2 0.1" position="0 2 0"></mesh-shape>`);
    const plain = stage.capture();
    await change(byId(stage).effects, { bloom: 1, contactShadows: 1 });
    expect(difference(stage.capture(), plain)).to.be.below(4);
  });

  it('keeps a transparent stage clear, but for the halo', async () => {
    const stage = await frontOn(GLOWING + effects('bloom contact-shadows'), 'background="transparent"');
    expect(colorAt(stage, [5, 0, 0])[3]).to.be.below(12);
    expect(colorAt(stage, BESIDE_IT)[3]).to.be.within(40, 250);
  });

  for (const projection of ['perspective', 'orthographic']) {
    it(`darkens the floor where a box stands on it, seen in ${projection}`, async () => {
      const stage = await stageOf(`<stage-camera projection="${projection}" position="0 3 4"></stage-camera>${FLOOR}
        <stage-light type="ambient" intensity="2.5"></stage-light>${effects()}
        <mesh-shape position="-1.2 0.5 0"></mesh-shape><mesh-shape position="1.2 1.4 2" size="0.4"></mesh-shape>`);
      const points = [
        [-1.2, 0, 0.58],
        [0.2, 0, 1.5],
        [-1.2, 1, 0],
        [2, 0, -0.6],
      ];
      const before = brightnessAt(stage, ...points);
      await change(byId(stage).effects, { contactShadows: true });
      const [foot, ...open] = brightnessAt(stage, ...points).map((value, i) => before[i] - value);
      expect(foot).to.be.above(25);
      expect(Math.max(...open)).to.be.below(3);
    });
  }

  it('multiplies the light by exposure, on its own stage and with no more draw calls', async () => {
    const scene = '<mesh-shape color="gray" size="2"></mesh-shape>';
    const [plain, stage] = [await frontOn(scene), await frontOn(scene + effects('exposure="2" bloom="lots"'))];
    expectWarnings('bloom="lots": expected a number from 0 to 10, or no value');
    const [[bright], [usual]] = [stage, plain].map((each) => brightnessAt(each, [0, 0, 0]));
    expect(bright).to.be.above(usual + 30);
    expect(stage.stats.drawCalls).to.equal(plain.stats.drawCalls);
  });

  it('works in each pane of a split screen', async () => {
    const pane = (x, viewport) =>
      `<stage-camera projection="orthographic" view-height="6" position="${x} 0 9" rotation="0" viewport="${viewport}"></stage-camera>`;
    const stage = await stageOf(
      pane(50, '0 0 0.25 1') + pane(-3, '0.25 0 0.75 1') + GLOWING + effects('bloom'),
      'background="black"',
    );
    const image = stage.capture();
    const [other, beside, middle] = [70, 220, 200].map((x) => pixelAt(image, { x, y: 90 })[0]);
    expect(other).to.equal(0);
    expect(beside).to.be.within(60, middle - 30);
  });
});

describe('all lighting features together', () => {
  const ALL = `${FLOOR}${GLOWING}${effects('bloom contact-shadows')}<stage-sky fog></stage-sky>
    <stage-light shadows cascades shadow-filter="evsm" intensity="1"></stage-light>
    <stage-light type="panel" position="0 2 0"></stage-light><stage-light type="point" position="2 1 0" intensity="2"></stage-light>`;

  it('does not affect the simulation, and frees its textures with the stage', async () => {
    const watcher = await stageOf(FLOOR + GLOWING);
    watcher.draw();
    const { textures } = watcher.stats;
    const stage = await stageOf(ALL);
    const hash = stage.hash();
    stage.draw();
    expect(watcher.stats.textures).to.be.above(textures + 10);
    Object.assign(stage.querySelector('stage-sky'), { fog: 30 });
    byId(stage).effects.bloom = 2;
    expect(stage.hash()).to.equal(hash);
    stage.remove();
    await nextTask();
    expect(watcher.stats.textures).to.equal(textures);
  });

  it('has the same picture after a lost context', async () => {
    const stage = await stageOf(ALL);
    const before = stage.capture();
    const canvas = stage.shadowRoot.querySelector('canvas');
    const gpu = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    for (const [act, event] of [
      ['loseContext', 'webglcontextlost'],
      ['restoreContext', 'webglcontextrestored'],
    ]) {
      gpu[act]();
      await new Promise((resolve) => canvas.addEventListener(event, resolve, { once: true }));
      await nextTask();
    }
    expect(difference(stage.capture(), before)).to.equal(0);
  });
});
