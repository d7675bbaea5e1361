import { expect } from '@open-wc/testing';
import { listen, stepUntil } from '../support/page.js';
import { NAV, YARD, actor, block, gap, goTo, level, wallWithGap } from './levels.js';

const KINDS = {
  characters: (x, z, rules) => actor(`${x} 0.9 ${z}`, rules),
  'kinematic bodies': (x, z, rules) =>
    `<rigid-body type="kinematic" shape="sphere" size="0.6" position="${x} 0.3 ${z}"><actor-brain>${rules}</actor-brain></rigid-body>`,
};

const rows = (count, make, rules, x = -8, z = 1) =>
  Array.from({ length: count }, (_, i) => make(x + (i % 6), z + Math.floor(i / 6), rules)).join('');

const actorsIn = (stage) => [...stage.querySelectorAll('actor-brain')].map(({ parentElement }) => parentElement);

/** Watches a crowd: the least distance between two, and how often one reverses from one step to the next. */
function watch(stage) {
  const actors = actorsIn(stage);
  const seen = { closest: Infinity, reversals: 0, moves: 0 };
  let [last, moves] = [actors.map(({ position }) => position), []];
  stage.addEventListener('step', () => {
    const now = actors.map(({ position }) => position);
    now.forEach((a, i) => now.slice(0, i).forEach((b) => (seen.closest = Math.min(seen.closest, gap(a, b)))));
    const next = now.map(({ x, z }, i) => ({ x: x - last[i].x, z: z - last[i].z }));
    seen.reversals += moves.filter(({ x, z }, i) => x * next[i].x + z * next[i].z < -1e-4).length;
    seen.moves += next.filter(({ x, z }) => x || z).length;
    [last, moves] = [now, next];
  });
  return seen;
}

describe('a crowd', () => {
  for (const [kind, make] of Object.entries(KINDS)) {
    it(`of ${kind} gets through one door with no jam, jitter or overlap`, async () => {
      const { stage } = await level(NAV + YARD + wallWithGap(1.2) + rows(36, make, goTo('7 0 5', 'reach="3"')));
      const [seen, actors] = [watch(stage), actorsIn(stage)];
      let [through, waited, longestWait] = [0, -60, 0];
      stepUntil(
        stage,
        () => {
          const count = actors.filter(({ position }) => position.x > 0.5).length;
          [through, waited] = [count, count > through ? 0 : waited + 1];
          longestWait = Math.max(longestWait, waited);
          return count === actors.length;
        },
        900,
      );
      expect(longestWait).to.be.below(45);
      expect(seen.closest).to.be.above(0.595);
      expect(seen.reversals / seen.moves).to.be.below(0.01);
    });

    it(`of ${kind} comes to rest around a player`, async () => {
      const hero = '<character-body position="2 0.9 0"><player-control></player-control></character-body>';
      const { stage } = await level(NAV + YARD + hero + rows(24, make, '<steer-chase></steer-chase>'));
      const touches = listen(stage.querySelector('player-control').parentElement, 'collision-start');
      stage.step(400);
      expect(touches.length, 'the ground, and an actor').to.be.above(1);
      const seen = watch(stage);
      const before = actorsIn(stage).map(({ position }) => position);
      stage.step(30);
      const drift = Math.max(...actorsIn(stage).map(({ position }, i) => gap(position, before[i])));
      const far = Math.max(...before.map((at) => gap(at, { x: 2, z: 0 })));
      expect(drift).to.be.below(0.01);
      expect(far).to.be.below(5);
      expect(seen.closest).to.be.above(0.595);
    });
  }

  const cart = KINDS['kinematic bodies'];

  it('passes one that comes the other way through the same door', async () => {
    const both = rows(12, cart, goTo('8 0 5', 'reach="2"'), -8, 4) + rows(12, cart, goTo('-8 0 5', 'reach="2"'), 3, 4);
    const { stage } = await level(NAV + YARD + wallWithGap(1.6) + both);
    const [ends, seen] = [listen(stage, 'path-end'), watch(stage)];
    stepUntil(stage, () => ends.length === 24, 1200);
    expect(seen.closest).to.be.above(0.595);
  });

  it('moves aside an idle actor that stands in a corridor', async () => {
    const corridor = block('0 1 5.3', '4 2 9.4') + block('0 1 -5.3', '4 2 9.4');
    const { stage } = await level(NAV + YARD + corridor + cart(0, 0, '') + cart(-5, 0, goTo('6 0 0')));
    const ends = listen(stage, 'path-end');
    expect(stepUntil(stage, () => ends.length === 1)).to.be.below(240);
  });

  it('spreads out when it is spawned on one spot', async () => {
    const { stage } = await level(NAV + YARD + cart(-8, 0, goTo('8 0 0')).repeat(20));
    stage.step(90);
    const seen = watch(stage);
    stage.step();
    expect(seen.closest).to.be.above(0.54);
  });
});
