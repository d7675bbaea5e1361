import { expect } from '@open-wc/testing';
import { byId, stageOf, stepUntil } from '../support/page.js';

async function playground() {
  const html = await (await fetch(new URL('../../demo/playground/index.html', import.meta.url))).text();
  const [, attributes, markup] = /<hybrid-stage([^>]*)>(.*)<\/hybrid-stage>/s.exec(html);
  const stage = await stageOf(markup, attributes);
  const elements = byId(stage);
  const { hero } = elements;
  const wait = (done) => (stage.input.set('move', null), stepUntil(stage, done));
  /** Runs to a place, and jumps whenever `jumps` says so. */
  const run = (x, z, jumps = () => false) =>
    stepUntil(stage, () => {
      const [right, ahead] = [x - hero.position.x, hero.position.z - z];
      stage.input.set('move', [2 * right, 2 * ahead]);
      stage.input.set('jump', hero.grounded && jumps());
      return stage.paused || (hero.grounded && Math.hypot(right, ahead) < 0.2);
    });
  return { stage, ...elements, wait, run };
}

describe('the Playground demo', () => {
  for (const way of ['lift', 'spring']) {
    it(`is won by the ${way}, without a fall`, async () => {
      const { stage, hero, ferry, lift, arm, wait, run } = await playground();
      hero.addEventListener('out-of-bounds', () => expect.fail(`fell at ${JSON.stringify(hero.position)}`));
      const leap = (x, z) => {
        const { tick } = stage;
        run(x, z, () => stage.tick === tick + 2);
      };
      run(way === 'lift' ? -3.6 : 0, -3);
      run(way === 'lift' ? -3.6 : 0, -10);
      run(-1, -19.3);
      wait(() => ferry.position.z > -21.8);
      run(-1, -21.7);
      wait(() => ferry.position.z < -28.2);
      run(0, -33.5);
      wait(() => Math.abs(arm.rotation.y - 60) < 1);
      run(-1.2, -38);
      run(0.3, -41.6);
      leap(1, -44.9);
      leap(-1, -48);
      leap(0, -51.2);
      run(0, -64.8, () => hero.position.z < -54 && hero.position.z > -60);
      if (way === 'lift') {
        run(-2, -65.5);
        wait(() => lift.position.y < 1.35);
        run(-2, -67.6);
        wait(() => lift.position.y > 5.25);
      } else {
        stage.input.set('move', [1, 0]);
        stepUntil(stage, () => hero.velocity.y > 10);
      }
      run(0, -73.5);
      expect(stage.vars.won).to.equal(true);
    });
  }

  it('puts a faller back at the last flag, and is lost with the last heart', async () => {
    const { stage, hero, life } = await playground();
    hero.position = [0, 2.4, -32];
    stage.step(3);
    stage.input.set('move', [-1, 0]);
    stepUntil(stage, () => life.value === 4);
    expect(hero.position).to.eql({ x: 0, y: 3, z: -32 });
    stepUntil(stage, () => stage.paused);
    expect([life.value, stage.vars.won]).to.eql([0, false]);
  });
});
