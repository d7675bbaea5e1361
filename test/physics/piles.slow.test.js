import { expect } from '@open-wc/testing';
import { stageOf, stepUntil } from '../support/page.js';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');
const fixed = (attributes) => `<rigid-body type="fixed" ${attributes}></rigid-body>`;
const body = (size, x, y, z) => `<rigid-body size="${size}" position="${x} ${y} ${z}"></rigid-body>`;

const FLOORS = {
  slab: fixed('size="20 1 20" position="0 -0.5 0"'),
  tiles: times(100, (i) => fixed(`size="2 1 2" position="${(i % 10) * 2 - 9} -0.5 ${Math.floor(i / 10) * 2 - 9}"`)),
};
/** Each pile, with the steps that Rapier alone takes to put it to sleep on the slab. */
const PILES = {
  tower: [34, times(8, (i) => body(1, 0.2, i + 0.5, 0.1))],
  wall: [31, times(24, (i) => body(1, (i % 6) * 1.02 + (Math.floor(i / 6) % 2) * 0.3, Math.floor(i / 6) + 0.5, 0))],
  heap: [
    140,
    times(64, (i) => body(0.5, (i % 4) * 0.7 + ((i * 7) % 11) * 0.02, 1 + (i >> 4) * 0.7, ((i >> 2) % 4) * 0.7)),
  ],
  spill: [237, times(24, (i) => body(0.5, ((i * 7) % 11) * 0.09, 1 + i * 0.6, ((i * 5) % 7) * 0.12))],
};

describe('a pile', () => {
  it('settles on tiles exactly the same from any snapshot', async () => {
    const stage = await stageOf(FLOORS.tiles + PILES.heap[1], 'hidden');
    const stops = [];
    while (stage.tick < 120) {
      stops.push([stage.snapshot(), stage.hash()]);
      stage.step(13);
    }
    stops.slice(1).forEach(([, hash], i) => {
      stage.restore(stops[i][0]);
      stage.step(13);
      expect(stage.hash(), `tick ${stage.tick}`).to.equal(hash);
    });
  });

  for (const [floor, ground] of Object.entries(FLOORS))
    it(`falls asleep on ${floor} as soon as in Rapier alone`, async () => {
      for (const [name, [steps, pile]] of Object.entries(PILES)) {
        const stage = await stageOf(ground + pile, 'hidden');
        const bodies = [...stage.querySelectorAll('rigid-body:not([type])')];
        stepUntil(stage, () => bodies.every(({ sleeping }) => sleeping), 400);
        // Bodies that tumble land a little differently on each floor.
        expect(stage.tick, name).to.be.at.most(1.15 * steps);
        stage.remove();
      }
    });
});
