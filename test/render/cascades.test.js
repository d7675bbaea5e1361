import { expect } from '@open-wc/testing';
import { byId, expectWarnings, stageOf } from '../support/page.js';
import { brightness, pixelAt } from '../support/pixels.js';
import { FLOOR, ROOF, along, brightnessAt, change, difference, linksDuring } from './lighting.js';
import { SCALE, fromAbove } from './scenes.js';

const LAND = '<ground-plane size="900" color="silver"></ground-plane>';
const sun = (more = '') => `<stage-light id="sun" position="-1 1 0" shadows ${more} cascades></stage-light>`;
const camera = (more) => `<stage-camera id="camera" ${more}></stage-camera>`;

/** How many of a row's brightness values are in the penumbra. */
function blurOf(row) {
  const [dark, light] = [Math.min(...row), Math.max(...row)];
  expect(light - dark, 'a shadow').to.be.above(40);
  return row.filter((value) => value > dark + 6 && value < light - 6).length;
}

/** Points a pixel apart, down the picture from above, across the edge of a shadow at z = 0.5. */
const across = (x) => Array.from({ length: SCALE }, (_, i) => [x, 0, i / SCALE]);

describe("a sun's cascades", () => {
  const NEAR = '<mesh-shape position="0 0.5 0"></mesh-shape>';
  const FAR = '<mesh-shape id="far" size="2 12 30" position="0 6 -70"></mesh-shape>';
  const WALKER = camera('position="0 5 7" look-at="0 2.5 0"');

  it('extend shadows beyond the range of a single map', async () => {
    const stage = await stageOf(WALKER + LAND + NEAR + FAR + sun());
    const shades = () => {
      const [near, far, open] = brightnessAt(stage, [1, 0, 0], [7, 0, -68], [-7, 0, -68]);
      return [near, far].map((value) => value < open - 40);
    };
    expect(shades()).to.eql([true, true]);
    await change(byId(stage).sun, { cascades: 1 });
    expect(shades()).to.eql([true, false]);
  });

  it('are added for a caster that moves or appears far away, while the camera is still', async () => {
    const stage = await stageOf(WALKER + LAND + NEAR + sun());
    const isShaded = () => {
      const [far, open] = brightnessAt(stage, [7, 0, -68], [-7, 0, -68]);
      return far < open - 40;
    };
    expect(isShaded()).to.be.false;
    stage.insertAdjacentHTML('beforeend', FAR);
    expect(isShaded()).to.be.true;
    byId(stage).far.position = '0 6 900';
    expect(isShaded()).to.be.false;
    byId(stage).far.position = '0 6 -70';
    expect(isShaded()).to.be.true;
  });

  it('keep shadows sharp near a camera that looks into the distance', async () => {
    const stage = await stageOf(`${camera('position="0 2 0" look-at="0 -20 -80"')}${LAND}${sun()}
      <mesh-shape size="1 1 4" position="-1.5 0.5 -6"></mesh-shape>`);
    const edge = () => blurOf(brightnessAt(stage, ...Array.from({ length: 60 }, (_, i) => [i / 30 - 0.8, 0, -5])));
    const sharp = edge();
    await change(byId(stage).sun, { cascades: 1 });
    expect(edge()).to.be.above(sharp * 2);
  });

  it('cost a draw call only when they have a caster, and are added without compiling a shader', async () => {
    const stage = await stageOf(
      WALKER + LAND + NEAR + FAR + '<stage-light id="sun" position="-1 1 0" shadows></stage-light>',
    );
    const calls = () => (stage.draw(), stage.stats.drawCalls);
    const single = calls();
    byId(stage).far.hidden = true;
    await change(byId(stage).sun, { cascades: 3 });
    expect(calls()).to.equal(single);
    byId(stage).far.hidden = false;
    expect(linksDuring(() => expect(calls()).to.be.within(single + 1, single + 2))).to.equal(0);
  });

  for (const filter of ['pcf', 'evsm']) {
    it(`keep ${filter} edges stable while the camera moves`, async () => {
      // Looking straight down, a move of one pixel's worth shifts the floor's picture by exactly that.
      const pixel = (2 * 10 * Math.tan(Math.PI / 9)) / 180;
      const stage = await stageOf(`${camera('position="0 10 0" rotation="-90 0 0" fov="40"')}${LAND}
        <mesh-shape size="2 0.1 2" rotation="0 30 0" position="-12 12 0"></mesh-shape>${sun(`shadow-filter="${filter}"`)}`);
      const row = (shift) => {
        byId(stage).camera.position = [0, 10, shift * pixel];
        const image = stage.capture();
        return Array.from({ length: 100 }, (_, y) => brightness(pixelAt(image, { x: 170, y: 40 + y - shift })));
      };
      const first = row(0);
      expect(blurOf(first)).to.be.above(0);
      for (const shift of [1, 2, 7]) row(shift).forEach((value, y) => expect(value).to.be.closeTo(first[y], 2));
    });
  }

  it('leave room for the shadows of six points and spots', async () => {
    const xs = [-4.5, -2.7, -0.9, 0.9, 2.7, 4.5];
    const lamps = xs.map(
      (x, i) => `<mesh-shape size="0.2 0.02 0.2" position="${x} 0.5 0.2"></mesh-shape>
        <stage-light type="${i % 2 ? 'spot' : 'point'}" position="${x} 1 0" rotation="-90 0 0" cone="50" range="2" intensity="2" shadows></stage-light>`,
    );
    const stage = await fromAbove(FLOOR + lamps.join('') + sun('intensity="0.1"'));
    const [shaded, open] = [0.45, -0.45].map((z) => brightnessAt(stage, ...xs.map((x) => [x, 0, z])));
    shaded.forEach((value, i) => expect(value, `lamp ${i}`).to.be.below(open[i] - 40));
  });

  it('shade only their own sun', async () => {
    const other = '<stage-light position="1 1 0" color="blue"></stage-light>';
    const stage = await fromAbove(FLOOR + ROOF + other + sun('color="red"'));
    const image = stage.capture();
    const [shaded, open] = [2, 4].map((x) => pixelAt(image, stage.project([x, 0, 0])));
    expect(shaded[0]).to.be.below(open[0] - 40);
    expect(shaded[2]).to.be.closeTo(open[2], 4);
  });
});

describe('shadow-filter', () => {
  // Its shadow runs from x = −4 at its foot to x = 4, and has an edge at z = 0.5.
  const POST = '<mesh-shape size="0.2 8 3" position="-4.1 4 -1"></mesh-shape>';
  const blurs = (stage) => [-3.5, 3].map((x) => blurOf(brightnessAt(stage, ...across(x))));

  it('is crisp for pcf, widens with distance for pcss, and is evenly soft for evsm', async () => {
    const stage = await fromAbove(FLOOR + POST + sun());
    const [crisp, stillCrisp] = blurs(stage);
    expect(stillCrisp).to.be.closeTo(crisp, 1);

    await change(byId(stage).sun, { shadowFilter: 'pcss' });
    const [foot, tip] = blurs(stage);
    expect(foot).to.be.at.most(crisp + 1);
    expect(tip).to.be.above(foot + 4);
    await change(byId(stage).sun, { softness: 0.3 });
    expect(blurs(stage)[1]).to.be.below(tip - 2);

    await change(byId(stage).sun, { shadowFilter: 'evsm', softness: 1 });
    const [soft, stillSoft] = blurs(stage);
    expect(soft).to.be.above(crisp + 2);
    expect(stillSoft).to.be.closeTo(soft, 1);
  });

  for (const filter of ['pcss', 'evsm']) {
    it(`leaves lit faces clean with ${filter}, and lets no light through two casters`, async () => {
      const stage = await fromAbove(`${FLOOR}<mesh-shape size="30 1 30" color="silver"></mesh-shape>
        <stage-light id="sun" position="-1 1 0" shadow-filter="${filter}"></stage-light>`);
      const unshadowed = stage.capture();
      await change(byId(stage).sun, { shadows: true });
      expect(difference(stage.capture(), unshadowed)).to.be.below(3);
      stage.insertAdjacentHTML(
        'beforeend',
        `<mesh-shape size="4 0.1 4" position="-2 2.5 0"></mesh-shape><mesh-shape position="-5 6.5 0"></mesh-shape>`,
      );
      const shade = along(stage, ...Array.from({ length: 30 }, (_, i) => 0.2 + i / 20));
      expect(Math.max(...shade) - Math.min(...shade)).to.be.below(4);
      expect(shade[0]).to.be.below(along(stage, 4)[0] - 40);
    });
  }

  it('is a problem on any light but the first sun', async () => {
    await fromAbove('<stage-light type="spot" shadows cascades shadow-filter="pcss"></stage-light>');
    expectWarnings(
      'cascades: only the first sun with shadows has cascades; using 1.',
      'shadow-filter="pcss": only the first sun with shadows has a choice of filter; using pcf.',
    );
  });
});
