import { expect } from '@open-wc/testing';
import { AdaptiveQuality } from '../../src/core/runtime/adaptive-quality.js';

const REFRESH = 1 / 60;

/** Feeds frames that cost `cost(level, frame)` seconds and wait for the screen. Returns the levels that it went to. */
function run(adaptive, seconds, cost, refresh = REFRESH) {
  const levels = [];
  for (let time = 0, frame = 0; time < seconds; frame++) {
    const { level } = adaptive;
    const taken = Math.ceil(cost(level, frame) / refresh) * refresh;
    adaptive.frame(taken);
    time += taken;
    if (adaptive.level !== level) levels.push(adaptive.level);
  }
  return levels;
}

const light = () => 0.005;
/** On time from level 2. */
const heavy = (level) => [0.04, 0.025, 0.015, 0.01, 0.008][level];

describe('adaptive quality', () => {
  it('leaves frames alone that are on time, at any refresh rate and despite stalls', () => {
    const stalling = (_level, frame) => (frame % 40 ? 0.005 : 0.8);
    for (const hertz of [50, 60, 144]) expect(run(new AdaptiveQuality(4), 120, stalling, 1 / hertz)).to.eql([]);
  });

  it('goes down within seconds, no further than it must, and up when the load has gone', () => {
    const adaptive = new AdaptiveQuality(4);
    expect(run(adaptive, 4, heavy)).to.eql([1, 2]);
    expect(run(adaptive, 12, light)).to.eql([1, 0]);
  });

  it('tries a level that was too slow ever more rarely', () => {
    const adaptive = new AdaptiveQuality(4);
    expect(run(adaptive, 90, heavy)).to.eql([1, 2, 1, 2, 1, 2, 1, 2]);
    run(adaptive, 600, heavy);
    expect(run(adaptive, 600, heavy)).to.eql([1, 2]);
  });

  it('restores the quality permanently where cutting it gains nothing, as under a limit of 30 frames a second', () => {
    expect(run(new AdaptiveQuality(4), 600, light, 1 / 30)).to.eql([1, 2, 3, 4, 0]);
  });

  it('keeps the worst level where that helps but is not enough', () => {
    const adaptive = new AdaptiveQuality(4);
    run(adaptive, 120, (level) => 0.2 - 0.04 * level);
    expect(adaptive.level).to.equal(4);
  });

  it('requires on-time frames again after a slow period', () => {
    const adaptive = new AdaptiveQuality(4);
    run(adaptive, 30, () => 0.045);
    run(adaptive, 30, light);
    expect(run(adaptive, 4, heavy)).to.eql([1, 2]);
  });
});
