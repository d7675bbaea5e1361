import { expect } from '@open-wc/testing';
import { HERO } from '../models/animation/rigs.js';
import { byId, expectWarnings, nextTask } from '../support/page.js';
import { isBlue, isGreen, isRed, region } from '../support/pixels.js';
import { change, difference, linksDuring } from './lighting.js';
import { SCALE, frontOn, huesAt, imageOf, isLit } from './scenes.js';

const box = (more) => `<mesh-shape color="gray" size="2" ${more}></mesh-shape>`;

/** Expects the pixels of an outline to reach `width` pixels past all that is drawn without it. */
function expectAround(outlined, plain, width) {
  const [line, inside] = [region(outlined, isRed), region(plain, isLit)];
  expect(line.count).to.be.above(0);
  for (const [side, way] of Object.entries({ left: -1, right: 1, top: -1, bottom: 1 }))
    expect(line[side], side).to.be.closeTo(inside[side] + way * width, 1);
}

describe('outline', () => {
  it('goes round one instance of a batch, live, and costs nothing once it is gone', async () => {
    const stage = await frontOn(box('id="one" position="-2 0 0"') + box('id="other" position="2 0 0"'));
    const { one, other } = byId(stage);
    const [plain, { drawCalls, textures }, hash] = [stage.capture(), stage.stats, stage.hash()];
    await change(one, { outline: 'red 4' });
    expect(region(stage.capture(), isRed)).to.include({ left: 66, width: 2 * SCALE + 8, height: 2 * SCALE + 8 });
    expect(huesAt(stage, [-2, 0, 0])).to.equal('grey');
    expect(stage.hash()).to.equal(hash);
    one.outline = null;
    other.outline = '1px solid rgb(0 255 0)';
    expect(linksDuring(() => stage.draw())).to.equal(0);
    expect(region(stage.capture(), isGreen)).to.include({ left: 189, width: 2 * SCALE + 2 });
    expect(region(stage.capture(), isRed).count).to.equal(0);
    other.outline = 'none';
    expect(difference(stage.capture(), plain)).to.equal(0);
    expect(stage.stats).to.include({ drawCalls, textures });
  });

  it('makes one silhouette of a group, and is hidden by what is in front', async () => {
    const stage = await frontOn(`<scene-group id="pair" outline="red 3">
        ${box('position="-1 0 0"')}${box('position="0.5 0 1"')}${box('position="4 0 0" outline="blue 3"')}
      </scene-group>${box('position="-2 1.5 5"')}`);
    expect(huesAt(stage, [-2.05, -0.5, 0], [-0.55, 0, 0], [1.55, 0, 0], [2.95, 0, 0])).to.equal('red grey red blue');
    expect(huesAt(stage, [-2.05, 0.8, 0])).to.equal('grey');
    byId(stage).pair.hidden = true;
    expect(region(stage.capture(), (pixel) => isRed(pixel) || isBlue(pixel)).count).to.equal(0);
    byId(stage).pair.remove();
    await nextTask();
    stage.draw();
    expect(stage.stats.drawCalls).to.equal(2);
  });

  it('follows the pose of a skinned figure, instanced or not', async () => {
    const stage = await frontOn(
      `<gltf-model id="hero" src="${HERO}" clip="Run" fit="4" rotation="0 90 0" recolor="*: white"></gltf-model>`,
    );
    const { hero } = byId(stage);
    stage.step(10);
    const plain = stage.capture();
    await change(hero, { outline: 'red 3' });
    expectAround(stage.capture(), plain, 3);
    expect(hero.object3D.children).to.have.length(1);
    expectAround(stage.capture(), plain, 3);
  });

  it('follows the holes of a cut-out texture', async () => {
    const stage = await frontOn(box(`id="cut" texture="${imageOf(['transparent', 'white', 'white', 'transparent'])}"`));
    const plain = stage.capture();
    await change(byId(stage).cut, { outline: 'red' });
    expect(region(plain, isLit).width).to.be.below(2 * SCALE);
    expectAround(stage.capture(), plain, 2);
  });

  it('refuses what is not a colour and a width', async () => {
    await frontOn(box('outline="3"') + box('outline="red 99"'));
    expectWarnings('outline="3": expected a CSS colour', 'a width of up to 16 pixels');
  });
});
