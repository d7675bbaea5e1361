import assert from 'node:assert/strict';
import { it } from 'node:test';
import { BAD_LINE, Random, Table, allPlay, phaseOf, seatOf, timelineOf } from './protocol.mjs';

const STEPS = 50_000;
const SEEDS = Number(process.env.HYBRID_STAGE_LONG ?? 1);

/**
 * What can befall a peer. Each returns what ends it. In none does a peer go
 * on alone without knowing that its line is down: that makes two games, which rejoin.test.mjs covers.
 */
const MISHAPS = {
  reload(table, peer) {
    peer.party.leave(false);
    peer.speed = 0;
    return () => table.reload(peer);
  },
  crash(table, peer) {
    peer.speed = 0;
    return () => table.reload(peer);
  },
  freeze(_, peer) {
    peer.speed = 0;
    return () => (peer.speed = 1);
  },
  cut(_, peer) {
    peer.offline = true;
    return () => (peer.offline = false);
  },
  download(_, { game }) {
    game.loading = true;
    return () => (game.loading = false);
  },
};

for (let seed = 1; seed <= SEEDS; seed++) {
  it(`four players and a spectator agree on every confirmed step of 50,000, with seed ${seed}`, (t) => {
    const random = new Random(seed);
    const pick = (list) => list[Math.floor(random.next() * list.length)];
    const table = new Table(0, { ...BAD_LINE, seed }, { minPlayers: 2, holdSeat: 600 });
    table.players = 4;
    const players = [table.add(), table.add()];
    /** The state after each frame, from whoever confirmed it first. */
    const truth = [];
    const checked = new WeakMap();
    const seats = new Map();
    const tally = { compared: 0, restart: 0 };
    const endings = new Map();
    let serverBack = -1;

    function compare(peer) {
      const timeline = timelineOf(peer);
      if (!timeline) return;
      for (let frame = checked.get(timeline) ?? 0; frame <= timeline.confirmed; frame++, tally.compared++) {
        const state = peer.game.states[frame];
        if ((truth[frame] ??= state) !== state) assert.fail(`peer ${peer.name} differs at step ${frame}`);
      }
      checked.set(timeline, timeline.confirmed + 1);
      if (phaseOf(peer) !== 'playing') return;
      if (!seats.has(peer)) seats.set(peer, seatOf(peer));
      assert.equal(seatOf(peer), seats.get(peer));
    }

    for (let now = 0; truth.length <= STEPS; now++) {
      assert.ok(now < 2 * STEPS, `the game has stuck at step ${truth.length}`);
      if (now === 3000 || now === 20_000) players.push(table.add());
      if (now === 9000) table.add({ spectate: true });
      for (const [peer, { at, end }] of endings) if (at <= now && endings.delete(peer)) end();
      if (now === serverBack) for (const peer of table.peers) peer.offline = false;

      const sound = players.filter((peer) => phaseOf(peer) === 'playing' && !endings.has(peer));
      const seated = sound.filter((peer) => sound.every((other) => other === peer || isLive(other, peer)));
      if (now > serverBack && random.next() < 1 / 400 && seated.length > 1) {
        const [peer, name] = [
          pick([...seated, ...table.peers.filter((each) => each.spectate)]),
          pick(Object.keys(MISHAPS)),
        ];
        if (!endings.has(peer)) endings.set(peer, { at: now + random.next() * 400, end: MISHAPS[name](table, peer) });
        tally[name] = (tally[name] ?? 0) + 1;
      } else if (now > serverBack && !endings.size && random.next() < 1 / 3000) {
        for (const peer of table.peers) peer.offline = true;
        serverBack = now + 1 + Math.floor(random.next() * 400);
        tally.restart++;
      }
      table.run(1);
      table.peers.forEach(compare);
    }

    for (const { end } of endings.values()) end();
    for (const peer of table.peers) peer.offline = false;
    table.run(400).runUntil(allPlay(players));
    table.peers.forEach(compare);
    assert.deepEqual([...seats.values()], [0, 1, 2, 3]);
    for (const { party, refusals } of table.peers)
      assert.deepEqual([(party.match ?? party.follower).desync, refusals], [null, []]);
    const { lost, overtaken } = table.network;
    const rosters = timelineOf(players[0]).history.rosters.length;
    t.diagnostic(JSON.stringify({ ...tally, lost, overtaken, rosters }));
    assert.ok(Math.min(...Object.values(tally), lost, overtaken) >= 3 && rosters > 60);
  });
}

function isLive({ party }, peer) {
  return party.match.membership.live.some(({ id }) => id === peer.party.self.id);
}
