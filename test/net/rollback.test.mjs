import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { BAD_LINE, IDENTITY, Table, allPlay, decodePacket, encodePacket, expectAgreement } from './protocol.mjs';
import { liveSeats, mix, phaseOf, seatOf, timelineOf } from './protocol.mjs';

const within = (value, least, most) => assert.ok(value >= least && value <= most, `${value} in ${least}..${most}`);

/** Delivers an altered copy of the first peer's last packet to the second peer. */
function forge({ peers: [sender, hearer] }, alter, route = '0') {
  const packet = decodePacket(sender.end.progress);
  hearer.party.receive(encodePacket({ ...packet, serial: packet.serial + 1, ...alter(packet) }), route);
}

describe('rollback', () => {
  for (const players of [2, 3, 4]) {
    it(`gives ${players} peers on a bad connection the run of their true inputs, for 3,000 frames`, () => {
      const { peers, network } = new Table(players, BAD_LINE).run(3200);
      within(expectAgreement(peers), 3000, 3200);
      let state = 0;
      for (let frame = 0; frame < 3000; frame++) {
        state = mix(
          state,
          peers.map(({ game }) => game.samples[frame - 2] ?? 0),
        );
      }
      assert.equal(peers[0].game.states[3000], state);
      assert.ok(Math.min(network.lost, network.overtaken, timelineOf(peers[0]).rollbacks) > 150);
      for (const log of timelineOf(peers[0]).logs) within(log.count - log.first, 0, 80);
    });
  }

  it('never predicts with max-rollback 0, nor when the input delay covers the latency', () => {
    for (const tuning of [{ maxRollback: 0, inputDelay: 0 }, { inputDelay: 10 }]) {
      const { peers } = new Table(2, { delay: 0.04 }, tuning).run(900);
      within(expectAgreement(peers), 200, 900);
      for (const peer of peers) assert.equal(timelineOf(peer).rollbacks, 0);
    }
  });

  it('slows the peer with the faster clock, so that neither has to stop', () => {
    const table = new Table(2, { delay: 0.1, jitter: 0.02 });
    table.peers[0].speed = 1.03;
    const [fast, slow] = table.run(3000).peers;
    within(timelineOf(fast).frame - timelineOf(slow).frame, 0, 4);
    assert.equal(fast.stalls + slow.stalls, 0);
    within(slow.party.match.roundTrip, 11, 15);
  });

  it('reports the first differing checksum to both peers', () => {
    const table = new Table(2, BAD_LINE).run(60);
    const { game } = table.peers[1];
    const step = game.step.bind(game);
    game.step = (inputs) => step(game.inputs.length === 100 ? [] : inputs);
    assert.deepEqual(
      table.run(200).peers.map(({ party }) => party.match.desync),
      [1, 0].map((seat) => ({ tick: 120, seat })),
    );
  });
});

describe('a peer that leaves', () => {
  it('stalls the others while it is silent, and plays on if it returns in time', () => {
    const table = new Table(3, BAD_LINE).run(200);
    table.peers[2].speed = 0;
    const { frame } = timelineOf(table.run(60).peers[0]);
    assert.equal(timelineOf(table.run(60).peers[0]).frame, frame);
    table.peers[2].speed = 1;
    assert.ok(expectAgreement(table.run(300).peers) > frame + 200);
    assert.deepEqual(liveSeats(table.peers[0]), [1, 2]);
  });

  it('ends at the same frame for the remaining peers, however and whenever two of four leave', () => {
    const going = fc.record({ after: fc.nat(40), politely: fc.boolean() });
    const property = fc.property(fc.nat(), going, going, (seed, ...goings) => {
      const table = new Table(4, { ...BAD_LINE, jitter: 0.1, loss: 0.3, seed }).run(200);
      goings.forEach(({ after, politely }, i) => {
        const peer = table.run(after).peers[2 * i];
        if (politely) peer.party.leave(true);
        peer.speed = 0;
      });
      const staying = table.run(500).peers.filter(({ speed }) => speed);
      const confirmed = expectAgreement(staying);
      assert.deepEqual(staying.map(liveSeats), [[3], [1]]);
      for (const seat of [0, 2]) within(staying[0].game.departureOf(seat), 0, confirmed - 50);
    });
    fc.assert(property, { seed: 8, numRuns: 20 });
  });

  it('is dropped if its download hangs, though it still answers, and comes back after it', () => {
    const table = new Table(3, BAD_LINE).run(100);
    table.peers[0].game.loading = true;
    assert.deepEqual(table.run(300).peers.map(liveSeats), [undefined, [2], [1]]);
    table.peers[0].game.loading = false;
    table.runUntil(allPlay(table.peers));
    assert.ok(expectAgreement(table.peers) > 200);
  });

  it('is not dropped for a download that all wait for', () => {
    const table = new Table(2, BAD_LINE).run(100);
    for (const { game } of table.peers) game.loading = true;
    assert.deepEqual(table.run(600).peers.map(liveSeats), [[1], [0]]);
  });

  it('cannot be dropped by one peer while another still receives it', () => {
    const table = new Table(3, BAD_LINE).run(100);
    table.network.isCut = (from, to) => from === 2 && to === 0;
    const { peers } = table.run(1200);
    assert.deepEqual(peers.map(liveSeats), [undefined, [2], [1]]);
    assert.ok(expectAgreement(peers.slice(1)) > 500);
  });
});

describe('the lobby', () => {
  it('seats peers in the order they came, and tells both sides that a latecomer has to watch', () => {
    const table = new Table(2, { ...BAD_LINE, loss: 0.4 }).run(200);
    table.add();
    const { peers } = table.run(400);
    assert.deepEqual([peers.map(seatOf), phaseOf(peers[2])], [[0, 1, undefined], 'watching']);
    for (const { refusals } of peers) assert.equal(refusals.map(({ reason }) => reason).join(), 'full');
  });

  it('starts with min-players, and makes one game of peers who start alone at the same time', () => {
    const table = new Table(0, BAD_LINE, { minPlayers: 1 });
    table.players = 3;
    table.network.isCut = () => true;
    const peers = [table.add(), table.add()];
    assert.deepEqual(table.run(90).peers.map(seatOf), [0, 0]);
    table.network.isCut = () => false;
    assert.deepEqual(table.run(400).peers.map(seatOf), [0, 1]);
    assert.ok(expectAgreement(peers) > 300);
  });

  for (const [reason, applicant, words] of [
    ['build', { identity: { ...IDENTITY, build: '2' } }, /another build of hybrid-stage \(2, and this is 1\)/],
    ['players', { players: 3 }, /wants 3 players, and this page 2/],
  ]) {
    it(`refuses a peer whose ${reason} differs, once on each side, and accepts the next`, () => {
      const table = new Table(0, BAD_LINE);
      table.players = 2;
      const [first, odd] = [table.add(), table.add(applicant)];
      table.run(100).add();
      assert.deepEqual(table.run(100).peers.map(seatOf), [0, undefined, 1]);
      assert.equal([...first.refusals, ...odd.refusals].map((each) => each.reason).join(), `${reason},${reason}`);
      assert.match(first.refusals[0].message, words);
    });
  }

  it('names another version of the protocol', () => {
    const { party, refusals } = new Table(0).add({ players: 2 });
    party.receive(Uint8Array.of(0x68, 1, 2, 7));
    assert.equal(refusals[0].message, 'a peer speaks version 1 of the protocol, and this page version 2');
  });
});

describe("a peer's bytes", () => {
  const nextInputs = (value) => (packet) => ({ inputs: [...packet.inputs, Uint8Array.of(value)] });

  it('count only from its own connection, and only as valid input', () => {
    const table = new Table(3).run(100);
    const log = timelineOf(table.peers[1]).logs[0];
    const { count } = log;
    forge(table, nextInputs(7), '2');
    forge(table, nextInputs(200));
    forge(table, () => ({ kind: 'bye', final: true }), '2');
    assert.deepEqual([log.count, liveSeats(table.peers[1])], [count, [0, 2]]);
    forge(table, nextInputs(7));
    assert.deepEqual([...log.last], [7]);
  });

  it('cannot fill the memory with input for the far future', () => {
    const table = new Table(2).run(100);
    const { logs, frame } = timelineOf(table.peers[1]);
    for (let i = 0; i < 9; i++)
      forge(table, () => ({ first: logs[0].count, inputs: Array(200).fill(Uint8Array.of(1)) }));
    assert.equal(logs[0].count, frame + 256);
  });

  it('cannot make us keep all our input by never acknowledging it', () => {
    const table = new Table(2).run(10);
    const [liar, honest] = table.peers;
    liar.speed = 0;
    const last = decodePacket(liar.end.progress);
    for (let frame = 0; frame < 900; frame++) {
      const first = timelineOf(honest).logs[0].count;
      const claims = { serial: 99 + frame, received: first + 1, first, inputs: [Uint8Array.of(1)] };
      honest.end.onmessage(encodePacket({ ...last, ...claims }), 0);
      table.run(1);
    }
    const { logs, frame } = timelineOf(honest);
    assert.ok(frame > 700);
    within(frame - logs[1].first, 500, 520);
  });

  it('cannot announce a roster that drops a player whom we still hear', () => {
    const table = new Table(3).run(100);
    const { history } = timelineOf(table.peers[1]);
    const { stamp, seats } = history.roster;
    const roster = { parent: stamp, frame: history.count, seats: seats.with(2, { ...seats[2], id: 0 }) };
    forge(table, () => ({ roster }));
    assert.deepEqual(table.run(100).peers.map(liveSeats), [
      [1, 2],
      [0, 2],
      [0, 1],
    ]);
  });

  it('keep the layout of version 2', () => {
    const revive = (_, value) => (value?.bytes ? Uint8Array.from(value.bytes) : value);
    const fixture = JSON.parse(readFileSync(new URL('fixtures/packets-2.json', import.meta.url), 'utf8'), revive);
    for (const { hex, packet } of fixture) {
      const bytes = Uint8Array.from(hex.split(' '), (byte) => parseInt(byte, 16));
      assert.deepEqual(decodePacket(bytes), packet);
      assert.deepEqual(encodePacket(packet), bytes);
    }
  });
});
