import { expect } from '@open-wc/testing';
import { FRONT } from '../overlay/art.js';
import { stageOf } from '../support/page.js';
import { isGreen, isRed, region } from '../support/pixels.js';

const SVG =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><path d="M0 0h1v2H0z" fill="red"/><path d="M1 0h1v2H1z" fill="lime"/></svg>';
const ADDRESS = `data:image/svg+xml,${encodeURIComponent(SVG)}`;

describe('an SVG that has only a viewBox', () => {
  for (const [tag, attributes] of [
    ['flat-sprite', 'src'],
    ['flat-sprite', 'in-scene src'],
    ['mesh-shape', 'texture'],
  ]) {
    it(`is drawn whole by <${tag} ${attributes}>`, async () => {
      const stage = await stageOf(`${FRONT}<${tag} size="4" ${attributes}="${ADDRESS}"></${tag}>`);
      const image = stage.capture();
      expect(region(image, isRed).x).to.be.closeTo(140, 2);
      expect(region(image, isGreen).x).to.be.closeTo(180, 2);
    });
  }
});
