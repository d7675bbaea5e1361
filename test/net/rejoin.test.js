import { expect } from '@open-wc/testing';
import { byId, expectWarnings, listen, nextTask } from '../support/page.js';
import { Room, TWO_HEROES, hero } from './stages.js';

const LINE = { line: { delay: 0.08 } };
const each = (room, read) => room.stages.map(read);
const states = (room) => room.sessions.map(({ state }) => state).join();

/** Asserts that all have the same hash at a step that is still to come. */
function expectAgreement(room) {
  const tick = Math.max(...each(room, (stage) => stage.tick)) + 10;
  const hashes = [];
  room.stages.forEach((stage, i) =>
    stage.addEventListener('step', () => stage.tick === tick && (hashes[i] = stage.hash())),
  );
  room.runUntil(() => room.stages.every((stage) => stage.tick > tick + 30));
  expect(hashes).to.eql(each(room, () => hashes[0]));
  expect(hashes[0]).to.be.a('string');
}

describe('a page that comes into a running game', () => {
  it('catches up in silence, and joins after the same step for everyone', async () => {
    const markup = `${TWO_HEROES}${hero(3)}<flow-var name="joinedAt" value="0"></flow-var><flow-var name="starts" value="0"></flow-var>
      <flow-activator event="net-join" from="net-session"><flow-set name="joinedAt" value="time"></flow-set></flow-activator>
      <flow-activator event="net-start" from="net-session"><flow-set name="starts" value="starts + 1"></flow-set></flow-activator>
      <particle-emitter event="action-press" from="hybrid-stage" burst="10" life="99"></particle-emitter>`;
    const session = 'players="3" min-players="2"';
    const room = new Room(LINE.line);
    const [first] = [await room.add(markup, { session }), await room.add(markup, { session })];
    room.runUntil(() => states(room) === 'playing,playing');
    const restarts = listen(first, 'stage-start');
    first.input.set('move', [0.3, 0.2]);
    room.run(100);
    const late = await room.add(markup, { session });
    const starts = listen(late, 'net-start');
    room.runUntil(() => late.lastElementChild.matches(':state(joining)'));
    expect([room.sessions[2].progress, room.sessions[0].present]).to.eql([0, [1, 2]]);
    room.runUntil(() => starts.length);
    expect([starts.details, restarts.length]).to.eql([[{ player: 3, players: 3 }], 0]);
    expect(each(room, ({ stats }) => stats.particles)).to.eql([10, 10, 0]);
    late.input.set('move', [1, 0]);
    expectAgreement(room);
    expect(each(room, ({ vars }) => [vars.joinedAt, vars.starts])).to.eql(each(room, () => [late.vars.joinedAt, 1]));
    expect([late.vars.joinedAt > 2, byId(first).p3.position.x > 4]).to.eql([true, true]);
  });

  it('watches if it is told to or finds no seat, and its controls do nothing', async () => {
    const room = await Room.playing(TWO_HEROES);
    const refusals = listen(room.stages[0], 'net-refuse');
    const starts = listen(await room.add(TWO_HEROES, { session: 'spectate' }), 'net-start');
    room.runUntil(() => starts.length);
    expect([starts.details, refusals.length]).to.eql([[{ player: null, players: 2 }], 0]);
    await room.add(TWO_HEROES);
    for (const stage of room.stages.slice(2)) stage.input.set('move', [1, 0]);
    room.run(60);
    expect([states(room), refusals.details[0].reason]).to.eql(['playing,playing,watching,watching', 'full']);
    expectAgreement(room);
    expect(byId(room.stages[3]).p2.position.x).to.be.closeTo(0, 0.01);
  });

  it('goes on over a new transport without a restart', async () => {
    const room = await Room.playing(TWO_HEROES);
    const [session] = room.sessions;
    const [old, events] = [session.transport, listen(room.stages[1], 'stage-start', 'net-leave')];
    const next = { send: old.send };
    session.transport = next;
    await nextTask();
    old.onmessage = (...message) => next.onmessage(...message);
    expectAgreement(room);
    expect([events.length, states(room)]).to.eql([0, 'playing,playing']);
  });

  it('is told if the game cannot be replayed, and why that may be', async () => {
    const room = await Room.playing(TWO_HEROES);
    for (const stage of room.stages) stage.addEventListener('step', () => stage.tick === 20 && stage.random());
    room.run(70);
    const refusals = listen(await room.add(TWO_HEROES), 'net-refuse');
    room.runUntil(() => refusals.length);
    expect(refusals.details[0].reason).to.equal('desync');
    expectWarnings('use no listener with { once: true }');
  });
});

describe('rematch()', () => {
  it('restarts the game when every player has asked', async () => {
    const room = await Room.playing(TWO_HEROES, LINE);
    room.run(60);
    room.sessions[1].rematch();
    room.run(20);
    expect([room.sessions[0].rematching, room.stages[0].tick > 70]).to.eql([[2], true]);
    room.sessions[0].rematch();
    room.run(20);
    expect(each(room, ({ tick, lastElementChild }) => [tick < 25, lastElementChild.rematching])).to.eql([
      [true, []],
      [true, []],
    ]);
    expectAgreement(room);
  });
});

describe("what a page's listener does to the scene", () => {
  const coin = (x) => `<trigger-zone class="coin" position="${x} 1 0" size="0.3 2 2"></trigger-zone>`;
  const markup = `${TWO_HEROES}${[1.5, 3, 4.5].map(coin).join('')}
    <template id="gift"><rigid-body position="0 4 3"></rigid-body></template>`;

  function prepare(stage) {
    stage.addEventListener('zone-enter', ({ target }) => {
      target.remove();
      stage.querySelector('prefab-copy')?.remove();
      stage.spawn('gift');
      stage.append(Object.assign(document.createElement('rigid-body'), { className: 'crate', position: [0, 3, -3] }));
    });
  }

  it('is rolled back with its step, and replayed for a newcomer', async () => {
    const room = await Room.playing(markup, { line: { delay: 0.15 }, prepare });
    const entries = listen(room.stages[0], 'zone-enter');
    // The second player stops short again and again, so the first's machine has it take coins too early.
    for (let frame = 0; frame < 200; frame++) {
      room.stages[1].input.set('move', [frame % 16 < 8 ? 1 : 0, 0]);
      room.run(1);
    }
    await room.add(markup, { prepare });
    room.runUntil(() => room.sessions[2].state === 'watching');
    expectAgreement(room);
    const counts = (stage) => ['.coin', '.crate', 'prefab-copy'].map((what) => stage.querySelectorAll(what).length);
    expect(each(room, counts)).to.eql(each(room, () => [0, 3, 1]));
    expect(entries.length).to.be.above(3);
  });

  const ball = '<rigid-body id="ball" shape="sphere" bounce="0.9" position="0 3 4" velocity="1 0 0"></rigid-body>';
  const walker = `<character-body id="walker" position="0 1 -4"><hit-points></hit-points>
    <actor-brain><steer-chase target="#p1"></steer-chase></actor-brain></character-body>`;
  const changes = {
    'leaves the page and comes back': (stage, it) => (it.isConnected ? it.remove() : stage.append(it)),
    'changes its parent': (stage, it) => (it.parentNode === stage ? byId(stage).group : stage).append(it),
  };
  for (const [name, change] of Object.entries(changes)) {
    it(`is rolled back for a body that ${name}`, async () => {
      function toggleOnWalk(stage) {
        const bodies = [byId(stage).ball, byId(stage).walker];
        stage.addEventListener('step', () => {
          if (stage.input.axis('move', 2).x && stage.tick % 3 === 0) for (const it of bodies) change(stage, it);
        });
      }
      const scene = `${TWO_HEROES}${ball}${walker}<scene-group id="group" position="0 1 0"></scene-group>`;
      const room = await Room.playing(scene, { line: { delay: 0.15 }, prepare: toggleOnWalk });
      for (let frame = 0; frame < 150; frame++) {
        room.stages[1].input.set('move', [frame % 31 < 7 ? 1 : 0, 0]);
        room.run(1);
      }
      expectAgreement(room);
      expect(room.sessions[0].stats.rollbacks).to.be.above(7);
    });
  }
});
