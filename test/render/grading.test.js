import { expect } from '@open-wc/testing';
import { byId } from '../support/page.js';
import { colorAt, pixelAt, region } from '../support/pixels.js';
import { difference, linksDuring } from './lighting.js';
import { frontOn, isLit } from './scenes.js';

const BALL = '<mesh-shape shape="sphere" size="4" color="orange" emissive="orange"></mesh-shape>';
const CORNER = { x: 0, y: 0 };

/** A picture with some of the effects' properties changed, which must compile nothing. */
function pictureWith(stage, properties) {
  const { effects } = byId(stage);
  const before = Object.fromEntries(Object.keys(properties).map((name) => [name, effects[name]]));
  let image;
  Object.assign(effects, properties);
  expect(linksDuring(() => (image = stage.capture()))).to.equal(0);
  Object.assign(effects, before);
  return image;
}

async function graded(background) {
  const stage = await frontOn(`${BALL}<stage-effects id="effects"></stage-effects>`, `background="${background}"`);
  return { stage, plain: stage.capture() };
}

describe('grading by <stage-effects>', () => {
  it('changes saturation, contrast and tint as CSS would', async () => {
    const { stage, plain } = await graded('rgb(200 100 40)');
    const expectColor = (properties, expected) =>
      expected.forEach((value, i) =>
        expect(pixelAt(pictureWith(stage, properties), CORNER)[i]).to.be.closeTo(value, 1.5),
      );
    expectColor({ saturation: 0 }, [117, 117, 117]);
    expectColor({ contrast: 1.5 }, [236, 86, 0]);
    expectColor({ tint: 'rgb(255 0 0 / 50%)' }, [200, 50, 20]);
    expect(difference(stage.capture(), plain)).to.equal(0);
  });

  it('darkens the corners and not the middle', async () => {
    const { stage } = await graded('white');
    const image = pictureWith(stage, { vignette: true });
    expect(pixelAt(image, CORNER)[0]).to.be.closeTo(128, 3);
    expect(pixelAt(image, { x: 160, y: 90 })[1]).to.be.closeTo(colorAt(stage, [0, 0, 0])[1], 1);
  });

  it('has a different picture for each tone mapping, and by default the one without the tag', async () => {
    const { stage, plain } = await graded('black');
    const pictures = [
      plain,
      ...['aces', 'agx', 'reinhard', 'none'].map((toneMapping) => pictureWith(stage, { toneMapping })),
    ];
    pictures.forEach((a, i) => pictures.slice(i + 1).forEach((b) => expect(difference(a, b)).to.be.above(10)));
    byId(stage).effects.remove();
    expect(difference(stage.capture(), plain)).to.be.at.most(1);
  });

  it('draws in equal blocks of one colour, with everything where it was', async () => {
    const { stage, plain } = await graded('black');
    const image = pictureWith(stage, { pixelate: 10 });
    const inBlock = (x, y) => pixelAt(image, { x: x - (x % 10), y: y - (y % 10) });
    for (let x = 0; x < 320; x++) expect(pixelAt(image, { x, y: x % 180 })).to.eql(inBlock(x, x % 180));
    const [ball, blocks] = [plain, pictureWith(stage, { pixelate: 7 })].map((each) => region(each, isLit));
    expect(blocks.width % 7).to.equal(0);
    expect(Math.hypot(blocks.x - ball.x, blocks.y - ball.y)).to.be.below(2);
  });

  it('keeps a transparent stage clear', async () => {
    const { stage } = await graded('transparent');
    expect(pixelAt(pictureWith(stage, { contrast: 0.5, tint: 'red' }), CORNER)).to.eql([0, 0, 0, 0]);
  });
});
