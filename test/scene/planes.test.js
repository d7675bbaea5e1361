import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, stageOf } from '../support/page.js';
import { isRed, region } from '../support/pixels.js';

/** Each faces its plane squarely, at 10 pixels a metre. */
const STANDS = { ground: '0 20 0', backdrop: '0 0 20' };

for (const [kind, stand] of Object.entries(STANDS)) {
  describe(`at and angle on a ${kind} plane`, () => {
    const scene = (attributes) =>
      stageOf(`<${kind}-plane hidden></${kind}-plane>
        <stage-camera position="${stand}" projection="orthographic" view-height="18"></stage-camera>
        <scene-group id="arm" ${attributes}><mesh-shape position="4 0 0" color="red"></mesh-shape></scene-group>`);
    const tip = (stage) => region(stage.capture(), isRed);

    it('has x to the right and y down the screen', async () => {
      expectNear(tip(await scene('at="3 2"')), [230, 110], 0.6);
    });

    it('turns clockwise as Canvas 2D does, from an attribute and from the property', async () => {
      const stage = await scene('angle="30"');
      const onCanvas = (degrees) => new DOMMatrix().translate(160, 90).rotate(degrees).transformPoint({ x: 40 });
      expectNear(tip(stage), [onCanvas(30).x, onCanvas(30).y], 0.6);
      byId(stage).arm.angle = -120;
      expectNear(tip(stage), [onCanvas(-120).x, onCanvas(-120).y], 0.6);
    });

    it('reads the angle that a 3D rotation is drawn at', async () => {
      const stage = await scene(`rotation="${kind === 'ground' ? '0 90 0' : '0 0 90'}"`);
      expectNear(tip(stage), [160, 50], 0.6);
      expect(byId(stage).arm.angle).to.be.closeTo(-90, 1e-6);
    });

    it('keeps the third coordinate', async () => {
      const { arm } = byId(await scene('position="7 7 7"'));
      arm.at = [1, 2];
      expectNear(arm.position, kind === 'ground' ? [1, 7, 2] : [1, -2, 7]);
    });
  });
}

describe("an element's plane", () => {
  it('is the one that it names, else the one around it, else the first', async () => {
    const { named, inside, outside } = byId(
      await stageOf(`<scene-group id="outside" at="1 2"></scene-group>
        <ground-plane id="floor" position="0 -1 0"></ground-plane>
        <backdrop-plane position="10 0 0">
          <scene-group id="inside" at="1 2"></scene-group>
          <scene-group id="named" plane="floor" at="1 2"></scene-group>
        </backdrop-plane>`),
    );
    expectNear(outside.worldPosition, [1, 0, 2]);
    expectNear(inside.worldPosition, [11, -2, 0]);
    expectNear(named.worldPosition, [1, 0, 2]);
  });

  it('must be a plane', async () => {
    const stage = await stageOf(
      '<scene-group id="a"></scene-group><scene-group id="b" plane="a" at="1 2"></scene-group>',
    );
    expectNear(byId(stage).b.position, [1, 0, 2]);
    expectWarnings('expected a <ground-plane> or a <backdrop-plane>');
  });
});
