import { expect } from '@open-wc/testing';
import { keyPress } from '../support/devices.js';
import { stageOf } from '../support/page.js';
import { recentPeak, tap, until } from './ears.js';

const taps = tap(window);

describe('<stage-sound> with real Ogg files', () => {
  for (const name of ['break', 'coin', 'jump']) {
    it(`plays ${name}.ogg when a prop breaks, to its end`, async () => {
      await keyPress('KeyQ');
      const stage = await stageOf(`<destroyable-prop>
        <stage-sound event="prop-break" src="/third-party/kenney/platformer/sounds/${name}.ogg"></stage-sound>
      </destroyable-prop>`);
      const sound = stage.querySelector('stage-sound');
      stage.querySelector('destroyable-prop').break();
      let peak = 0;
      await until(() => {
        peak = Math.max(peak, recentPeak(taps.at(-1)));
        return !sound.playing;
      });
      expect(peak).to.be.within(0.03, 1);
    });
  }
});
