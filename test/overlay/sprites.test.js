import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, nextTask, stageOf } from '../support/page.js';
import { brightness, colorAt, isBlue, isGreen, isRed, pixelAt, region } from '../support/pixels.js';
import { ABOVE, BLACK, FRONT, centroid, imageOf, lettersAt } from './art.js';

const QUARTERS = imageOf('rg', 'bw');
const CORNERS = [
  [-0.5, -0.5],
  [0.5, -0.5],
  [-0.5, 0.5],
  [0.5, 0.5],
];
const middleOf = (stage) => lettersAt(stage.capture(), [0, 0]);

for (const where of ['', 'in-scene']) {
  describe(`<flat-sprite ${where}>`, () => {
    const sprite = (attributes) => `<flat-sprite ${where} ${attributes}></flat-sprite>`;

    for (const [plane, view] of Object.entries({ backdrop: FRONT, ground: ABOVE })) {
      it(`is upright on a ${plane} that comes later in the document, and rotates clockwise`, async () => {
        const stage = await stageOf(sprite(`id="a" src="${QUARTERS}" size="2"`) + view.replace('hidden', ''), BLACK);
        expect(lettersAt(stage.capture(), ...CORNERS)).to.equal('rgbw');
        byId(stage).a.angle = 90;
        expect(lettersAt(stage.capture(), ...CORNERS)).to.equal('brwg');
      });
    }

    it(where ? 'is hidden behind a 3D thing' : 'is over a 3D thing in front of it', async () => {
      const pillar = '<mesh-shape position="1 0 2" size="2" color="blue"></mesh-shape>';
      const stage = await stageOf(FRONT + pillar + sprite('color="red" size="2 1"'), BLACK);
      expect(region(stage.capture(), isRed)).to.include({ left: 140, width: where ? 20 : 40, height: 20 });
    });

    it('is drawn over earlier and farther sprites, and blends and tints', async () => {
      const stage = await stageOf(
        FRONT + sprite('id="a" color="red"') + sprite(`id="b" src="${imageOf('w')}" color="lime"`),
        BLACK,
      );
      const { a, b } = byId(stage);
      expect(middleOf(stage)).to.equal('g');
      a.position = '0 0 1';
      expect(middleOf(stage)).to.equal('r');
      a.opacity = 0.5;
      const [red, green] = pixelAt(stage.capture(), { x: 160, y: 90 });
      expectNear({ x: red, y: green }, [128, 128], 3);
      a.remove();
      expect(middleOf(stage)).to.equal('g');
      b.hide();
      expect(middleOf(stage)).to.equal('k');
    });

    it('plays its sheet in game time, and starts a new frame range from its beginning', async () => {
      const stage = await stageOf(FRONT + sprite(`id="a" src="${QUARTERS}" frames="2 2" fps="10"`), BLACK);
      const { a } = byId(stage);
      const play = (count, each = () => {}) =>
        Array.from({ length: count }, () => {
          each();
          const letter = middleOf(stage);
          stage.step(6);
          return letter;
        }).join('');
      expect(play(5)).to.equal('rgbwr');
      expect(play(3, () => (a.frame = '2..3'))).to.equal('bwb');
      Object.assign(a, { frame: '1..0', oneShot: true });
      expect(play(3)).to.equal('grr');
      stage.restart();
      expect(play(2)).to.equal('rg');
    });

    it('takes its aspect ratio from its frame, and is pixelated', async () => {
      const stage = await stageOf(FRONT + sprite(`src="${imageOf('rgbb')}" frames="2" frame="0"`), BLACK);
      const image = stage.capture();
      expect(region(image, isRed)).to.include({ left: 140, count: 400 });
      expect(region(image, isGreen)).to.include({ left: 160, count: 400 });
    });

    it('is a character’s appearance, and faces the way that the character last moved', async () => {
      const hero = `<character-body id="hero" planar gravity-scale="0" color="magenta" size="3">${sprite(`src="${QUARTERS}" size="2"`)}</character-body>`;
      const stage = await stageOf(FRONT + hero, BLACK);
      const seen = (x, steps) => {
        byId(stage).hero.move([x, 0, 0]);
        stage.step(steps);
        byId(stage).hero.move('0');
        stage.step(2);
        return lettersAt(stage.capture(), ...CORNERS, [1.3, 0]);
      };
      expect(seen(0.2, 30)).to.equal('rgbwk');
      expect(seen(-0.2, 1)).to.equal('grwbk');
    });

    it('is picked ahead of what it covers', async () => {
      const stage = await stageOf(
        FRONT +
          sprite('id="a" size="4"') +
          sprite('id="b" size="2"') +
          '<mesh-shape id="box" position="0 0 2"></mesh-shape>',
      );
      const { left, top } = stage.getBoundingClientRect();
      const picked = [160, 175, 195, 210].map((x) => stage.pick(left + x, top + 90)?.element.id);
      expect(picked).to.eql([where ? 'box' : 'b', 'b', 'a', undefined]);
    });
  });
}

describe('<flat-sprite>', () => {
  it('has the same perspective on the canvas as in the scene', async () => {
    const stage = await stageOf(
      `<stage-camera position="2 3 5" look-at="0 0 0"></stage-camera><flat-sprite id="a" src="${QUARTERS}" size="4"></flat-sprite>`,
      BLACK,
    );
    const onTop = stage.capture();
    byId(stage).a.inScene = true;
    const inScene = stage.capture();
    for (const channel of [0, 1, 2]) {
      const { x, y } = centroid(inScene, channel);
      expectNear(centroid(onTop, channel), [x, y], 0.5);
    }
  });

  it('faces the camera as a billboard, with the nearer in front', async () => {
    const stage = await stageOf(
      `<stage-camera projection="orthographic" view-height="9" position="9 5 0" look-at="0 0 0"></stage-camera>
      <flat-sprite billboard in-scene color="blue" position="0.9 0.5 0" size="0.5"></flat-sprite>
      <flat-sprite billboard in-scene src="${QUARTERS}" size="2"></flat-sprite>`,
      BLACK,
    );
    const image = stage.capture();
    expect(lettersAt(image, ...CORNERS, [0.1, -0.1])).to.equal('rgbwb');
    expect(region(image, isBlue).height).to.equal(25);
  });

  it('casts the shadow of its opaque pixels when asked to', async () => {
    const stage = await stageOf(`${ABOVE.replace('hidden', 'color="white"')}
      <stage-light type="sun" position="4 4 0" shadows></stage-light>
      <flat-sprite id="a" in-scene src="${imageOf('r.')}" size="2" position="0 3 0"></flat-sprite>`);
    const light = () => [-3.5, -2.5].map((x) => brightness(colorAt(stage, [x, 0, 0])));
    const [before] = light();
    byId(stage).a.shadows = true;
    const [shaded, clear] = light();
    expect(shaded).to.be.below(before - 40);
    expect(clear).to.be.closeTo(before, 5);
  });

  it('gives a body its collider', async () => {
    const stage = await stageOf(`${FRONT}
      <rigid-body type="fixed" position="0 -0.5 0" size="9 1 9"></rigid-body>
      <rigid-body id="crate" planar position="0 3 0"><flat-sprite size="4 3"></flat-sprite></rigid-body>`);
    stage.step(90);
    expectNear(byId(stage).crate.position, [0, 1.5, 0], 0.02);
  });

  it('is framed by the default camera', async () => {
    const stage = await stageOf('<flat-sprite at="60 -40" color="red"></flat-sprite>', BLACK);
    expect(region(stage.capture(), isRed).count).to.be.above(1000);
  });

  it('draws many sprites with one image in one call, and frees them', async () => {
    const stage = await stageOf(FRONT, BLACK);
    stage.draw();
    const before = stage.stats;
    const crowd = Array.from(
      { length: 300 },
      (_, i) => `<flat-sprite in-scene src="${QUARTERS}" frames="2" at="${i / 50} 0"></flat-sprite>`,
    );
    stage.insertAdjacentHTML('beforeend', `<scene-group>${crowd.join('')}</scene-group>`);
    await stage.settled;
    stage.draw();
    expect(stage.stats.drawCalls).to.equal(before.drawCalls + 1);
    stage.lastElementChild.remove();
    await nextTask();
    stage.draw();
    expect(stage.stats).to.include({ textures: before.textures, geometries: before.geometries });
  });

  it('reports a missing image and a frame past the sheet’s end, and shows its colour', async () => {
    const stage = await stageOf(
      `${FRONT}<flat-sprite id="a" color="red" frames="4" frame="2..4"></flat-sprite>`,
      BLACK,
    );
    const errors = listen(byId(stage).a, 'error');
    byId(stage).a.src = '/no-such.png';
    await stage.settled;
    expectWarnings('frames="4 1" ends at frame 3', 'the server answered 404');
    expect(errors).to.have.length(1);
    expect(middleOf(stage)).to.equal('r');
  });
});
