import { expect } from '@open-wc/testing';
import { hear, tap, tone, until } from '../effects/ears.js';
import { Room } from '../net/stages.js';
import { keyDown, keyPress, keyUp, mouse, plugGamepad, touch, within } from '../support/devices.js';
import { byId, expectWarnings, listen, nextTask } from '../support/page.js';
import { gameOf, PAD, pushButtons } from './games.js';

const taps = tap(window);
const COUNTER = `<flow-var name="n" value="0"></flow-var>
  <flow-activator id="add"><flow-set name="n" value="n + 1"></flow-set></flow-activator>`;
const ADD = '<button id="button" commandfor="add" command="--activate">Add</button>';
const ENDING = `<flow-var name="over" value="false"></flow-var><input-action name="jump"></input-action>
  <hud-panel id="ending" test="over"><button id="again" autofocus>Again</button> <button id="quit">Quit</button></hud-panel>`;

function end(stage) {
  stage.vars.over = true;
  stage.step();
}

afterEach(() => localStorage.clear());

describe('a pause', () => {
  it('drops the clicks, keys, buttons and touches made during it, but not a held direction', async () => {
    const { stage, button } = await gameOf(`${COUNTER}
      <button id="button" commandfor="add" command="--activate">
        Add<flow-activator event="click"><flow-set name="n" value="n + 10"></flow-set></flow-activator>
      </button>
      <flow-script><flow-start>
        <flow-wait event="click" from="#button"></flow-wait><flow-set name="n" value="n + 100"></flow-set>
      </flow-start></flow-script>
      <touch-button action="fire" always></touch-button>`);
    stage.step();
    stage.pause();
    await mouse.click(within(button));
    await keyDown('Space', 'KeyW');
    plugGamepad().push(PAD.x);
    await touch.down(1, within(stage.querySelector('touch-button')));
    stage.draw();
    stage.resume();
    stage.step(3);
    expect(stage.vars.n).to.equal(0);
    expect(['jump', 'use', 'fire', 'move'].filter((action) => stage.input.down(action))).to.eql(['move']);
    await touch.up(1);
    await keyUp('Space');
    await mouse.click(within(button));
    stage.step(3);
    expect(stage.vars.n).to.equal(111);
  });

  it('is ended by a while-paused touch button, whose press the rest of the game never hears', async () => {
    const { stage } = await gameOf(
      `<input-action name="go" while-paused></input-action><touch-button action="go" always></touch-button>
      <flow-activator event="action-press" while-paused><flow-do target="#game" action="resume"></flow-do></flow-activator>
      <flow-activator event="action-press"><flow-set name="heard" value="true"></flow-set></flow-activator>`,
      'id="game" paused',
    );
    await touch.down(1, within(stage.querySelector('touch-button')));
    stage.step(2);
    expect([stage.paused, stage.vars.heard]).to.eql([false, undefined]);
  });

  it('reports a while-paused activator that waits', async () => {
    const { stage, slow } = await gameOf(
      '<flow-activator id="slow" while-paused><flow-wait seconds="1"></flow-wait></flow-activator>',
      'paused',
    );
    const hash = stage.hash();
    slow.activate();
    expectWarnings('no time passes during a pause');
    expect(stage.hash()).to.equal(hash);
  });

  it('lets while-paused sounds play, through a bus whose slider works, and holds the others in place', async () => {
    await keyPress('KeyQ');
    const { stage, music, short, slider, bus } = await gameOf(`
      <stage-sound id="music" flat while-paused bus="music" src="${tone(30)}"></stage-sound>
      <stage-sound id="short" flat volume="2" src="${tone(0.7)}"></stage-sound>
      <hud-panel><sound-bus id="bus" name="music" volume="0.8"><input id="slider" type="range"></sound-bus></hud-panel>`);
    const level = async () => (stage.draw(), (await hear(taps.at(-1))).level);
    music.play();
    short.play();
    await until(() => taps.length && taps.at(-1).context.currentTime > 0.05);
    stage.pause();
    expect([await level(), slider.value]).to.satisfy(
      ([heard, value]) => Math.abs(heard - 0.2) < 0.02 && value === '80',
    );
    await mouse.click(within(slider));
    expect(await level()).to.be.closeTo(0.125, 0.02);
    await mouse.click(within(slider, 0.01));
    for (let i = 0; i < 3; i++) expect(await level()).to.be.below(0.01);
    stage.resume();
    expect(await level()).to.be.closeTo(0.5, 0.04);
    stage.restart();
    expect(bus.volume).to.equal(0);
  });

  it('reports a bus that is missing', async () => {
    await keyPress('KeyQ');
    await gameOf(
      `<sound-bus name="music"></sound-bus><stage-sound bus="musik" autoplay src="${tone(1)}"></stage-sound>`,
    );
    expectWarnings('did you mean "music"');
  });
});

describe('a panel with a control', () => {
  it('ignores a key, a touch and a gamepad button that went down before it opened', async () => {
    const { stage, ending, again } = await gameOf(ENDING);
    const clicks = listen(ending, 'click');
    const pad = plugGamepad();
    stage.focus();
    await keyDown('Space', 'Enter');
    await touch.down(1, within(stage, 0.4));
    pad.push(PAD.a);
    end(stage);
    stage.draw();
    await keyDown('Space', 'Enter');
    await keyUp('Space', 'Enter');
    await touch.up(1);
    pad.push(PAD.a, 0);
    stage.draw();
    expect(clicks).to.have.length(0);
    await mouse.click(within(again));
    expect(clicks).to.have.length(1);
  });

  it('ignores a jump that is being hammered as it opens, until that has rested', async () => {
    const { stage, ending } = await gameOf(ENDING);
    const clicks = listen(ending, 'click');
    const pad = plugGamepad();
    let now = performance.now();
    const jumpAfter = async (milliseconds) => {
      now += milliseconds;
      await keyPress('Space');
      await pushButtons(stage, pad, 'a');
    };
    stage.focus();
    performance.now = () => now;
    try {
      await jumpAfter(0);
      end(stage);
      for (let i = 0; i < 3; i++) await jumpAfter(300);
      expect(clicks).to.have.length(0);
      await jumpAfter(600);
      expect(clicks).to.have.length(2);
    } finally {
      delete performance.now;
    }
  });

  it('takes the d-pad and A from a running game, until B gives them back', async () => {
    const { stage, ending } = await gameOf(ENDING);
    const [clicks, presses] = [listen(ending, 'click'), listen(stage, 'action-press')];
    const pad = plugGamepad();
    end(stage);
    await pushButtons(stage, pad, 'down', 'a', 'b', 'a');
    expect(clicks.targets.map(({ id }) => id)).to.eql(['quit']);
    expect(presses.details).to.eql([{ action: 'jump', player: 1 }]);
  });

  it('leaves the gamepad to the game if it is there from the start', async () => {
    const { stage } = await gameOf(`${COUNTER}<hud-panel test="n < 5">${ADD}</hud-panel>`);
    const presses = listen(stage, 'action-press');
    await pushButtons(stage, plugGamepad(), 'a');
    expect([presses.length, stage.vars.n]).to.eql([1, 0]);
  });

  it('frees a locked mouse', async () => {
    const { stage } = await gameOf(ENDING);
    await mouse.click(within(stage));
    await stage.shadowRoot.querySelector('[part=picture]').requestPointerLock();
    end(stage);
    await until(() => !document.pointerLockElement);
  });
});

describe('<hud-panel pause>', () => {
  const SHOP = `${COUNTER}<hud-panel id="shop" test="n < 2" pause>${ADD}</hud-panel>`;

  it('gives its buttons the one step that they need, which a replay repeats without stopping', async () => {
    const { stage, shop, button } = await gameOf(SHOP);
    const recording = stage.record();
    await stage.settled;
    await mouse.click(within(button));
    stage.advance(0.05);
    expect([stage.vars.n, stage.tick, shop.open]).to.eql([1, 1, true]);
    await pushButtons(stage, plugGamepad(), 'a');
    expect([stage.vars.n, shop.open, stage.paused]).to.eql([2, false, false]);
    const hash = stage.hash();
    const playback = await stage.replay(await recording.stop());
    stage.advance(0.08);
    expect([playback.position, playback.desync, stage.hash()]).to.eql([playback.length, null, hash]);
  });

  it('closes when the stage is resumed, opens again after a restart, and lets go when removed', async () => {
    const { stage, shop } = await gameOf(SHOP);
    stage.resume();
    stage.advance(0.05);
    expect([shop.open, stage.tick]).to.eql([false, 3]);
    stage.restart();
    expect([shop.open, stage.paused]).to.eql([true, true]);
    shop.remove();
    await nextTask();
    expect(stage.paused).to.equal(false);
  });

  it('lets go when the panel around it closes', async () => {
    const { stage } = await gameOf(
      `${COUNTER}<hud-panel test="n == 0"><hud-panel pause>Ready?</hud-panel></hud-panel>`,
    );
    const seen = [0, 1, 0].map((n) => ((stage.vars.n = n), stage.draw(), stage.paused));
    expect(seen).to.eql([true, false, true]);
  });

  it('still waits after a menu has opened and closed over it', async () => {
    const { stage, shop, menu, button } = await gameOf(`${SHOP}<game-menu id="menu"></game-menu>`);
    await keyPress('KeyP');
    expect(menu.open).to.equal(true);
    await keyPress('Enter');
    stage.advance(0.05);
    expect([menu.open, shop.open, stage.tick, document.activeElement]).to.eql([false, true, 0, button]);
  });
});

describe('<game-menu>', () => {
  it('is translated by slots, leaves out what it is told to, and leaves the game its own P', async () => {
    const { menu } = await gameOf(`<input-action name="punch" keys="KeyP"></input-action>
      <game-menu id="menu" without="quality fullscreen controls"><b slot="resume">Weiter</b></game-menu>`);
    await keyPress('KeyP');
    expect(menu.open).to.equal(false);
    menu.show();
    const buttons = [...menu.shadowRoot.querySelectorAll('button')].map(({ textContent }) => textContent);
    expect(buttons).to.eql(['Weiter', 'Restart']);
  });

  it('opens when the player frees a locked mouse', async () => {
    const { stage, menu } = await gameOf(`<scene-group id="head"></scene-group>
      <stage-camera mode="first-person" target="#head"></stage-camera><game-menu id="menu"></game-menu>`);
    const locked = new Promise((resolve) => document.addEventListener('pointerlockchange', resolve, { once: true }));
    await mouse.click(within(stage));
    await locked;
    document.exitPointerLock();
    await until(() => menu.open);
  });

  it('switches to full screen and back, and remembers it', async () => {
    const { stage, menu } = await gameOf('<game-menu id="menu"></game-menu>', 'save-key="wide" style="height: 420px"');
    menu.show();
    for (const on of [true, false]) {
      await mouse.click(within(menu.shadowRoot.querySelector('[role=switch]')));
      await until(() => localStorage.getItem('hybrid-stage:setting:["wide","fullscreen"]')?.includes(on));
      expect(stage.matches(':fullscreen')).to.equal(on);
    }
  });

  it('does not stop a session, and takes only its own player out of it', async () => {
    const room = await Room.playing('<input-action name="jump"></input-action><game-menu id="menu"></game-menu>');
    const [own, other] = room.stages;
    own.focus();
    await keyPress('Escape');
    await keyDown('KeyW');
    const presses = listen(other, 'action-press');
    const { tick } = other;
    room.run(30);
    expect([byId(own).menu.open, own.paused, other.paused, presses.length]).to.eql([true, false, false, 0]);
    expect(other.tick - tick).to.be.above(25);
    await keyPress('Escape');
    room.run(10);
    expect(presses.details).to.eql([{ action: 'move', player: 1 }]);
  });
});
