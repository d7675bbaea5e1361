import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, listen, mount, stageOf } from '../support/page.js';
import { isRed, pixelAt, region } from '../support/pixels.js';

const FROM_2D = { from: '2d', pixelsPerMetre: 20 };
const FROM_3D = { from: '3d', pixelsPerMetre: 20 };

for (const kind of ['ground', 'backdrop']) {
  const plane = `<${kind}-plane id="plane" hidden></${kind}-plane>`;
  const flat = kind === 'ground' ? '1 0.001 1' : '1 1 0.001';
  const tile = `<mesh-shape id="tile" color="red" size="${flat}"></mesh-shape>`;

  describe(`links through a ${kind} plane`, () => {
    for (const projection of ['perspective', 'orthographic']) {
      it(`draws an element on its 2D object's pixels when the 2D camera leads (${projection})`, async () => {
        const stage = await stageOf(`${plane}${tile}<stage-camera projection="${projection}"></stage-camera>`);
        const { plane: surface, tile: element } = byId(stage);
        const view = { x: 500, y: 300, zoom: 2 };
        const sprite = { x: 540, y: 280, rotation: 0 };
        surface.link(element, sprite, FROM_2D);
        const unlink = surface.linkCamera(view, FROM_2D);
        expect(region(stage.capture(), isRed)).to.include({ left: 220, right: 260, top: 30, bottom: 70 });
        Object.assign(view, { x: 560, zoom: 1 });
        stage.advance(1.5 / 60);
        expect(region(stage.capture(), isRed)).to.include({ left: 130, right: 150, top: 60, bottom: 80 });
        const { left, top } = stage.getBoundingClientRect();
        expectNear(surface.pointAt(left + 140, top + 70), [27, 14], 1e-4);
        unlink();
        expect(stage.project(element.worldPosition).x).not.to.be.closeTo(140, 1);
      });

      it(`gives a 2D camera the stage's centre and scale (${projection})`, async () => {
        const offset = kind === 'ground' ? '0 12 0' : '0 0 12';
        const stage = await stageOf(`${plane}${tile}<scene-group id="hero" at="3 -2"></scene-group>
          <stage-camera mode="follow" target="hero" offset="${offset}" projection="${projection}"></stage-camera>`);
        const view = {};
        byId(stage).plane.linkCamera(view, FROM_3D);
        const drawn = region(stage.capture(), isRed);
        expectNear(view, [60, -40], 1e-4);
        expectNear(drawn, [160 - view.x * view.zoom, 90 - view.y * view.zoom], 0.6);
        expect(drawn.width).to.be.closeTo(20 * view.zoom, 1.1);
      });
    }

    it('rotates an element clockwise on screen for a positive rotation, and converts back', async () => {
      const stage = await stageOf(`${plane}<scene-group id="arm">
        <mesh-shape position="3 0 0" size="0.5" color="red"></mesh-shape></scene-group>`);
      const { plane: surface, arm } = byId(stage);
      const copy = {};
      surface.linkCamera({ x: 0, y: 0 }, FROM_2D);
      surface.link(arm, { x: 0, y: 0, rotation: Math.PI / 2 }, FROM_2D);
      surface.link(arm, copy, FROM_3D);
      expectNear(region(stage.capture(), isRed), [160, 150], 2);
      expect(copy.rotation).to.be.closeTo(Math.PI / 2, 1e-6);
    });
  });
}

describe('link', () => {
  const yard = (more = '') =>
    stageOf(`<ground-plane id="plane"></ground-plane>
      <rigid-body id="paddle" type="kinematic" position="0 0.5 0"></rigid-body>${more}`);

  it("lets a 2D object push bodies, keeps its height, and moves the bodies' linked objects", async () => {
    const stage = await yard('<rigid-body id="crate" position="2 0.5 0"></rigid-body>');
    const { plane, paddle, crate } = byId(stage);
    const [hand, shadow] = [{ x: 0, y: 0 }, {}];
    plane.link(paddle, hand, FROM_2D);
    plane.link(crate, shadow, FROM_3D);
    const hits = listen(paddle, 'collision-start');
    for (let i = 0; i < 60; i++) {
      hand.x += 1;
      stage.step();
    }
    expectNear(paddle.position, [3, 0.5, 0]);
    expect(hits.details.map(({ other }) => other)).to.include(crate);
    expect(shadow.x)
      .to.be.above(78)
      .and.closeTo(crate.at.x * 20, 1e-6);
  });

  it('pushes equally hard on an external clock at 15 and at 60 frames per second', async () => {
    const places = [];
    for (const rate of [15, 60]) {
      const stage = await yard('<rigid-body id="crate" position="2 0.5 0" friction="0"></rigid-body>');
      const { plane, paddle, crate } = byId(stage);
      const hand = { x: 0, y: 0 };
      stage.hidden = true;
      plane.link(paddle, hand, FROM_2D);
      for (let i = 0; i < rate; i++) {
        hand.x += 60 / rate;
        stage.advance(1 / rate);
      }
      places.push(crate.at.x);
    }
    expect(places[0]).to.be.above(3.9).and.closeTo(places[1], 0.01);
  });

  it('puts the object where the element is drawn between two steps', async () => {
    const stage = await yard();
    const { plane, paddle } = byId(stage);
    const sprite = {};
    plane.link(paddle, sprite, FROM_3D);
    paddle.velocity = '6 0 0';
    stage.advance(2.5 / 60);
    expect(sprite.x).to.be.closeTo(3, 1e-6);
  });

  it('draws no frames while the 2D object stands still', async () => {
    const stage = await yard();
    const { plane, paddle } = byId(stage);
    plane.link(paddle, { x: 13.7, y: -4.1, rotation: 7.3 }, FROM_2D);
    plane.linkCamera({ x: 3, y: 4, zoom: 0.7 }, FROM_2D);
    for (let i = 0; i < 3; i++) stage.advance(1 / 60);
    const { frames } = stage.stats;
    for (let i = 0; i < 3; i++) stage.advance(1 / 60);
    expect(stage.stats.frames).to.equal(frames);
  });

  it('may be made before the stage has started, and ends on unlink, removal or destruction', async () => {
    const stage = mount(`<hybrid-stage manual><ground-plane id="plane"></ground-plane>
      ${['a', 'b', 'c'].map((id) => `<scene-group id="${id}"></scene-group>`).join('')}</hybrid-stage>`).firstChild;
    const { plane, a, b, c } = byId(stage);
    const objects = [a, b, c].map(() => ({ x: 20, y: 40 }));
    const [unlink] = [a, b, c].map((element, i) => plane.link(element, objects[i], FROM_2D));
    await stage.ready;
    unlink();
    b.remove();
    objects[2].destroyed = true;
    stage.step();
    stage.append(b);
    for (const object of objects) object.x = 100;
    stage.step();
    expect([a, b, c].map(({ at }) => at.x)).to.eql([1, 0, 1]);
  });

  it('never guesses the direction, and survives bad numbers and a setter that throws', async () => {
    const stage = await yard();
    const { plane, paddle } = byId(stage);
    plane.link(paddle, { x: 20, y: 0 })();
    plane.link(null, { x: 20, y: 0 }, FROM_2D);
    plane.linkCamera({ x: 0, y: 0 }, { from: '2d', pixelsPerMetre: 0 });
    plane.link(paddle, { x: NaN, y: 0 }, FROM_2D);
    plane.link(paddle, Object.freeze({ x: 0, y: 0 }), FROM_3D);
    expect(stage.step(3)).to.equal(3);
    expectNear(paddle.position, [0, 0.5, 0]);
    expectWarnings('which side leads', 'expected a scene element', 'pixelsPerMetre', 'must be numbers', 'now unlinked');
  });
});

describe('pointAt', () => {
  it('inverts `project` on a moved, rotated and scaled plane, and is null on the sky', async () => {
    const stage = await stageOf(`<ground-plane id="plane" position="2 1 0" rotation="0 30 0" scale="2">
        <scene-group id="mark" at="1 -0.5"></scene-group></ground-plane>
      <stage-camera position="0 3 12"></stage-camera>`);
    const { plane, mark } = byId(stage);
    const { left, top } = stage.getBoundingClientRect();
    const { x, y } = stage.project(mark.worldPosition);
    expectNear(plane.pointAt(left + x, top + y), [1, -0.5], 1e-4);
    expect(plane.pointAt(left + 160, top + 1)).to.equal(null);
  });
});

describe('a transparent background', () => {
  it('is clear wherever nothing is drawn', async () => {
    const stage = await stageOf('<mesh-shape color="red"></mesh-shape>', 'background="transparent"');
    const image = stage.capture();
    expect(pixelAt(image, { x: 2, y: 2 })[3]).to.equal(0);
    expect(pixelAt(image, { x: 160, y: 90 })[3]).to.equal(255);
  });

  it('shows only the shadows on a shadows-only plane', async () => {
    const stage = await stageOf(
      `<ground-plane shadows-only></ground-plane><mesh-shape position="0 3 0"></mesh-shape>
      <stage-light position="-1 1 0" shadows></stage-light>
      <stage-camera position="0 20 0" projection="orthographic" view-height="18"></stage-camera>`,
      'background="transparent"',
    );
    const image = stage.capture();
    expect(pixelAt(image, { x: 190, y: 90 })[3]).to.be.within(60, 110);
    expect(pixelAt(image, { x: 130, y: 90 })[3]).to.equal(0);
  });
});
