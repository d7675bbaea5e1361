import { expect } from '@open-wc/testing';
import { mount, stageOf } from '../support/page.js';

const PILE = `<ground-plane></ground-plane>${[1, 2, 3, 4].map((y) => `<rigid-body position="${y / 5} ${y * 1.2} 0" rotation="${y * 9} 20 0"></rigid-body>`).join('')}`;

describe('hard cases of time', () => {
  it('30, 60, 144 Hz and uneven frames give the same hash at the same tick', async () => {
    const hashes = [];
    for (const frameTimes of [null, [1 / 30], [1 / 60], [1 / 144], [0.004, 0.05, 0.021, 0]]) {
      const stage = await stageOf(PILE, 'hidden');
      stage.addEventListener('step', ({ detail }) => detail.tick === 90 && stage.pause());
      if (!frameTimes) stage.step(90);
      for (let i = 0; stage.tick < 90; i++) stage.advance(frameTimes[i % frameTimes.length]);
      hashes.push(stage.hash());
      stage.step();
      expect(stage.hash()).to.not.equal(hashes.at(-1));
    }
    expect(new Set(hashes).size).to.equal(1);
  });

  it('a tab that was hidden for a minute does not fast-forward', async () => {
    const { requestAnimationFrame } = window;
    let nextFrame;
    window.requestAnimationFrame = (callback) => ((nextFrame = callback), 0);
    const setHidden = (value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    };
    try {
      const stage = mount('<hybrid-stage hidden></hybrid-stage>').firstElementChild;
      await stage.ready;
      for (const now of [0, 50]) nextFrame(now);
      setHidden(true);
      nextFrame(30_000);
      setHidden(false);
      nextFrame(60_000);
      expect(stage.tick).to.equal(3);
      nextFrame(60_050);
      expect(stage.tick).to.equal(6);
    } finally {
      window.requestAnimationFrame = requestAnimationFrame;
      delete document.hidden;
    }
  });
});
