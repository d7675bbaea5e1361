import { expect } from '@open-wc/testing';
import { expectWarnings, listen } from '../support/page.js';
import { colorAt, isGreen, isRed } from '../support/pixels.js';
import { found, isWater, sceneOf, wall } from './scene.js';

describe('text, lines, decals and water', () => {
  it('draws a <mesh-text> in its exact colour, and follows its text', async () => {
    const { stage, text } = await sceneOf(
      '<mesh-text id="text" position="3 2 0" size="4" color="#c81e14">█</mesh-text>',
    );
    expect(colorAt(stage, [3, 2, 0])).to.eql([200, 30, 20, 255]);
    const one = found(stage);
    text.textContent = '███';
    expect(found(stage).width).to.be.closeTo(3 * one.width, 0.4);
    expect(text.getBoundingClientRect().width, 'the page does not show it too').to.equal(0);
    text.remove();
    expect(found(stage).count).to.equal(0);
  });

  it('says where the text of a <mesh-text> goes when it is in an attribute', async () => {
    await sceneOf('<mesh-text value="One"></mesh-text><mesh-text text="Two"></mesh-text>');
    expectWarnings('value="One": there is no such attribute (put the text between the tags)', 'text="Two"');
  });

  it('draws a <mesh-line> between elements, and a <mesh-trail> that breaks at a teleport', async () => {
    const { stage, mover } = await sceneOf(`
      <scene-group id="mover"><mesh-trail color="lime" end-color="lime" width="1" life="5"></mesh-trail></scene-group>
      <mesh-line position="0 6 0" to="mover" color="red" width="0.4"></mesh-line>`);
    expect(isRed(colorAt(stage, [0, 3, 0]))).to.equal(true);
    stage.addEventListener('step', () => (mover.position = [mover.position.x + 0.2, 0, 0]));
    stage.step(15);
    mover.position = [8, 0, 0];
    stage.step(10);
    expect([1.5, 5, 9].map((x) => isGreen(colorAt(stage, [x, -0.2, 0])))).to.eql([true, false, true]);
    expect(isRed(colorAt(stage, [5, 3, 0]))).to.equal(true);
    stage.restart();
    expect(found(stage, isGreen).count).to.equal(0);
  });

  it('leaves at most `max` marks of a <mesh-decal>, which follow their wall and go with it', async () => {
    const { stage, target } = await sceneOf(
      wall('id="target"', '<mesh-decal event="shot" size="3" max="2" color="red"></mesh-decal>'),
    );
    for (const x of [-3, 0, 3])
      target.dispatchEvent(new CustomEvent('shot', { detail: { point: [x, 0, 0], normal: [0, 0, 1] } }));
    expect([-3, 0, 3].map((x) => isRed(colorAt(stage, [x, 0, 0])))).to.eql([false, true, true]);
    target.position = [0, 3, -0.5];
    expect(found(stage).y).to.be.closeTo(3, 0.2);
    target.remove();
    expect(found(stage).count).to.equal(0);
  });

  it('shows less of what is deeper in a <water-surface>, and floats bodies by their density', async () => {
    const { stage, water, ball, stone } = await sceneOf(
      `<water-surface id="water" size="30 8 30" waves="0" foam="0"></water-surface>
      <rigid-body type="fixed" position="0 -8.5 0" size="40 1 40" color="red"></rigid-body>
      <mesh-shape position="-5 -0.6 0" size="4 1 4" color="red"></mesh-shape>
      <rigid-body id="ball" shape="sphere" position="5 2 5" mass="261.8"></rigid-body>
      <rigid-body id="stone" position="8 2 5" mass="2500"></rigid-body>`,
      '<stage-camera position="0 14 8" look-at="0"></stage-camera>',
    );
    expect(isRed(colorAt(stage, [-5, -0.1, 0]))).to.equal(true);
    expect(isWater(colorAt(stage, [2, 0, 0]))).to.equal(true);
    const splashes = listen(water, 'water-splash');
    stage.step(700);
    expect(splashes.details.map(({ other }) => other)).to.have.members([ball, stone]);
    expect(ball.position.y).to.be.closeTo(0, 0.01);
    expect(ball.sleeping).to.equal(true);
    expect(stone.position.y).to.be.closeTo(-7.5, 0.02);
    water.disabled = true;
    expect(isRed(colorAt(stage, [2, 0, 0]))).to.equal(true);
  });
});
