import { expect } from '@open-wc/testing';
import { byId, expectWarnings, stageOf } from '../support/page.js';
import { brightness, colorAt, pixelAt, region } from '../support/pixels.js';
import { FLOOR, ROOF, along } from './lighting.js';
import { SCALE, fromAbove, huesAt } from './scenes.js';

const isShade = ([red, green, blue]) => Math.max(red, green, blue) < 150 && green > red / 2;

describe('daylight', () => {
  it('casts a shadow to the right and away, which hides with its caster and ends when a light is declared', async () => {
    const stage = await fromAbove(FLOOR + ROOF);
    const shadow = () => region(stage.capture(), isShade);
    const { x, y, count } = shadow();
    expect(x).to.be.above(160 + SCALE);
    expect(y).to.be.below(90 - SCALE / 2);
    expect(count / SCALE ** 2).to.be.closeTo(1, 0.25);
    byId(stage).roof.hidden = true;
    expect(shadow().count).to.equal(0);
    byId(stage).roof.hidden = false;
    const sun = stage.appendChild(document.createElement('stage-light'));
    expect(shadow().count).to.equal(0);
    sun.remove();
    expect(shadow().count).to.equal(count);
  });

  it('has the shadow of something that is out of view', async () => {
    const stage = await fromAbove(`${FLOOR}<mesh-shape position="-8 10 5"></mesh-shape>`);
    expect(region(stage.capture(), isShade).count).to.be.above(SCALE ** 2);
  });

  it('has shadows with soft, even edges that touch their caster, and leaves lit faces clean', async () => {
    const stage = await fromAbove(`${FLOOR}<mesh-shape size="1 1 30" color="white"></mesh-shape>`);
    stage.querySelector('stage-camera').viewHeight = 1.5;
    const image = stage.capture();
    const at = (x, y) => brightness(pixelAt(image, { x, y }));
    const row = Array.from({ length: 98 }, (_, i) => at(221 + i, 90));
    const [dark, light] = [Math.min(...row), Math.max(...row)];
    expect(light - dark).to.be.above(40);
    expect(row[1], 'no gap at the foot').to.be.below(dark + 3);
    expect(row.filter((value) => value > dark + 4 && value < light - 4).length, 'soft').to.be.within(3, 16);
    expect(
      row.every((value, i) => !i || value > row[i - 1] - 2),
      'no grain',
    ).to.be.true;
    const top = Array.from({ length: 100 * 20 }, (_, i) => at(110 + (i % 100), 80 + Math.floor(i / 100)));
    expect(Math.max(...top) - Math.min(...top), 'no acne').to.be.below(2);
  });
});

describe('metal', () => {
  it('reflects the same light as a diffuse surface, and no more', async () => {
    // A fully rough white metal and a white diffuse surface both reflect all of a uniform light.
    const stage = await fromAbove(`<stage-light type="ambient" intensity="1.2"></stage-light>
      <mesh-shape size="2" position="-2 0 0" color="white" roughness="1" metalness="1"></mesh-shape>
      <mesh-shape size="2" position="2 0 0" color="white" roughness="1"></mesh-shape>`);
    const [metal, paint] = along(stage, -2, 2);
    expect(metal).to.be.closeTo(paint, 4);
  });
});

describe('<stage-light>', () => {
  it('as a sun shines evenly, in its colour, from its position toward the origin', async () => {
    const stage = await fromAbove(`${FLOOR}${ROOF}<stage-light id="sun" position="5 5 0" shadows></stage-light>`);
    const [far, shaded, near] = along(stage, -4, -2, 2);
    expect(far).to.be.closeTo(near, 2);
    expect(shaded).to.be.below(near - 40);
    Object.assign(byId(stage).sun, { color: 'red', intensity: 8, position: '-5 5 0' });
    expect(huesAt(stage, [-2, 0, 0], [2, 0, 0])).to.equal('red grey');
  });

  it('as ambient light shines on every side alike', async () => {
    const stage = await fromAbove(`<stage-light type="ambient" color="lime" shadows></stage-light>
      <mesh-shape shape="sphere" size="4" color="white"></mesh-shape>`);
    const [left, top, right] = along(stage, -1.8, 0, 1.8);
    expect(huesAt(stage, [0, 0, 0])).to.equal('green');
    for (const side of [left, right]) expect(side).to.be.closeTo(top, 3);
  });

  it('as a point fades with distance, ends at its range, follows its parent and can be hidden', async () => {
    const stage = await fromAbove(`${FLOOR}<scene-group id="group">
      <stage-light id="lamp" type="point" intensity="3" position="0 1 0"></stage-light></scene-group>`);
    const { lamp, group } = byId(stage);
    const [under, near, far] = along(stage, 0, 1.5, 5);
    expect(under).to.be.above(near + 50);
    expect(near).to.be.above(far + 30);
    lamp.range = 1.7;
    const [outOfRange, night] = along(stage, 1.5, 5);
    expect(outOfRange).to.be.closeTo(night, 2);
    group.position = '5 0 0';
    expect(along(stage, 5)[0]).to.be.above(night + 100);
    group.hidden = true;
    expect(along(stage, 5)[0]).to.be.closeTo(night, 2);
  });

  it('as a spot lights a circle as wide as its cone, where it looks', async () => {
    const stage = await fromAbove(
      `${FLOOR}<stage-light id="spot" type="spot" cone="45" position="0 2 0"></stage-light>`,
    );
    const pool = () => region(stage.capture(), (pixel) => brightness(pixel) > 60);
    expect(pool().width / SCALE).to.be.closeTo(4, 0.3);
    Object.assign(byId(stage).spot, { cone: 10, aim: '3 0 1' });
    const { x, y } = pool();
    expect((x - 160) / SCALE).to.be.closeTo(3.3, 0.4);
    expect((y - 90) / SCALE).to.be.closeTo(1.1, 0.2);
  });

  for (const type of ['point', 'spot']) {
    it(`as a ${type} casts shadows only when asked, without acne`, async () => {
      const light = `<stage-light id="lamp" type="${type}" cone="80" intensity="40" position="0 4 0"></stage-light>`;
      const stage = await fromAbove(FLOOR + ROOF + light);
      const open = Array.from({ length: 100 }, (_, i) => 1.3 + i / SCALE);
      const [plain, ...before] = along(stage, 0.75, ...open);
      byId(stage).lamp.shadows = true;
      const [shaded, ...after] = along(stage, 0.75, ...open);
      expect(shaded).to.be.below(plain - 80);
      after.forEach((value, i) => expect(value).to.be.closeTo(before[i], 1));
    });
  }

  it('gives shadows to six lights, reports the seventh, and gives it the first free shadow map', async () => {
    const dim = '<stage-light type="spot" shadows intensity="0.01" position="0 4 0"></stage-light>';
    const last = '<stage-light id="last" type="spot" shadows position="0 4 0"></stage-light>';
    const stage = await fromAbove(FLOOR + ROOF + dim.repeat(6) + last + dim);
    expectWarnings('<stage-light id="last"> shadows: only 6 point and spot lights can throw shadows');
    expect(along(stage, 0.75)[0]).to.be.above(150);
    stage.lastElementChild.remove();
    stage.querySelector('stage-light').remove();
    expect(along(stage, 0.75)[0]).to.be.below(80);
  });

  it('is off past the 256th, with one problem for all of those', async () => {
    await stageOf('<stage-light type="ambient"></stage-light>'.repeat(300));
    expectWarnings('a stage can have only 256 lights; this one is off.');
  });

  it('makes it night when there are only lamps', async () => {
    const stage = await stageOf('<stage-light type="point"></stage-light>');
    expect(brightness(colorAt(stage, [0, 0, 0]))).to.be.below(50);
    expect(getComputedStyle(stage).color, 'the HUD').to.equal('rgb(255, 255, 255)');
    stage.firstElementChild.type = 'sun';
    expect(brightness(colorAt(stage, [0, 0, 0]))).to.be.above(150);
    expect(getComputedStyle(stage).color, 'the HUD').to.equal('rgb(0, 0, 0)');
  });
});
