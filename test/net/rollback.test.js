import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { decodePacket, encodePacket } from '../../src/features/net/rollback/packets.js';
import { BAD_LINE } from './network.js';
import { IDENTITY, Table, mix } from './toy.js';

const timelineOf = ({ party }) => party.match.timeline;
const liveSeats = ({ party }) => party.match.departures.live.map(({ seat }) => seat);

/** Returns how many frames all of them have confirmed. */
function expectAgreement(peers) {
  const confirmed = Math.min(...peers.map((peer) => timelineOf(peer).confirmed));
  const runs = peers.map(({ game }) => game.states.slice(0, confirmed + 1).join());
  expect(new Set(runs).size, 'different runs').to.equal(1);
  for (const { party } of peers) expect(party.match.desync).to.equal(null);
  return confirmed;
}

/** Delivers an altered copy of the first peer's last packet to the second peer. */
function forge({ peers: [sender, hearer] }, alter, route = 0) {
  const packet = decodePacket(sender.end.last);
  hearer.party.receive(encodePacket({ ...packet, serial: packet.serial + 1, ...alter(packet) }), route);
}

describe('rollback', () => {
  for (const players of [2, 3, 4]) {
    it(`gives ${players} peers on a bad connection the run of their true inputs, for 10,000 frames`, () => {
      const { peers, network } = new Table(players, BAD_LINE).run(10_400);
      expect(expectAgreement(peers)).to.be.above(10_000);
      let state = 0;
      for (let frame = 0; frame < 10_000; frame++) {
        state = mix(
          state,
          peers.map(({ game }) => game.samples[frame - 2] ?? 0),
        );
      }
      expect(peers[0].game.states[10_000]).to.equal(state);
      expect(Math.min(network.lost, network.overtaken, timelineOf(peers[0]).rollbacks)).to.be.above(500);
      for (const log of timelineOf(peers[0]).logs) expect(log.count - log.first).to.be.below(80);
    });
  }

  it('never predicts with max-rollback 0, nor when the input delay covers the latency', () => {
    for (const tuning of [{ maxRollback: 0, inputDelay: 0 }, { inputDelay: 10 }]) {
      const table = new Table(2, { delay: 0.04 }, tuning).run(900);
      expect(expectAgreement(table.peers)).to.be.above(200);
      expect(table.peers.map((peer) => timelineOf(peer).rollbacks)).to.eql([0, 0]);
    }
  });

  it('slows the peer with the faster clock, so that neither has to stop', () => {
    const table = new Table(2, { delay: 0.1, jitter: 0.02 });
    table.peers[0].speed = 1.03;
    const [fast, slow] = table.run(3000).peers;
    expect(timelineOf(fast).frame - timelineOf(slow).frame).to.be.within(0, 4);
    expect(fast.stalls + slow.stalls).to.equal(0);
    expect(slow.party.match.roundTrip).to.be.within(11, 15);
  });

  it('reports the first differing checksum to both peers', () => {
    const table = new Table(2, BAD_LINE).run(60);
    const { game } = table.peers[1];
    const step = game.step.bind(game);
    game.step = (inputs) => step(game.inputs.length === 100 ? [] : inputs);
    const desyncs = table.run(200).peers.map(({ party }) => party.match.desync);
    expect(desyncs).to.eql([1, 0].map((seat) => ({ tick: 120, seat })));
  });
});

describe('a peer that leaves', () => {
  it('stalls the others while it is silent, and plays on if it returns in time', () => {
    const table = new Table(3, BAD_LINE).run(200);
    table.peers[2].speed = 0;
    const { frame } = timelineOf(table.run(60).peers[0]);
    expect(timelineOf(table.run(60).peers[0]).frame).to.equal(frame);
    table.peers[2].speed = 1;
    expect(expectAgreement(table.run(300).peers)).to.be.above(frame + 200);
    expect(liveSeats(table.peers[0])).to.eql([1, 2]);
  });

  it('ends at the same frame for the remaining peers, however and whenever two of four leave', () => {
    const going = fc.record({ after: fc.nat(40), politely: fc.boolean() });
    const property = fc.property(fc.nat(), going, going, (seed, ...goings) => {
      const table = new Table(4, { ...BAD_LINE, jitter: 0.1, loss: 0.3, seed }).run(200);
      goings.forEach(({ after, politely }, i) => {
        const peer = table.run(after).peers[2 * i];
        if (politely) peer.party.leave();
        peer.speed = 0;
      });
      const staying = table.run(500).peers.filter(({ speed }) => speed);
      const confirmed = expectAgreement(staying);
      expect(staying.map(liveSeats)).to.eql([[3], [1]]);
      for (const seat of [0, 2]) expect(staying[0].game.departureOf(seat)).to.be.within(0, confirmed - 50);
    });
    fc.assert(property, { seed: 8, numRuns: 40 });
  });

  it('learns that it was dropped, and continues alone', () => {
    const table = new Table(3, BAD_LINE).run(100);
    table.peers[0].speed = 0;
    table.run(300).peers[0].speed = 1;
    expect(table.run(60).peers.map(liveSeats)).to.eql([[], [2], [1]]);
  });

  it('cannot be dropped by one peer while another still receives it', () => {
    const table = new Table(3, BAD_LINE).run(100);
    table.network.isCut = (from, to) => from === 2 && to === 0;
    const { peers } = table.run(1200);
    expect(peers.map(liveSeats)).to.eql([[], [2], [1]]);
    expect(expectAgreement(peers.slice(1))).to.be.above(500);
  });
});

describe('the lobby', () => {
  it('seats peers in the order they joined, and tells a latecomer that the room is full', () => {
    const table = new Table(2, { ...BAD_LINE, loss: 0.4 });
    const late = table.add({ players: 2 });
    late.speed = 0;
    table.run(200);
    late.speed = 1;
    expect(table.run(200).peers.map(({ party }) => party.match?.seat)).to.eql([0, 1, undefined]);
    expect(late.refusals.map(({ reason }) => reason)).to.eql(['full']);
  });

  for (const [reason, applicant, words] of [
    ['build', { identity: { ...IDENTITY, build: '2' } }, 'another build of hybrid-stage (2, and this is 1)'],
    ['players', { players: 3 }, 'wants 3 players, and this page 2'],
  ]) {
    it(`refuses a peer whose ${reason} differs, once on each side, and accepts the next`, () => {
      const table = new Table(0, BAD_LINE);
      const [first, odd] = [table.add({ players: 2 }), table.add({ players: 2, ...applicant })];
      table.run(100).add({ players: 2 });
      expect(table.run(100).peers.map(({ party }) => party.match?.seat)).to.eql([0, undefined, 1]);
      expect([...first.refusals, ...odd.refusals].map((refusal) => refusal.reason)).to.eql([reason, reason]);
      expect(first.refusals[0].message).to.contain(words);
    });
  }

  it('names another version of the protocol', () => {
    const { party, refusals } = new Table(0).add({ players: 2 });
    party.receive(Uint8Array.of(0x68, 2, 99, 99));
    expect(refusals[0].message).to.equal('a peer speaks version 2 of the protocol, and this page version 1');
  });
});

describe("a peer's bytes", () => {
  const nextInputs = (value) => (packet) => ({ inputs: [...packet.inputs, Uint8Array.of(value)] });

  it('count only from its own connection, and only as valid input', () => {
    const table = new Table(3).run(100);
    const log = timelineOf(table.peers[1]).logs[0];
    const { count } = log;
    forge(table, nextInputs(7), 2);
    forge(table, nextInputs(200));
    forge(table, () => ({ kind: 'bye' }), 2);
    expect([log.count, liveSeats(table.peers[1])]).to.eql([count, [0, 2]]);
    forge(table, nextInputs(7));
    expect([...log.last]).to.eql([7]);
  });

  it('cannot fill the memory with input for the far future', () => {
    const table = new Table(2).run(100);
    const { logs, frame } = timelineOf(table.peers[1]);
    for (let i = 0; i < 9; i++)
      forge(table, () => ({ first: logs[0].count, inputs: Array(200).fill(Uint8Array.of(1)) }));
    expect(logs[0].count).to.equal(frame + 256);
  });

  it('cannot make us keep all our input by never acknowledging it', () => {
    const table = new Table(2);
    const [liar, honest] = table.peers;
    const hear = honest.end.onmessage;
    table.run(10);
    table.network.isCut = (from) => from === 1;
    liar.speed = 0;
    const last = decodePacket(liar.end.last);
    for (let frame = 0; frame < 900; frame++) {
      const first = timelineOf(honest).logs[0].count;
      const standings = last.standings.with(0, { held: first + 1, lead: 0, gone: false });
      hear(encodePacket({ ...last, serial: 99 + frame, standings, first, inputs: [Uint8Array.of(1)] }), 0);
      table.run(1);
    }
    const { logs, frame } = timelineOf(honest);
    expect(frame).to.be.above(700);
    expect(frame - logs[1].first).to.be.below(520);
  });

  it('keep the layout of version 1', async () => {
    const fixture = await (await fetch(new URL('fixtures/packets-1.json', import.meta.url))).json();
    for (const { hex, packet } of fixture) {
      const bytes = Uint8Array.from(hex.split(' '), (byte) => parseInt(byte, 16));
      const expected = packet.inputs
        ? { ...packet, inputs: packet.inputs.map((input) => Uint8Array.from(input)) }
        : packet;
      expect(decodePacket(bytes)).to.eql(expected);
      expect(encodePacket(expected)).to.eql(bytes);
    }
  });
});
