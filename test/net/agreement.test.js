import { expect } from '@open-wc/testing';
import { Random } from '../../src/math/random.js';
import { listen } from '../support/page.js';
import { BAD_LINE } from './network.js';
import { Room, hero } from './stages.js';

const STEPS = 2000;
const YARD = `
  <ground-plane size="400 400"></ground-plane>${hero(1)}${hero(2)}${hero(3)}
  <rigid-body shape="sphere" position="0 1 -2"></rigid-body>
  <template id="shot"><rigid-body size="0.4"></rigid-body></template>
  <prefab-spawner template="shot" position="0 3 -2" spread="1" life="1.5" event="action-press" test="event.action == 'use'"></prefab-spawner>
  <flow-var name="hits" value="0"></flow-var>
  <flow-activator event="collision-start"><flow-set name="hits" value="hits + 1"></flow-set></flow-activator>`;

/** Changes direction about twice a second, with a bias towards the middle. */
function play(stage, player, random) {
  if (random.next() > 0.03) return;
  const { x, z } = stage.querySelector(`#p${player}`).position;
  stage.input.set('move', [random.next() - 0.5 - x / 4, random.next() - 0.5 + z / 4]);
  stage.input.set('jump', random.next() < 0.2);
  stage.input.set('use', random.next() < 0.2);
}

describe('three stages with 150 ms of delay, jitter, reordering and 5% loss', () => {
  it('agree on every confirmed step for 2,000 steps', async function () {
    this.timeout(240_000);
    const room = await Room.playing(YARD, { players: 3, line: BAD_LINE });
    const { stages, sessions, network } = room;
    const desyncs = stages.map((stage) => listen(stage, 'desync'));
    // A resimulated step replaces its hash, so the hash left for a confirmed step is final.
    const hashes = stages.map((stage) => {
      const own = [];
      stage.addEventListener('step', () => (own[stage.tick] = stage.hash()));
      return own;
    });
    const from = Math.max(...stages.map(({ tick }) => tick)) + 1;
    const random = new Random(8);
    room.runUntil(() => {
      stages.forEach((stage, seat) => play(stage, seat + 1, random));
      return stages.every(({ tick }, seat) => tick - sessions[seat].stats.unconfirmed > from + STEPS);
    }, 1.1 * STEPS);

    const [first, ...others] = hashes.map((own) => own.slice(from, from + STEPS));
    expect(new Set(first).size).to.equal(STEPS);
    for (const other of others) expect(other.findIndex((hash, step) => hash !== first[step])).to.equal(-1);
    expect(desyncs.flat()).to.eql([]);
    const rollbacks = sessions.map(({ stats }) => stats.rollbacks);
    expect(Math.min(...rollbacks, network.lost, network.overtaken, stages[0].vars.hits)).to.be.above(50);
  });
});
