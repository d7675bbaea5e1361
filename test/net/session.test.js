import { expect } from '@open-wc/testing';
import { NO_INPUT } from '../../src/input/input-frame.js';
import { encodeInput } from '../../src/features/net/player-input.js';
import { decodePacket, encodePacket } from '../../src/features/net/rollback/packets.js';
import { byId, expectWarnings, listen, nextTask, stageOf, takeWarnings } from '../support/page.js';
import { BAD_LINE, DT } from './network.js';
import { Room, TWO_HEROES, hero } from './stages.js';

const SLOW = { line: { delay: 0.1 } };
const each = (room, read) => room.stages.map(read);

describe('<net-session>', () => {
  it('does nothing without a room, and keeps the stage at its start until all players have joined', async () => {
    const idle = await stageOf('<net-session></net-session>');
    expect([idle.step(3), idle.firstElementChild.state]).to.eql([3, 'off']);
    const room = new Room();
    const first = await room.add(TWO_HEROES);
    const starts = listen(first, 'net-start');
    room.run(30);
    expect([first.tick, room.sessions[0].matches(':state(waiting)')]).to.eql([0, true]);
    await new Promise((resolve) => setTimeout(resolve, 2));
    await room.add(TWO_HEROES);
    room.run(30);
    expect(starts.details).to.eql([{ player: 1, players: 2 }]);
    expect(room.sessions[1].matches(':state(playing):state(player-2)')).to.equal(true);
    expect(first.tick).to.be.above(20);
  });

  it('says once that it has no room, unless a script gives it one, reads its state or has it leave', async () => {
    const signs = [() => {}, (it) => (it.room = 'late'), (it) => it.state, (it) => it.leave()];
    for (const [i, sign] of signs.entries()) {
      const stage = await stageOf('<net-session></net-session>');
      const play = (steps) => (stage.step(steps), stage.draw(), stage.draw());
      play(240);
      expectWarnings();
      sign(stage.firstElementChild);
      await stage.settled;
      play(120);
      play(120);
      expectWarnings(...(i ? [] : ['<net-session>: has no room, url or transport']));
      stage.remove();
    }
  });

  it('names a <player-control> that no player will have', async () => {
    const room = new Room();
    await room.add(`${TWO_HEROES}${hero(3)}`);
    room.run(3);
    expectWarnings('<player-control> player="3": the <net-session> has players="2", so nobody controls it.');
  });

  it('names a password that has a bare % in it', async () => {
    const stage = await stageOf(`<net-session url="nats+ws://ann:100%@${location.host}"></net-session>`);
    stage.step();
    expectWarnings('write % as %25');
  });

  it("gives each machine's controls to its own player, after the input delay", async () => {
    const room = await Room.playing(TWO_HEROES, { session: 'input-delay="3"' });
    room.stages[1].input.set('move', [1, 0]);
    const held = Array.from({ length: 5 }, () => (room.run(1), room.stages[1].input.down('move', 2)));
    expect(held).to.eql([false, false, false, true, true]);
    room.run(60);
    for (const { p1, p2 } of each(room, byId)) expect([p1.position.x < -2.9, p2.position.x > 4]).to.eql([true, true]);
  });

  it('plays between tabs, by BroadcastChannel', async () => {
    const page = (room) => stageOf(`${TWO_HEROES}<net-session room="${room}"></net-session>`);
    const stages = [await page('ours'), await page('ours'), await page('theirs')];
    while (stages[0].tick < 40) {
      for (const stage of stages) stage.step();
      await nextTask();
    }
    expect(stages.map((stage) => stage.lastElementChild.state)).to.eql(['playing', 'playing', 'waiting']);
  });

  it('keeps a hidden tab in the game', async () => {
    const room = await Room.playing(TWO_HEROES);
    const [seen, unseen] = room.stages;
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    try {
      unseen.manual = false;
      for (let frames = 0; frames < 400 && seen.tick < 30; frames++) {
        room.run(1, [seen]);
        await new Promise((resolve) => setTimeout(resolve, 5));
      }
    } finally {
      delete document.hidden;
    }
    expect(seen.tick).to.equal(30);
  });

  it('adds delay when asked, and measures it', async () => {
    const room = await Room.playing('');
    Object.assign(room.sessions[0], { addedDelay: 0.1, addedLoss: 0.1 });
    for (let i = 0; i < 200; i++) {
      room.network.pass();
      for (const stage of room.stages) stage.advance(DT);
    }
    expect(room.sessions[1].stats.ping).to.be.within(0.18, 0.28);
  });

  for (const [reason, markup, attributes, words] of [
    ['page', `${TWO_HEROES}${hero(2)}`, '', 'a peer has another page'],
    ['engine', TWO_HEROES, 'engine="plain"', 'a peer has another physics engine'],
  ]) {
    it(`refuses a peer with another ${reason}`, async () => {
      const room = new Room();
      const refusals = listen(await room.add(TWO_HEROES), 'net-refuse');
      await room.add(markup, { attributes });
      room.run(60);
      expect(refusals.details.map((refusal) => refusal.reason)).to.eql([reason]);
      expect(room.sessions.map(({ state }) => state)).to.eql(['waiting', 'waiting']);
      expectWarnings(words, words);
    });
  }

  it('fires desync on both sides when one changes the game by itself', async () => {
    const room = await Room.playing(TWO_HEROES, { line: BAD_LINE });
    const desyncs = each(room, (stage) => listen(stage, 'desync'));
    room.stages[0].addEventListener('step', ({ detail, target }) => detail.tick === 70 && target.random());
    room.run(200);
    expect(desyncs.map(({ details }) => details.map(({ tick }) => tick))).to.eql([[90], [90]]);
    expectWarnings('by step 90 this game differs', 'by step 90 this game differs');
  });

  it('fires net-leave after the same step everywhere, so that the game can act on it', async () => {
    const script = `<flow-activator event="net-leave" from="net-session">
      <flow-set name="leftAt" value="time"></flow-set><flow-do target="#p3" action="despawn"></flow-do></flow-activator>`;
    const room = await Room.playing(`${TWO_HEROES}${hero(3)}${script}`, { players: 3, line: BAD_LINE });
    room.run(60);
    room.stages.pop().remove();
    await nextTask();
    room.run(150);
    const [one, two] = each(room, (stage) => [byId(stage).p3.gone, stage.lastElementChild.present, stage.vars.leftAt]);
    expect(one).to.eql(two);
    expect(one.slice(0, 2)).to.eql([true, [1, 2]]);
  });

  it('waits for a silent peer until the timeout, and can then join another game', async () => {
    const room = await Room.playing(TWO_HEROES, { session: 'timeout="2"' });
    const [[stage], [session, other]] = [room.stages, room.sessions];
    const events = listen(session, 'net-leave', 'net-start');
    session.addEventListener('net-leave', () => session.join());
    room.run(100, [stage]);
    expect([stage.step(), session.matches(':state(stalled)'), events.length]).to.eql([0, true, 0]);
    room.run(30, [stage]);
    expect([events.details[0], session.state]).to.eql([{ player: 2 }, 'waiting']);
    other.join();
    room.run(40);
    expect(events.types).to.eql(['net-leave', 'net-start']);
  });

  it('shares the buttons of the page: commands, pause and restart', async () => {
    const buttons = ['pause', 'restart'].map((name) => `<button commandfor="game" command="--${name}"></button>`);
    const room = await Room.playing(
      `${TWO_HEROES}<button commandfor="p1" command="--hide"></button>${buttons.join('')}`,
      SLOW,
    );
    const press = (seat, name) => {
      room.stages[seat].querySelector(`[command="--${name}"]`).click();
      room.run(40);
    };
    for (const stage of room.stages) {
      const [hide, ...others] = stage.querySelectorAll('button');
      hide.commandForElement = byId(stage).p1;
      for (const button of others) button.commandForElement = stage;
    }
    press(1, 'hide');
    press(0, 'pause');
    const [one, two] = each(room, (stage) => [stage.paused, byId(stage).p1.hidden, stage.tick, stage.hash()]);
    expect(one).to.eql(two);
    expect(one.slice(0, 2)).to.eql([true, true]);
    press(1, 'restart');
    for (const stage of room.stages) expect([stage.paused, byId(stage).p1.hidden]).to.eql([false, false]);
    expect(room.stages[0].tick).to.be.within(30, 40);
  });

  it("shares a button's value, and accepts no value that no button has", async () => {
    const room = await Room.playing(`${TWO_HEROES}
      <rigid-body id="crate" position="0 1 9"><hit-points id="points" max="10"></hit-points></rigid-body>
      <button commandfor="crate" command="--hurt" value="4"></button>`);
    const button = room.stages[1].querySelector('button');
    button.click();
    room.run(40);
    expect(each(room, (stage) => byId(stage).points.value)).to.eql([6, 6]);
    button.value = '5';
    button.click();
    button.value = '4';
    room.run(40);
    expect(each(room, (stage) => byId(stage).points.value)).to.eql([6, 6]);
  });

  it('refuses a restart or a pause that only one machine would have', async () => {
    const room = await Room.playing(TWO_HEROES);
    room.run(20);
    room.stages[0].restart();
    room.stages[0].pause();
    room.run(60);
    expect(room.stages[0].tick).to.be.above(75);
    expectWarnings('restart() on one machine alone', 'pause() on one machine alone');
  });

  it("gives the game each player's pointer and clicks", async () => {
    const room = await Room.playing('<mesh-shape id="box" size="4"></mesh-shape>', SLOW);
    const [one, two] = room.stages;
    const players = [];
    byId(one).box.addEventListener('pointerdown', ({ player }) => players.push(player));
    two.input.pointerOf(2);
    two.draw();
    const [{ left, top }, { x, y }] = [two.getBoundingClientRect(), two.project([0, 0, 0])];
    two.dispatchEvent(new PointerEvent('pointerdown', { clientX: left + x, clientY: top + y, buttons: 1 }));
    room.run(20);
    expect(players).to.eql([2]);
    expect([one.input.pointer.element, one.input.pointerOf(2).element]).to.have.ordered.members([null, byId(one).box]);
  });

  it("lets a peer's input do nothing that its player could not", async () => {
    const room = await Room.playing(TWO_HEROES);
    const [one, two] = room.stages;
    const actions = new Map([['move', { x: 1, y: 0, down: true, pressed: true }]]);
    const sendInstead = (input) => {
      const held = decodePacket(room.sessions[0].transport.progress).standings[1].held;
      const packet = {
        ...decodePacket(room.sessions[1].transport.progress),
        first: held,
        inputs: Array(10).fill(input),
      };
      room.sessions[1].transport.send(encodePacket(packet));
      room.run(8, [one]);
      return decodePacket(room.sessions[0].transport.progress).standings[1].held - held;
    };
    room.run(3);
    room.run(4, [one]);
    const { tick } = one;
    const commands = [{ target: byId(two).p1, command: 'despawn' }];
    expect(sendInstead(encodeInput(two, { ...NO_INPUT, players: new Map([[2, { actions, yaw: 0 }]]) }))).to.equal(0);
    expect(sendInstead(encodeInput(two, { ...NO_INPUT, commands }, 'restart'))).to.equal(10);
    expect([byId(one).p1.gone, one.tick]).to.eql([false, tick + 16]);
  });

  it('names what is wrong with its address or its transport, and leaves the stage to run', async () => {
    const stage = await stageOf('<net-session url="ftp://127.0.0.1/"></net-session>');
    const errors = listen(stage, 'net-error');
    stage.firstElementChild.transport = { post() {} };
    stage.step();
    expect([errors.length, stage.firstElementChild.state, stage.step(2)]).to.eql([1, 'off', 2]);
    expect(takeWarnings().join()).to.match(/expected an object with send.*url must begin with ws:/);
  });
});
