import { expect } from '@open-wc/testing';
import { plugGamepad } from '../support/devices.js';
import { expectNear, expectWarnings, frames, listen, stageOf } from '../support/page.js';

/** Where a hat switch rests, and its values for up, right, down and left. */
const HAT = { rest: 9 / 7, up: -1, right: -3 / 7, down: 1 / 7, left: 5 / 7 };

let models = 0;

/** Its stick is on axes 3 and 4, with y up. Axes 0 and 1 are triggers, 2 is a hat, and button 7 is stuck. */
function plugOddPad(id = `odd pad ${models++}`) {
  const pad = Object.assign(plugGamepad(''), { id, axes: [-1, -1, HAT.rest, 0.02, -0.01] });
  pad.push(7);
  return pad;
}

const panelOf = (stage) => stage.shadowRoot.querySelector('[part=gamepad-setup]');
const askedOf = (stage) => panelOf(stage)?.querySelector('strong').textContent ?? null;
const click = (stage, text) =>
  [...panelOf(stage).querySelectorAll('button')].find(({ textContent }) => textContent === text).click();

/** Pushes a button, given by its number, or an `[axis, value]`, and lets it go. */
async function tap(pad, input) {
  const [axis, value] = [input].flat();
  const rest = pad.axes[axis];
  for (const pushed of [true, false]) {
    if (value === undefined) pad.push(input, Number(pushed));
    else pad.axes[axis] = pushed ? value : rest;
    await frames(1);
  }
}

async function open(stage) {
  stage.step();
  await stage.settled;
}

/** Answers the panel's questions in turn, where null skips one, and returns them. */
async function answer(stage, pad, inputs) {
  const asked = [];
  for (const input of [0, ...inputs]) {
    asked.push(askedOf(stage));
    if (input === null) click(stage, 'Skip');
    else await tap(pad, input);
  }
  return asked.slice(1);
}

const STICK = [1, -1].map((way) => [4, way]).concat([-1, 1].map((way) => [3, way]));

describe('a gamepad with no standard mapping', () => {
  afterEach(() => {
    for (const key of Object.keys(localStorage)) if (key.includes('odd pad')) localStorage.removeItem(key);
  });

  it('causes no action until it is set up, and its player may decline once and for all', async () => {
    const stage = await stageOf();
    const presses = listen(stage, 'action-press');
    const pad = plugOddPad();
    pad.push(7, 0);
    await open(stage);
    expect(panelOf(stage)).to.equal(null);
    for (let button = 0; button < 17; button++) pad.push(button);
    await open(stage);
    expect(askedOf(stage)).to.equal('press any button');
    click(stage, 'Not now');
    await open(stage);
    expect([panelOf(stage), presses.length]).to.eql([null, 0]);
  });

  it('plays as its player has set it up', async () => {
    const stage = await stageOf('<input-action name="fire" buttons="rt"></input-action>');
    const pad = plugOddPad();
    await open(stage);
    const asked = await answer(stage, pad, [...STICK, 2, 2, null, [1, 1]]);
    expect(asked).to.eql(['move up', 'move down', 'move left', 'move right', 'jump', 'use', 'use', 'fire']);
    const held = () => (stage.step(), ['move', 'jump', 'use', 'fire'].filter((action) => stage.input.down(action)));
    expect([panelOf(stage), held()]).to.eql([null, []]);
    pad.push(0);
    expect(held()).to.eql([]);
    pad.push(2);
    pad.axes = [1, 0.5, HAT.rest, 0, 1];
    expect(held()).to.eql(['move', 'jump', 'fire']);
    expectNear(stage.input.axis('move'), [0, 1]);
    expect(stage.input.axis('fire').x).to.equal(0.75);
  });

  it('moves by a hat switch, diagonals too, and can be set up again', async () => {
    const stage = await stageOf();
    const pad = plugOddPad();
    await open(stage);
    await answer(stage, pad, [...STICK, null, null]);
    stage.input.setUpGamepad(0);
    await answer(stage, pad, [...['up', 'down', 'left', 'right'].map((way) => [2, HAT[way]]), null, null]);
    for (const [value, move] of [
      [HAT.left, [-1, 0]],
      [-5 / 7, [Math.SQRT1_2, Math.SQRT1_2]],
      [HAT.rest, [0, 0]],
      [0, [0, 0]],
    ]) {
      pad.axes[2] = value;
      stage.step();
      expectNear(stage.input.axis('move'), move);
    }
    stage.input.setUpGamepad(5);
    expectWarnings('input.setUpGamepad(5): expected the index of a gamepad with no standard mapping');
  });

  it('is remembered for a later visit, when only new controls are asked for', async () => {
    const first = await stageOf();
    const pad = plugOddPad();
    await open(first);
    await answer(first, pad, [...STICK, 2, null]);
    first.remove();
    // A model that this page has not met is read from storage, as after a reload.
    localStorage.setItem(`hybrid-stage gamepad ${pad.id}b`, localStorage.getItem(`hybrid-stage gamepad ${pad.id}`));
    pad.id += 'b';
    const stage = await stageOf('<input-action name="dash" buttons="b"></input-action>');
    await open(stage);
    expect(await answer(stage, pad, [5])).to.eql(['dash']);
    pad.push(2);
    pad.push(5);
    stage.step();
    expect(['jump', 'dash'].map((action) => stage.input.down(action))).to.eql([true, true]);
  });

  it('is set up afresh if what was stored is damaged, and the panel goes with the pad', async () => {
    const stage = await stageOf();
    localStorage.setItem('hybrid-stage gamepad odd pad x', '{"a": {"button": "7"}}');
    const pad = plugOddPad('odd pad x');
    await open(stage);
    expect([askedOf(stage), stage.input.down('jump')]).to.eql(['press any button', false]);
    pad.unplug();
    await frames(2);
    expect(panelOf(stage)).to.equal(null);
  });

  it('gives up player 1 to a known gamepad that is connected later', async () => {
    const stage = await stageOf();
    plugOddPad().push(7, 0);
    stage.step();
    plugGamepad();
    expect(stage.input.gamepads.map(({ index, player }) => `${index}: ${player}`)).to.eql(['1: 1', '0: 2']);
  });
});
