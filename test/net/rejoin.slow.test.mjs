import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { BAD_LINE, Table, allPlay, decodePacket, encodePacket, expectAgreement } from './protocol.mjs';
import { liveSeats, phaseOf, seatOf, timelineOf } from './protocol.mjs';

const LINE = { delay: 0.05, jitter: 0.01, loss: 0.02 };

/** Passes each history packet that a peer sends through `alter`. */
function alterHistory({ end }, alter) {
  const { send } = end;
  end.send = (bytes, to) => {
    const packet = decodePacket(bytes);
    send(packet.kind === 'history' ? encodePacket({ ...packet, ...alter(packet) }) : bytes, to);
  };
}

describe('a player who comes back', () => {
  it('has the first seat again within five seconds of a reload after ten minutes, and stalls nobody', () => {
    const table = new Table(2, LINE).run(36_000);
    const [first, second] = table.peers;
    const { stalls } = second;
    first.party.leave(false);
    table.reload(first);
    const shares = [];
    const frames = table.runUntil(() => shares.push(first.party.follower?.progress) && allPlay([first])());
    assert.ok(frames < 300, `${frames} frames`);
    assert.ok(new Set(shares).size > 100 && shares.some((share) => share > 0.99));
    assert.deepEqual([table.run(200).peers.map(seatOf), second.begun, second.stalls], [[0, 1], 1, stalls]);
    assert.ok(expectAgreement(table.peers) > 36_000);
  });

  it('is not waited for after a crash, since its new page shows that the old one has gone', () => {
    const table = new Table(3, LINE, { timeout: 60 }).run(200);
    table.reload(table.peers[1]);
    table.runUntil(allPlay(table.peers), 200);
    assert.deepEqual(table.peers.map(seatOf), [0, 1, 2]);
  });

  it('goes on from where its line was lost, and does not replay the game', () => {
    const table = new Table(2, BAD_LINE).run(500);
    table.peers[0].offline = true;
    assert.deepEqual(table.run(600).peers.map(liveSeats), [[1], []]);
    table.peers[0].offline = false;
    assert.deepEqual(table.run(400).peers.map(liveSeats), [[1], [0]]);
    for (const { begun } of table.peers) assert.equal(begun, 1);
    assert.ok(expectAgreement(table.peers) > 1200);
  });

  it('joins the larger side of a game that has split', () => {
    const table = new Table(3, BAD_LINE).run(200);
    table.network.isCut = (from, to) => from === 0 || to === 0;
    assert.deepEqual(table.run(600).peers.map(liveSeats), [[], [2], [1]]);
    table.network.isCut = () => false;
    const { peers } = table.run(400);
    assert.deepEqual([peers.map(seatOf).join(), peers.map(({ begun }) => begun).join()], ['0,1,2', '2,1,1']);
    assert.ok(expectAgreement(peers) > 900);
  });

  it('loses nothing while the server is down for longer than the timeout', () => {
    const table = new Table(3, BAD_LINE).run(200);
    for (const peer of table.peers) peer.offline = true;
    table.run(1200);
    for (const peer of table.peers) (table.run(30), (peer.offline = false));
    assert.ok(expectAgreement(table.run(200).peers) > 300);
    assert.equal(timelineOf(table.peers[0]).history.rosters.length, 1);
  });
});

describe('a newcomer', () => {
  it('watches while a seat is held, and takes it when the time is up or at once if it was given up', () => {
    for (const final of [false, true]) {
      const table = new Table(2, LINE, { holdSeat: 10 }).run(100);
      const newcomer = table.add();
      table.run(100).peers[0].party.leave(final);
      table.peers[0].speed = 0;
      assert.equal(phaseOf(table.run(300).peers[2]), final ? 'playing' : 'watching');
      table.runUntil(allPlay([newcomer]), 500);
      assert.equal(seatOf(newcomer), 0);
    }
  });

  it('gets a seat of its own, also when several come at once', () => {
    const table = new Table(0, BAD_LINE, { minPlayers: 1 });
    table.players = 4;
    table.add();
    table.run(300);
    for (let i = 0; i < 4; i++) table.add();
    assert.deepEqual(table.run(900).peers.map(seatOf).sort(), [0, 1, 2, 3, undefined]);
    assert.ok(expectAgreement(table.peers) > 900);
  });

  it("cannot take a seat that is in use under its player's name", () => {
    const table = new Table(2, LINE).run(100);
    const impostor = table.add({ name: '0' });
    assert.deepEqual([table.run(400).peers.map(seatOf), impostor.begun], [[0, 1, undefined], 0]);
  });

  it('gives no input as a spectator, whatever it sends, and keeps close to the players', () => {
    const table = new Table(2, LINE).run(100);
    const [player, , spectator] = [...table.peers, table.add({ spectate: true })];
    table.run(200);
    const packet = decodePacket(table.peers[1].end.progress);
    const { count } = timelineOf(player).logs[1];
    for (const sender of [packet.sender, spectator.party.self.id])
      player.party.receive(encodePacket({ ...packet, sender, first: count, inputs: [Uint8Array.of(7)] }), '2');
    assert.equal(timelineOf(player).logs[1].count, count);
    table.peers[1].party.leave(true);
    table.peers[1].speed = 0;
    table.run(600);
    assert.deepEqual([phaseOf(spectator), spectator.game.samples], ['watching', []]);
    assert.ok(timelineOf(player).frame - expectAgreement([player, spectator]) < 40);
  });

  const flipped = ({ rows }) => ({ rows: rows.map((row) => row.with(0, row[0] && Uint8Array.of(9))) });
  const invalid = ({ rows }) => ({ rows: rows.map((row) => row.with(0, Uint8Array.of(200))) });

  for (const [what, alter] of Object.entries({ false: flipped, invalid })) {
    it(`turns to another player when one sends ${what} history`, () => {
      for (const liar of [0, 1]) {
        const table = new Table(2, LINE).run(500);
        alterHistory(table.peers[liar], alter);
        const spectator = table.add({ spectate: true });
        table.runUntil(() => phaseOf(spectator) === 'watching');
        assert.ok(expectAgreement(table.peers) > 450);
      }
    });
  }

  it("says so, and takes no seat, if no history leads to the players' checksums", () => {
    const table = new Table(2, LINE).run(500);
    alterHistory(table.peers[0], flipped);
    table.peers[1].party.leave(false);
    const { peers } = table.run(1);
    table.reload(peers[1]);
    table.run(400);
    assert.deepEqual([phaseOf(peers[1]), peers[1].refusals.map(({ reason }) => reason)], ['waiting', ['desync']]);
  });

  it('cannot make a player send history faster than its limit', () => {
    const table = new Table(2).run(20_000);
    const asker = table.add({ spectate: true });
    const [player] = table.run(5).peers;
    const { send } = player.end;
    let sent = 0;
    player.end.send = (bytes, to) => ((sent += to === 2 ? bytes.length : 0), send(bytes, to));
    const ask = encodePacket({
      kind: 'ask',
      sender: asker.party.self.id,
      to: player.party.self.id,
      stamp: 0,
      frame: 0,
    });
    for (let frame = 0; frame < 120; frame++) {
      for (let i = 0; i < 10; i++) player.party.receive(ask, '2');
      table.run(1);
    }
    assert.ok(sent > 100_000 && sent < 660_000, `${sent} bytes in two seconds`);
  });
});
