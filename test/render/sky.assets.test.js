import { expect } from '@open-wc/testing';
import { stageOf } from '../support/page.js';
import { pixelAt } from '../support/pixels.js';
import { change } from './lighting.js';

describe('<stage-sky> with a photographed panorama', () => {
  it('shows a warm sunset in one direction and a cool sky in another, and lights a white ball', async () => {
    const stage = await stageOf(`<stage-camera position="0 0 5" look-at="0 0 0"></stage-camera>
      <stage-sky src="/third-party/env/venice_sunset_1k.hdr"></stage-sky>
      <mesh-shape shape="sphere" color="white"></mesh-shape>`);
    const warmth = [];
    for (let angle = 0; angle < 360; angle += 45) {
      await change(stage.querySelector('stage-sky'), { angle });
      const image = stage.capture();
      const [red, , blue] = pixelAt(image, { x: 120, y: 60 });
      warmth.push(red - blue);
      expect(pixelAt(image, { x: 160, y: 85 })[1]).to.be.within(90, 254);
    }
    expect(Math.max(...warmth)).to.be.above(20);
    expect(Math.min(...warmth)).to.be.below(-20);
  });
});
