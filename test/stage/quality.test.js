import { expect } from '@open-wc/testing';
import { View } from '../../src/render/renderer/view.js';
import { mount } from '../support/page.js';

const GAME = `
  <ground-plane></ground-plane>
  <rigid-body position="0 9 0" spin="40 90 0" bounce="1"></rigid-body>
  <destroyable-prop position="4 0.5 0"></destroyable-prop>
  <particle-emitter burst="100" life="60"></particle-emitter>`;

describe('quality', () => {
  const { requestAnimationFrame } = window;
  let requested = [];
  let now = 0;

  beforeEach(() => {
    requested = [];
    window.requestAnimationFrame = (callback) => void requested.push(callback);
  });
  afterEach(() => (window.requestAnimationFrame = requestAnimationFrame));

  function feed(count, milliseconds) {
    for (let i = 0; i < count; i++) {
      now += milliseconds;
      for (const callback of requested.splice(0)) callback(now);
    }
  }

  async function gameAt(quality) {
    const attributes = `quality="${quality}" debris-limit="4" style="width: 80px"`;
    const stage = mount(`<hybrid-stage ${attributes}>${GAME}</hybrid-stage>`).firstElementChild;
    await stage.ready;
    await stage.settled;
    // The costs are the test's to choose, so the scene need not be painted.
    stage.runtime.system(View).scene.visible = false;
    return stage;
  }

  async function costsOf(stage) {
    stage.querySelector('destroyable-prop').break();
    const before = stage.stats.particles;
    stage.querySelector('particle-emitter').play();
    stage.step();
    await stage.settled;
    const { pixelRatio, debris, particles } = stage.stats;
    const { width } = stage.shadowRoot.querySelector('.picture canvas');
    const sun = stage.runtime.system(View).scene.children.find(({ shadow, castShadow }) => shadow && castShadow);
    return { pixelRatio, width, shadow: sun.shadow.mapSize.x, debris, particles: particles - before };
  }

  it('"auto" cuts what is cosmetic while frames are late, and the game is the same', async () => {
    const [auto, high] = [await gameAt('auto'), await gameAt('high')];
    for (let i = 0; i < 27; i++) {
      feed(1, 80);
      expect(auto.hash()).to.equal(high.hash());
    }
    expect(await costsOf(auto)).to.eql({ pixelRatio: 0.7, width: 56, shadow: 1024, debris: 2, particles: 50 });
    expect(await costsOf(high)).to.eql({ pixelRatio: 1, width: 80, shadow: 2048, debris: 4, particles: 100 });
    feed(2, 80);
    expect(auto.tick).to.be.above(120);
    expect(auto.hash()).to.equal(high.hash());
  });

  it('"auto" comes back when frames are on time, and not for frames that drew nothing', async () => {
    const stage = await gameAt('auto');
    feed(14, 80);
    stage.pause();
    feed(500, 20);
    expect(stage.stats.pixelRatio).to.equal(0.85);
    stage.resume();
    feed(300, 20);
    expect(stage.stats.pixelRatio).to.equal(1);
  });
});
