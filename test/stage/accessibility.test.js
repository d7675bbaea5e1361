import { expect } from '@open-wc/testing';
import { keyDown, keyPress, keyUp } from '../support/devices.js';
import { listen, mount, nextTask, stageOf } from '../support/page.js';

describe('a stage, for the keyboard and screen readers', () => {
  it('takes the focus as an application with the name that the page gave it', async () => {
    mount('<h1 id="heading">Coin Dash</h1>');
    const stage = await stageOf('<p>Score</p>');
    stage.focus();
    const focused = stage.shadowRoot.activeElement;
    const names = [focused.ariaLabel];
    for (const [name, value] of [
      ['title', 'A title'],
      ['aria-label', 'A label'],
      ['aria-labelledby', 'heading'],
    ]) {
      stage.setAttribute(name, value);
      await nextTask();
      names.push(focused.ariaLabel);
    }
    expect([focused.role, ...names]).to.eql(['application', 'Game', 'A title', 'A label', 'Coin Dash']);
    expect(focused.querySelector('slot'), 'the HUD is outside the application, to be read as a page').to.equal(null);
  });

  it('never traps the focus, even in a game that has Tab', async () => {
    const before = mount('<button>Before</button>').firstElementChild;
    const stage = await stageOf(
      '<input-action name="map" keys="Tab"></input-action><input-action name="run" keys="Shift"></input-action>',
    );
    const after = mount('<button>After</button>').firstElementChild;
    const presses = listen(stage, 'action-press');
    const focusAfter = async (...codes) => {
      for (const code of codes) await keyPress(code);
      stage.step();
      return document.activeElement;
    };
    before.focus();
    expect([await focusAfter('Tab'), presses.length]).to.eql([stage, 0]);
    expect([await focusAfter('Tab'), presses.length]).to.eql([stage, 1]);
    expect(await focusAfter('Escape', 'Tab')).to.equal(after);
    await keyDown('ShiftLeft');
    expect([await focusAfter('Tab'), await focusAfter('Tab')]).to.eql([stage, before]);
    await keyUp('ShiftLeft');
  });
});
