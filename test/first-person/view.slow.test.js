import { expect } from '@open-wc/testing';
import { keyPress, mouse, touch, within } from '../support/devices.js';
import { byId, expectNear, expectWarnings, frames, listen, stageOf } from '../support/page.js';
import { isBlue, isGreen, isRed, region } from '../support/pixels.js';
import { rangeOf, turn } from './range.js';

const GUN = '<mesh-shape id="weapon" color="red" position="0.3 -0.25 -0.8" size="0.1 0.1 1"></mesh-shape>';
const seen = (stage, test) => region(stage.capture(), test);

async function until(stage, done) {
  for (let i = 0; i < 100 && !done(); i++) {
    stage.draw();
    await frames(1);
  }
  expect(done(), String(done)).to.equal(true);
}

afterEach(() => document.exitPointerLock());

describe('what a first-person camera holds', () => {
  it('keeps its place in the picture through turns and shakes, and is drawn whole against a wall', async () => {
    const { stage, p1, eyes1 } = await rangeOf(GUN.replace('color', 'outline="lime 2" color'));
    const before = seen(stage, isRed);
    expect(before.count).to.be.above(300);
    expect([before.x > 170, before.y > 100]).to.eql([true, true]);
    p1.position = '0 0.9 -5.15';
    turn(stage, 20, -10);
    eyes1.shake(2);
    stage.step(3);
    const after = seen(stage, isRed);
    expectNear(after, [before.x, before.y], 1.5);
    expect(after.count).to.be.closeTo(before.count, before.count / 20);
    expect(seen(stage, isGreen).count).to.be.above(100);
    expect(seen(stage, isBlue).count).to.be.above(40_000);
  });

  it('is an ordinary thing for another camera, which a wall hides', async () => {
    const cameras = `<stage-camera id="side" position="4 1.6 0" look-at="0 1.5 0" blend="0"></stage-camera>
      <stage-camera id="behind" position="0 1.6 -9" look-at="0 1.5 0" blend="0"></stage-camera>`;
    const { stage, side, behind } = await rangeOf(GUN, cameras);
    side.activate();
    expect(seen(stage, isRed).count).to.be.above(100);
    behind.activate();
    expect(seen(stage, isRed).count).to.equal(0);
  });

  it('is cosmetic, also when the mode is set later, and a body in it is a problem', async () => {
    const stage = await stageOf(`<stage-camera id="eyes">${GUN}</stage-camera>`);
    const { eyes, weapon } = byId(stage);
    eyes.mode = 'first-person';
    stage.step();
    const hash = stage.hash();
    weapon.position = '0 0 -2';
    turn(stage, 90);
    stage.draw();
    expect(stage.hash()).to.equal(hash);
    weapon.innerHTML = '<rigid-body></rigid-body>';
    stage.step();
    expectWarnings('first-person camera');
  });
});

describe('first person on real devices', () => {
  it('turns by a drag on the picture or on a button, and only a tap presses `primary`', async () => {
    const { stage, button } = await rangeOf('', '<touch-button id="button" action="use" always></touch-button>');
    const presses = listen(stage, 'action-press');
    const drag = async (from, by) => {
      await touch.down(1, from);
      stage.step();
      await touch.move(1, { x: from.x + by, y: from.y });
      await touch.up(1);
      stage.step();
      const { x, z } = stage.input.aim().direction;
      return (Math.atan2(x, -z) * 180) / Math.PI;
    };
    expect(await drag(within(stage, 0.2, 0.3), 100)).to.be.closeTo(35, 1);
    expect(await drag(within(button), -60)).to.be.closeTo(14, 1);
    await drag(within(stage, 0.2, 0.3), 0);
    expect(presses.details.map(({ action }) => action)).to.eql(['use', 'fire']);
  });

  it('frees the mouse for an ending, keeps it free, and locks it again with the click that restarts', async () => {
    const ending = `<flow-var name="over" value="false"></flow-var>
      <hud-panel test="over"><button id="again" commandfor="game" command="--restart">Again</button></hud-panel>`;
    const { stage, again } = await rangeOf('', ending);
    stage.id = 'game';
    await mouse.click(within(stage));
    await until(stage, () => document.pointerLockElement === stage);
    stage.vars.over = true;
    stage.step();
    await until(stage, () => !document.pointerLockElement);
    await mouse.click(within(stage, 0.05, 0.05));
    await frames(5);
    expect(document.pointerLockElement).to.equal(null);
    await mouse.click(within(again));
    stage.step();
    expect(stage.vars.over).to.equal(false);
    await until(stage, () => document.pointerLockElement === stage);
  });

  it('lets the menu rebind mouse buttons, in place of keys and the other way round', async () => {
    const actions = `<input-action name="fire" pointer="primary"></input-action><input-action name="zoom" keys="KeyZ"></input-action>`;
    const stage = await stageOf(`${actions}<game-menu></game-menu>`, 'style="height: 420px" save-key="mouse"');
    const menu = stage.lastElementChild;
    const part = (selector) => within(menu.shadowRoot.querySelector(selector));
    const cell = (label) => part(`[aria-label^="${label}, Keyboard"]`);
    const bound = () =>
      ['fire', 'zoom'].map((action) => {
        const { keys, pointer } = stage.input.bindings.actions.find(({ name }) => name === action);
        return [...keys, ...pointer].join();
      });
    menu.show();
    await mouse.click(part('[part~=controls]'));
    for (const button of ['left', 'left']) await mouse.click(cell('Zoom'), button);
    expect(bound()).to.eql(['primary', 'primary']);
    expect(menu.shadowRoot.querySelector('[role=status]').textContent).to.contain('Fire, Zoom');
    for (const button of ['left', 'right']) await mouse.click(cell('Zoom'), button);
    await mouse.click(cell('Fire'));
    await keyPress('KeyF');
    expect(bound()).to.eql(['KeyF', 'secondary']);
    await mouse.click(part('[part~=reset]'));
    expect(bound()).to.eql(['primary', 'KeyZ']);
  });
});
