// These events are made by script, so that every browser can run them. test/input has the browser's own.
import { expect } from '@open-wc/testing';
import { mount, stageOf } from '../support/page.js';

/** Returns true if the page may still act on the key. */
const key = (type, code, target = document.activeElement, more = {}) =>
  target.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true, composed: true, cancelable: true, ...more }));

const jumping = (stage) => stage.step() && stage.input.down('jump');

describe('hard cases of input', () => {
  it('a key is released when the window loses the focus', async () => {
    const stage = await stageOf();
    key('keydown', 'Space');
    expect(jumping(stage)).to.equal(true);
    window.dispatchEvent(new Event('blur'));
    expect(jumping(stage)).to.equal(false);
  });

  it('a touch that is cancelled is released', async () => {
    const stage = await stageOf('<touch-button always></touch-button>');
    const touch = (type) =>
      stage.firstElementChild.dispatchEvent(
        new PointerEvent(type, { pointerId: 7, pointerType: 'touch', bubbles: true }),
      );
    touch('pointerdown');
    expect(jumping(stage)).to.equal(true);
    touch('pointercancel');
    expect(jumping(stage)).to.equal(false);
  });

  for (const control of [
    '<input>',
    '<textarea></textarea>',
    '<select></select>',
    '<p contenteditable>a</p>',
    '<input type="range">',
    '<div role="slider" tabindex="0"></div>',
    '<video tabindex="0"></video>',
  ]) {
    it(`the game gets nothing from ${control}`, async () => {
      const stage = await stageOf('<character-body><player-control></player-control></character-body>');
      stage.step();
      expect(key('keydown', 'ArrowLeft', mount(control).firstElementChild)).to.equal(true);
      stage.step();
      expect(stage.input.axis('move').x).to.equal(0);
    });
  }

  it('only the focused one of two stages moves', async () => {
    const stages = [await stageOf(), await stageOf()];
    for (const [i, stage] of stages.entries()) {
      stage.focus();
      key('keydown', 'Space');
      expect(stages.map(jumping)).to.eql([i === 0, i === 1]);
      key('keyup', 'Space');
    }
  });

  it('arrows scroll the page unless the game has them', async () => {
    const stage = await stageOf();
    stage.focus();
    expect(key('keydown', 'ArrowDown')).to.equal(true);
    stage.input.axis('move');
    expect([key('keydown', 'ArrowDown'), key('keydown', 'PageDown')]).to.eql([false, true]);
  });

  it('a key that goes down and up between two steps is pressed for one', async () => {
    const stage = await stageOf();
    key('keydown', 'Space');
    key('keyup', 'Space');
    expect([1, 2].map(() => stage.step() && stage.input.pressed('jump'))).to.eql([true, false]);
  });
});
