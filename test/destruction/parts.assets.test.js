import { expect } from '@open-wc/testing';
import { stageOf } from '../support/page.js';
import { region } from '../support/pixels.js';

const drawn = (stage) => region(stage.capture(), ([, , , alpha]) => alpha > 128);

describe('props from real files', () => {
  for (const [file, parts, height] of [
    ['fractured/cube_fragments.glb', [8, 8], 1],
    ['kenney/platformer/brick.glb', [10, 30], 1],
    ['gltf/BoxTextured.glb', [12, 12], 0.5],
  ]) {
    it(`breaks ${file} into parts that begin as the whole, and land`, async () => {
      const stage = await stageOf(
        `<stage-camera projection="orthographic" view-height="9" position="0 0 30"></stage-camera>
        <ground-plane position="0 -3 0" hidden></ground-plane><destroyable-prop src="/third-party/${file}" debris-speed="3"></destroyable-prop>`,
        'background="transparent"',
      );
      const whole = drawn(stage);
      expect(stage.raycast('0.3 5 0.3', '0 -1 0').point.y).to.be.closeTo(height, 0.06);
      stage.querySelector('destroyable-prop').break();
      expect(stage.stats.debris).to.be.within(...parts);
      expect(drawn(stage).count / whole.count).to.be.closeTo(1, 0.03);
      stage.step(300);
      const landed = drawn(stage);
      expect(landed.bottom).to.be.closeTo(150, 1);
      expect(landed.top).to.be.above(115);
      expect(landed.width).to.be.above(1.5 * whole.width);
    });
  }
});
