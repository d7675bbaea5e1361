import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { decodePacket, encodePacket } from '../../src/features/net/rollback/packets.js';
import { Room, TWO_HEROES } from '../net/stages.js';
import { Table } from '../net/toy.js';
import { pointAt } from '../replay/game.js';
import { byteChanges, changedBytes, expectSound, fuzz } from '../replay/mutations.js';
import { runs } from './runs.js';

/** Keeps running, and asserts that a peer's memory stays bounded and its pace is a valid number. */
function expectBounded(table, { party }) {
  table.run(12);
  if (!party.match) return;
  const { timeline, pace, roundTrip } = party.match;
  expect([pace >= 0.8, Number.isFinite(roundTrip)]).to.eql([true, true]);
  for (const { count, first } of timeline.logs) expect(count - first).to.be.within(0, 512);
}

describe("a peer's packet", () => {
  it('is dropped or accepted, whichever of its bytes are changed, in the lobby or in the game', async function () {
    await fuzz(this, fc.tuple(fc.nat(20), byteChanges), runs(300), ([frames, changes]) => {
      const table = new Table(3).run(frames + 1);
      const bytes = changedBytes(table.peers[0].end.last, changes);
      table.peers[1].party.receive(bytes, '0');
      expectBounded(table, table.peers[1]);
      return decodePacket(bytes) !== null;
    });
  });

  it('is dropped or accepted, whatever it claims', async function () {
    const whole = fc.oneof(fc.nat(40), fc.constantFrom(300, 2 ** 32, Number.MAX_SAFE_INTEGER));
    const vote = fc.oneof(fc.constantFrom(null, 'drop'), fc.record({ id: whole, name: fc.string() }));
    const standing = fc.record({ held: whole, lead: fc.constantFrom(0, -3e38, 3e38), vote });
    const claim = fc.record(
      {
        ...{ serial: whole, frame: whole, first: whole, received: whole, stalled: fc.boolean() },
        check: fc.record({ frame: whole, hash: fc.string() }),
        standings: fc.oneof(fc.array(standing, { minLength: 3, maxLength: 3 }), fc.array(standing, { maxLength: 6 })),
        inputs: fc.array(fc.nat(10).map((value) => Uint8Array.of(value))),
      },
      { requiredKeys: [] },
    );
    await fuzz(
      this,
      fc.tuple(fc.array(claim, { minLength: 1, maxLength: 3 }), fc.boolean()),
      runs(200),
      ([claims, leaves]) => {
        const table = new Table(3, { delay: 0.03 }).run(20);
        const [liar, hearer] = table.peers;
        const packets = claims.map((each) => {
          const bytes = encodePacket({ ...decodePacket(liar.end.progress), serial: 1000, ...each });
          hearer.party.receive(bytes, '0');
          table.run(2);
          return decodePacket(bytes);
        });
        if (leaves) liar.party.leave(true);
        expectBounded(table, hearer);
        return packets.every(Boolean);
      },
    );
  });

  it("gives a newcomer the players' game or none, whichever bytes of the history are changed", async function () {
    await fuzz(this, byteChanges, runs(60), (changes) => {
      const table = new Table(2).run(100);
      const newcomer = table.add({ spectate: true });
      const hear = newcomer.end.onmessage;
      let changed = null;
      newcomer.end.onmessage = (bytes, from) => {
        const first = !changed && decodePacket(bytes).kind === 'history';
        hear(first ? (changed = changedBytes(bytes, changes)) : bytes, from);
      };
      table.run(60);
      if (newcomer.party.phase === 'watching')
        expect(newcomer.game.states[90]).to.equal(table.peers[0].game.states[90]);
      return decodePacket(changed) !== null;
    });
  });

  it('leaves a stage valid, whichever bytes of its input are changed', async function () {
    const room = await Room.playing(`${TWO_HEROES}<button id="hide" commandfor="p1" command="--hide"></button>`);
    const [one, two] = room.stages;
    const [ours, theirs] = room.sessions.map(({ transport }) => transport);
    two.input.pointerOf(2);
    two.draw();
    two.input.set('move', [0.6, -0.3]);
    pointAt(two, [0, 1, 0], 'pointerdown', 'pointerup');
    Object.assign(two.querySelector('#hide'), { commandForElement: two.querySelector('#p1') }).click();
    room.run(1);
    const last = decodePacket(theirs.progress);
    const busy = last.inputs.at(-1);
    expect(busy.length).to.be.above(100);
    room.run(4, [one]);
    let { serial } = last;
    const held = () => decodePacket(ours.progress).standings[1].held;
    const takes = (input) => {
      const first = held();
      const standings = last.standings.map((standing) => ({ ...standing, held: first + 1 }));
      theirs.send(encodePacket({ ...last, serial: ++serial, received: first + 1, standings, first, inputs: [input] }));
      room.run(held() === first ? 4 : 1, [one]);
      return held() > first;
    };
    await fuzz(this, byteChanges, runs(100), (changes) => {
      const taken = takes(changedBytes(busy, changes));
      if (!taken) expect(takes(busy)).to.equal(true);
      expectSound(one, changes);
      return taken;
    });
    expect(one.tick).to.be.at.least(runs(100));
  });
});
