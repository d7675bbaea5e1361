// Needs a page of its own: Chromium loses a second finger's events in one that has been touched.
import { expect } from '@open-wc/testing';
import { keyDown, keyPress, keyUp, mouse, plugGamepad, touch, within } from '../support/devices.js';
import { byId, expectNear, expectWarnings, frames, listen, mount, stageOf } from '../support/page.js';

const DIAGONAL = Math.SQRT1_2;

function expectAxis(stage, expected, { name = 'move', player = 1, tolerance } = {}) {
  stage.step();
  expectNear(stage.input.axis(name, player), expected, tolerance);
}

/** Steps, and gives the actions that went down as "action player". */
function presses(stage) {
  const events = listen(stage, 'action-press');
  stage.step();
  return events.details.map(({ action, player }) => `${action} ${player}`);
}

describe('the keyboard', () => {
  it('moves by WASD and the arrows, never faster on a diagonal', async () => {
    const stage = await stageOf();
    await keyDown('KeyW');
    expectNear(stage.input.axis('move'), [0, 0]);
    expectAxis(stage, [0, 1]);
    await keyDown('ArrowLeft');
    expectAxis(stage, [-DIAGONAL, DIAGONAL]);
    await keyUp('KeyW', 'ArrowLeft');
    expectAxis(stage, [0, 0]);
  });

  it('counts a key that goes down and up between two steps, for one step', async () => {
    const stage = await stageOf();
    const events = listen(stage, 'action-press', 'action-release');
    await keyPress('Space');
    stage.step();
    expect(stage.input.pressed('jump')).to.equal(true);
    stage.step();
    expect([stage.input.pressed('jump'), stage.input.down('jump')]).to.eql([false, false]);
    expect(events.types).to.eql(['action-press', 'action-release']);
    expect(events.details[0]).to.eql({ action: 'jump', player: 1 });
  });

  it('presses once while a key repeats', async () => {
    const stage = await stageOf();
    await keyDown('KeyE');
    expect(presses(stage)).to.eql(['use 1']);
    await keyDown('KeyE');
    expect(presses(stage)).to.eql([]);
    expect(stage.input.down('use')).to.equal(true);
  });

  it('releases keys when the window loses the focus', async () => {
    const stage = await stageOf();
    await keyDown('KeyD');
    expectAxis(stage, [1, 0]);
    const frame = mount('<iframe></iframe>').firstElementChild;
    frame.contentWindow.focus();
    expectAxis(stage, [0, 0]);
    window.focus();
  });

  it('gives the game nothing that is typed in a field, even one in the HUD or in a shadow root', async () => {
    const stage = await stageOf('<input id="name"><div id="chat"></div><input-action name="move"></input-action>');
    const { name, chat } = byId(stage);
    chat.attachShadow({ mode: 'open' }).innerHTML = '<textarea></textarea>';
    for (const field of [name, chat.shadowRoot.firstChild]) {
      field.focus();
      await keyPress('KeyW');
      expect([presses(stage), field.value]).to.eql([[], 'w']);
    }
  });

  it('goes only to the focused one of two stages, as a gamepad does', async () => {
    const stages = [await stageOf(), await stageOf()];
    await keyPress('Space');
    expect(stages.map(presses)).to.eql([[], []]);
    await mouse.click(within(stages[1]));
    await keyPress('Space');
    plugGamepad().push(2);
    expect(stages.map(presses)).to.eql([[], ['jump 1', 'use 1']]);
  });

  it('leaves the arrows to scroll the page unless the game has them', async () => {
    const stage = await stageOf();
    const kept = [];
    const listening = new AbortController();
    addEventListener('keydown', (event) => kept.push(event.defaultPrevented), listening);
    await keyPress('ArrowDown');
    stage.input.axis('move');
    await keyPress('ArrowDown');
    await keyPress('PageDown');
    listening.abort();
    expect(kept).to.eql([false, true, false]);
  });

  it('leaves shortcuts to the browser, unless the modifier is bound', async () => {
    const stage = await stageOf();
    await keyDown('ControlLeft');
    await keyPress('ArrowUp');
    expect(presses(stage)).to.eql([]);
    await keyUp('ControlLeft');
    stage.input.rebind('crouch', { keys: 'ctrl' });
    await keyDown('ControlLeft', 'ArrowUp');
    expect(presses(stage)).to.eql(['crouch 1', 'move 1']);
  });

  it('forgets what is tapped during a pause, and ignores keys with no-input', async () => {
    const stage = await stageOf('', 'paused');
    await keyPress('Space');
    stage.resume();
    expect(presses(stage)).to.eql([]);
    stage.noInput = true;
    await keyDown('Space');
    plugGamepad().push(0);
    stage.input.set('use', true);
    expect(presses(stage)).to.eql(['use 1']);
  });
});

describe('<input-action>', () => {
  it('binds keys as people type them, and releases them when it is removed', async () => {
    const stage = await stageOf('<input-action name="fire" keys="f, ENTER shift"></input-action>');
    for (const code of ['KeyF', 'Enter', 'ShiftRight']) {
      await keyPress(code);
      expect(presses(stage), code).to.eql(['fire 1']);
    }
    await keyDown('KeyF');
    stage.firstElementChild.remove();
    expect(presses(stage)).to.eql([]);
  });

  it('makes an axis', async () => {
    const stage = await stageOf('<input-action name="turn" left-keys="KeyQ" right-keys="KeyE"></input-action>');
    await keyDown('KeyQ');
    expectAxis(stage, [-1, 0], { name: 'turn' });
  });

  it('replaces only what it gives of a built-in action', async () => {
    const stage = await stageOf('<input-action name="jump" keys="KeyZ"></input-action>');
    await keyPress('Space');
    expect(presses(stage)).to.eql([]);
    plugGamepad().push(0);
    expect(presses(stage)).to.eql(['jump 1']);
  });

  it('lets two players share a keyboard', async () => {
    const stage = await stageOf(`
      <input-action name="move" player="2" keys="ArrowUp ArrowDown ArrowLeft ArrowRight"></input-action>
      <ground-plane></ground-plane>
      <character-body id="one" position="-1 0.9 0"><player-control></player-control></character-body>
      <character-body id="two" position="1 0.9 0"><player-control player="2"></player-control></character-body>
      <stage-camera position="0 5 10" look-at="0 0 0"></stage-camera>`);
    await keyDown('KeyA', 'ArrowDown');
    expectAxis(stage, [-1, 0]);
    expectAxis(stage, [0, -1], { player: 2 });
    stage.step(30);
    const { one, two } = byId(stage);
    expect(one.position.x).to.be.below(-2);
    expect(two.position.z).to.be.above(1);
  });

  it('names what is wrong', async () => {
    await stageOf(`
      <input-action name="fire" keys="Spcae"></input-action>
      <input-action name="dash" buttons="strat" pointer="thumb"></input-action>
      <input-action keys="KeyF"></input-action>
      <input-action name="move" keys="KeyA KeyD"></input-action>`);
    expectWarnings('did you mean "Space"', 'did you mean "start"', '"thumb"', 'needs a name', 'up, left, down, right');
  });
});

describe('input.set', () => {
  it('holds until set again, and adds to the keys', async () => {
    const stage = await stageOf();
    stage.input.set('move', { x: 0.5, y: 0 });
    stage.step(3);
    expectAxis(stage, [0.5, 0]);
    await keyDown('KeyA');
    expectAxis(stage, [-0.5, 0]);
    stage.input.set('move', null);
    expectAxis(stage, [-1, 0]);
  });

  it('counts a press that is over before the step, for any player, and reports bad values', async () => {
    const stage = await stageOf();
    stage.input.set('fire', true, 2);
    stage.input.set('fire', false, 2);
    stage.input.set('move', { x: NaN, y: 0 });
    stage.input.set('jump', true, 0);
    expect(presses(stage)).to.eql(['fire 2']);
    expectWarnings('input.set("move"', 'a player from 1');
  });

  it('is in snapshots, while bindings are not in the hash', async () => {
    const stage = await stageOf();
    stage.input.set('jump', true);
    stage.step();
    const [snapshot, hash] = [stage.snapshot(), stage.hash()];
    stage.step();
    stage.insertAdjacentHTML('beforeend', '<input-action name="fire" keys="KeyF"></input-action>');
    stage.restore(snapshot);
    expect([stage.input.pressed('jump'), stage.hash()]).to.eql([true, hash]);
  });
});

describe('a gamepad', () => {
  it('drives the built-in actions', async () => {
    const stage = await stageOf();
    const pad = plugGamepad();
    pad.axes = [0, -1, 1, 0];
    pad.push(0);
    pad.push(2);
    expect(presses(stage)).to.eql(['jump 1', 'look 1', 'move 1', 'use 1']);
    expectAxis(stage, [0, 1]);
    expectAxis(stage, [1, 0], { name: 'look' });
    pad.axes = [0, 0, 0, 0];
    pad.push(13);
    pad.push(14);
    expectAxis(stage, [-DIAGONAL, -DIAGONAL]);
  });

  it('has a round dead zone, from whose edge the push grows', async () => {
    const stage = await stageOf();
    const pad = plugGamepad();
    pad.axes = [0.12, 0.12, 0, 0];
    expect(presses(stage)).to.eql([]);
    pad.axes = [0.23, 0, 0, 0];
    expectAxis(stage, [0.04, 0]);
    pad.axes = [0.99, -0.1, 0, 0];
    expectAxis(stage, [0.995, 0.1], { tolerance: 0.001 });
    stage.input.deadZone = 0.5;
    pad.axes = [0.4, 0, 0, 0];
    expectAxis(stage, [0, 0]);
  });

  it('gives how far a trigger is pulled', async () => {
    const stage = await stageOf('<input-action name="gas" buttons="RT"></input-action>');
    const [, second] = [plugGamepad(), plugGamepad()];
    second.push(7, 0.05);
    expect(presses(stage)).to.eql([]);
    second.push(7, 0.6);
    expectAxis(stage, [0.6, 0], { name: 'gas', player: 2 });
  });

  it('keeps its player while others come and go, and lets go when unplugged', async () => {
    const stage = await stageOf();
    const [first, second] = [plugGamepad(), plugGamepad()];
    first.push(0);
    expect(presses(stage)).to.eql(['jump 1']);
    first.unplug();
    second.push(0);
    expect([presses(stage), stage.input.down('jump')]).to.eql([['jump 2'], false]);
    plugGamepad().push(2);
    expect(presses(stage)).to.eql(['use 1']);
    stage.input.assignGamepad(1, 1);
    expect(stage.input.gamepads.map(({ player }) => player)).to.eql([2, 1]);
  });

  it('takes player 1 from a device with no mapping, whose resting axes do not move the view', async () => {
    const stage = await stageOf();
    plugGamepad('').axes = [0, 0, -1, -1];
    plugGamepad().push(0);
    expect(presses(stage)).to.eql(['jump 1']);
  });
});

describe('on-screen controls', () => {
  const CONTROLS = '<touch-stick id="stick" always></touch-stick><touch-button id="button" always></touch-button>';

  it('follow two fingers at once, also off their edges', async () => {
    const stage = await stageOf(CONTROLS);
    const { stick, button } = byId(stage);
    await touch.down(0, within(stick));
    expectAxis(stage, [0, 0]);
    await touch.move(0, within(stick, 1.5, 0.5));
    await touch.down(1, within(button));
    expect(presses(stage)).to.eql(['jump 1', 'move 1']);
    expectAxis(stage, [1, 0], { tolerance: 0.02 });
    await touch.up(1);
    await touch.move(0, within(stick, 0.5, 0.3));
    expectAxis(stage, [0, 0.54], { tolerance: 0.03 });
    expect(stage.input.down('jump')).to.equal(false);
    expect(within(stick.shadowRoot.querySelector('[part=knob]')).y).to.be.closeTo(within(stick, 0.5, 0.3).y, 1);
    await touch.up(0);
    expectAxis(stage, [0, 0]);
  });

  for (const [cause, happen] of Object.entries({
    'the touch is cancelled': () => touch.cancel(),
    'they are removed': (stage) => stage.replaceChildren(),
    'the window loses the focus': () => dispatchEvent(new Event('blur')),
  })) {
    it(`let go when ${cause}`, async () => {
      const stage = await stageOf(CONTROLS);
      await touch.down(0, within(stage.children[0], 0.1, 0.5));
      await touch.down(1, within(stage.children[1]));
      stage.step();
      const released = listen(stage, 'action-release');
      await happen(stage);
      stage.step();
      expect(released.details.map(({ action }) => action)).to.eql(['jump', 'move']);
    });
  }

  it('count a tap between two steps, for their player', async () => {
    const stage = await stageOf('<touch-button action="fire" player="2" always></touch-button>');
    await mouse.click(within(stage.firstElementChild));
    expect(presses(stage)).to.eql(['fire 2']);
  });

  it('appear at the first touch, inside the stage and clear of each other', async () => {
    const stage = await stageOf(`<touch-stick></touch-stick><touch-stick action="look"></touch-stick>
      ${'<touch-button></touch-button>'.repeat(4)}`);
    stage.style.cssText = 'width: 700px; height: 400px';
    const boxes = () => [...stage.children].map((control) => control.getBoundingClientRect());
    expect(boxes().filter(({ width }) => width)).to.eql([]);
    await frames(2);
    await touch.down(0, within(stage));
    const outer = stage.getBoundingClientRect();
    boxes().forEach((a, i, all) => {
      expect(a.width).to.be.at.least(44);
      expect(a.top > outer.top && a.right < outer.right).to.equal(true);
      for (const b of all.slice(i + 1)) {
        expect(a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top).to.equal(true);
      }
    });
  });
});

describe('a keyboard with another alphabet', () => {
  for (const [layout, forward, use] of [
    ['Russian', 'ц', 'у'],
    ['Greek', 'ς', 'ε'],
    ['French', 'z', 'e'],
  ]) {
    it(`has the same places for its keys (${layout})`, async () => {
      const stage = await stageOf();
      const send = (type, code, key) =>
        document.body.dispatchEvent(new KeyboardEvent(type, { code, key, bubbles: true }));
      send('keydown', 'KeyW', forward);
      send('keydown', 'KeyE', use);
      expect(presses(stage)).to.eql(['move 1', 'use 1']);
      expectAxis(stage, [0, 1]);
      // The layout may be switched while a key is down.
      send('keyup', 'KeyW', 'w');
      expectAxis(stage, [0, 0]);
    });
  }
});

describe('rebinding', () => {
  const fixture = async () => (await fetch(new URL('fixtures/bindings-1.json', import.meta.url))).text();

  it('changes one part, outlasts a restart, and can be undone', async () => {
    const stage = await stageOf();
    stage.input.rebind('move', { upKeys: ['KeyI'] });
    stage.restart();
    await keyDown('KeyI', 'KeyD');
    expectAxis(stage, [DIAGONAL, DIAGONAL]);
    stage.input.rebind('move', null);
    expectAxis(stage, [1, 0]);
  });

  it('reads version 1, also before the stage is on the page, and writes the same', async () => {
    const stage = Object.assign(document.createElement('hybrid-stage'), { manual: true });
    stage.input.bindings = await fixture();
    mount('').append(stage);
    await stage.ready;
    await keyDown('KeyJ', 'Space', 'Enter', 'KeyE');
    expect(presses(stage)).to.eql(['move 1', 'use 1', 'jump 2']);
    expect(stage.input.bindings.actions).to.include.deep.members(JSON.parse(await fixture()).actions);
  });

  it('reads all that release 0.1.0 wrote, and writes the same', async () => {
    const stage = await stageOf();
    const written = await (await fetch(new URL('fixtures/bindings-1-released.json', import.meta.url))).text();
    stage.input.bindings = written;
    expect(stage.input.bindings).to.eql(JSON.parse(written));
  });

  it('goes through JSON unchanged, and back to the page’s own with null', async () => {
    const stage = await stageOf('<input-action name="move" player="2" keys="up left down right"></input-action>');
    const own = stage.input.bindings;
    stage.input.rebind('jump', { keys: '', buttons: [1] });
    const changed = stage.input.bindings;
    stage.input.bindings = null;
    expect(stage.input.bindings).to.eql(own).and.not.eql(changed);
    stage.input.bindings = JSON.stringify(changed);
    expect(stage.input.bindings).to.eql(changed);
  });

  it('keeps what it has when given bad or newer data, and says why', async () => {
    const stage = await stageOf();
    stage.input.rebind('jump', { keys: 'KeyJ' });
    const before = stage.input.bindings;
    const withAction = (action) => ({ version: 1, actions: [{ name: 'use', keys: 'KeyU' }, action] });
    for (const [data, problem] of [
      [(await fixture()).slice(0, 80), 'not JSON'],
      [{ version: 2, players: {} }, 'version 2'],
      ['[]', 'expected what input.bindings returned'],
      [withAction(null), 'actions[1]: expected the name'],
      [withAction({ name: 'jump', keys: ['Spaec'] }), 'did you mean "Space"'],
      [withAction({ name: 'jump', player: 0 }), 'player 0'],
    ]) {
      stage.input.bindings = data;
      expectWarnings(problem);
    }
    stage.input.rebind('jump', { key: 'KeyK' });
    stage.input.rebind('jump', 'KeyK');
    expectWarnings('did you mean "keys"', 'expected an object');
    expect(stage.input.bindings).to.eql(before);
  });
});

for (const native of [true, false]) {
  describe(`a commandfor button, ${native ? 'where the browser has them' : 'where it does not'}`, () => {
    const { prototype } = HTMLButtonElement;
    const own = Object.getOwnPropertyDescriptor(prototype, 'commandForElement');
    before(() => (native ? expect(own).to.be.an('object') : delete prototype.commandForElement));
    after(() => own && Object.defineProperty(prototype, 'commandForElement', own));

    it('acts in the next step, from inside the stage or outside it', async () => {
      const stage = await stageOf(
        '<mesh-shape id="lamp"></mesh-shape><button commandfor="lamp" command="--hide"><b>Off</b></button>',
      );
      const outside = mount('<button commandfor="lamp" command="--show">On</button>').firstElementChild;
      const { lamp } = byId(stage);
      await mouse.click(within(stage.querySelector('b')));
      expect(lamp.hidden).to.equal(false);
      await keyPress('Space');
      expect([presses(stage), lamp.hidden]).to.eql([['jump 1'], true]);
      outside.focus();
      await keyPress('Space');
      expect([presses(stage), lamp.hidden]).to.eql([[], false]);
    });

    it('commands the nearest element of that id', async () => {
      const door = '<mesh-shape id="door"></mesh-shape><button commandfor="door" command="--hide"></button>';
      const other = await stageOf(door);
      const stage = await stageOf(
        `<template id="gate">${door}</template><prefab-copy template="gate" count="3"></prefab-copy>`,
      );
      const buttons = stage.querySelectorAll('button');
      const hidden = () => {
        for (const each of [other, stage]) each.step();
        return [...document.querySelectorAll('[id=door]')].map((element) => element.hidden);
      };
      buttons[1].click();
      expect(hidden()).to.eql([false, false, true, false]);
      buttons[2].addEventListener('click', (event) => event.preventDefault(), { once: true });
      buttons[2].click();
      expect(hidden()).to.eql([false, false, true, false]);
      await new Promise((resolve) => setTimeout(resolve));
      expect([...buttons].map((button) => button.getAttribute('commandfor'))).to.eql(['door', 'door', 'door']);
    });

    it('gives its value as the argument, also in a replay', async () => {
      const stage = await stageOf(`
        <rigid-body id="crate" gravity-scale="0"><hit-points id="points" max="10"></hit-points></rigid-body>
        <button commandfor="crate" command="--hurt" value="4"></button>
        <button commandfor="crate" command="--hurt"></button>
        <button commandfor="crate" command="--impulse" value="0 3 0"></button>`);
      const { crate, points } = byId(stage);
      const state = () => [points.value, Math.round(crate.velocity.y)];
      const recording = stage.record();
      await stage.settled;
      for (const button of stage.querySelectorAll('button')) button.click();
      stage.step(2);
      expect(state()).to.eql([5, 3]);
      await stage.replay(recording.stop());
      expect(state()).to.eql([10, 0]);
      stage.step(2);
      expect(state()).to.eql([5, 3]);
    });

    it('reports a value that is bad, ambiguous or too long', async () => {
      const stage = await stageOf(
        '<rigid-body id="crate"></rigid-body><button commandfor="crate" command="--hurt"></button>',
      );
      const wounds = listen(stage, 'damage');
      for (const value of ['a=b', '1,500', '1'.repeat(5000)]) {
        Object.assign(stage.lastElementChild, { value }).click();
        stage.step();
      }
      expectWarnings('hurt(a=b): expected a number', 'hurt(1,500): expected "1500" or "1.500"', 'over 1000 characters');
      expect(wounds).to.have.length(0);
    });

    it('resumes a paused stage at once, and reports an unknown command', async () => {
      const stage = await stageOf(
        '<button commandfor="game" command="--resume">Go</button><button commandfor="game" command="--restrat">?</button>',
        'id="game" paused',
      );
      for (const button of stage.children) await mouse.click(within(button));
      expect(stage.paused).to.equal(false);
      expectWarnings('did you mean "restart"');
    });
  });
}
