import { expect } from '@open-wc/testing';
import { keyDown, keyPress, keyUp, mouse, plugGamepad, touch, within } from '../support/devices.js';
import { listen, nextTask } from '../support/page.js';
import { gameOf, pushButtons, revisit, score, scoring } from './games.js';

const MENU = `<input-action name="jump"></input-action><input-action name="dash" keys="KeyX" buttons="b"></input-action>
  <sound-bus id="music" name="music"></sound-bus><game-menu id="menu"></game-menu>
  <input-hint id="hint" action="jump">Jump</input-hint>`;
const ROOMY = 'id="game" style="height: 420px"';

const partOf = (menu, name, index = 0) => menu.shadowRoot.querySelectorAll(`[part~=${name}]`)[index];
const keysOf = (hint) => [...hint.shadowRoot.querySelectorAll('kbd')].map(({ textContent }) => textContent);

describe('menus', () => {
  afterEach(() => localStorage.clear());

  it('waits at a title, which keys close without reaching the game, and which stays closed after a restart', async () => {
    const { stage, title } = await gameOf(`<input-action name="jump" keys="Enter"></input-action>
      <hud-panel id="title" pause><button commandfor="title" command="--close">Play</button></hud-panel>`);
    const presses = listen(stage, 'action-press');
    stage.advance(0.05);
    expect([title.open, stage.paused, stage.tick]).to.eql([true, true, 0]);
    await keyDown('Enter', 'Enter');
    stage.advance(0.05);
    expect([title.open, stage.tick, presses.length]).to.eql([false, 3, 0]);
    stage.restart();
    stage.advance(0.05);
    expect([title.open, stage.tick]).to.eql([false, 3]);
  });

  it('pauses and resumes by a while-paused action, which leaves the hash alone', async () => {
    const { stage } = await gameOf(`<input-action name="pause" keys="KeyP" buttons="start" while-paused></input-action>
      <flow-activator event="action-press" while-paused><flow-do target="#game" action="toggle-pause"></flow-do></flow-activator>`);
    await keyPress('KeyP');
    stage.advance(0.05);
    const hash = stage.hash();
    expect([stage.paused, stage.tick]).to.eql([true, 1]);
    await keyPress('KeyP');
    expect([stage.paused, stage.hash()]).to.eql([false, hash]);
    stage.step();
    const pad = plugGamepad();
    for (const paused of [true, false, true]) {
      await pushButtons(stage, pad, 'start');
      expect(stage.paused).to.equal(paused);
      stage.step();
    }
  });

  it('keeps a best score across a restart, a load and a visit', async () => {
    const { stage } = await gameOf(scoring());
    const save = await stage.save();
    score(stage, 3);
    stage.restart();
    expect({ ...stage.vars }).to.eql({ score: 0, best: 30 });
    await stage.load(save);
    expect(stage.vars.best).to.equal(30);
    const again = await revisit(stage, scoring());
    expect(again.stage.vars.best).to.equal(30);
    again.best.forget();
    expect((await revisit(again.stage, scoring())).stage.vars.best).to.equal(0);
  });

  it('works the menu by keys, shows a conflict, and remembers what was set', async () => {
    const { stage, menu, music, hint } = await gameOf(MENU, ROOMY);
    await keyPress('Escape');
    expect([menu.open, stage.paused]).to.eql([true, true]);
    for (const key of ['Down', 'Down', 'Down', 'Down', 'Left', 'Left', 'Up', 'Up']) await keyPress(`Arrow${key}`);
    expect(music.volume).to.equal(0.9);
    for (const key of ['Enter', 'Enter', 'KeyX']) await keyPress(key);
    expect(partOf(menu, 'card').querySelector('[role=status]').textContent).to.contain('Jump, Dash');
    for (const key of ['Space', 'KeyJ', 'Escape', 'Escape']) await keyPress(key);
    stage.draw();
    expect([menu.open, stage.paused, keysOf(hint)]).to.eql([false, false, ['J']]);

    const again = await revisit(stage, MENU, ROOMY);
    await keyDown('KeyJ');
    again.stage.step();
    await keyUp('KeyJ');
    expect([again.stage.input.pressed('jump'), again.music.volume]).to.eql([true, 0.9]);
    for (const part of ['opener', 'controls', 'reset']) await mouse.click(within(partOf(again.menu, part)));
    again.stage.draw();
    expect(keysOf(again.hint)).to.eql(['Space']);
  });

  it("leaves the focus on a page's own button in the menu after a click", async () => {
    const { stage, menu, own } = await gameOf('<game-menu id="menu"><button id="own">Hint</button></game-menu>', ROOMY);
    const clicks = listen(own, 'click');
    await keyPress('Escape');
    await mouse.click(within(own));
    await keyPress('Enter');
    expect([clicks.types.length, menu.open, stage.paused]).to.eql([2, true, true]);
  });

  it('works the menu by gamepad and by touch, and the hint follows the device', async () => {
    const { stage, menu, hint } = await gameOf(`${MENU}<touch-button>Hop</touch-button>`, ROOMY);
    const presses = listen(stage, 'action-press');
    const pad = plugGamepad();
    await pushButtons(stage, pad, 'start', 'down', 'down', 'a', 'right', 'a', 'y', 'b', 'down', 'left');
    expect([keysOf(hint), stage.volume]).to.eql([['Y'], 0.95]);
    await pushButtons(stage, pad, 'b');
    expect([menu.open, stage.paused, presses.length]).to.eql([false, false, 0]);
    for (const [part, open] of Object.entries({ opener: true, resume: false })) {
      await touch.down(1, within(partOf(menu, part)));
      await touch.up(1);
      await nextTask();
      expect(menu.open).to.equal(open);
    }
    expect(keysOf(hint)).to.eql(['Hop']);
  });
});
