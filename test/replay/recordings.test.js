import { expect } from '@open-wc/testing';
import { Random } from '../../src/math/random.js';
import { byId, expectWarnings, listen, mount, nextTask, stageOf } from '../support/page.js';
import { GAME, gameOf, hashesOf, pointAt, recorded } from './game.js';

describe('record() and replay()', () => {
  it('plays every step the same in another stage, with the seed of the recording', async () => {
    const first = await gameOf('seed="7"');
    first.step(20);
    const { file, hashes } = await recorded(first);
    expect(first.querySelectorAll('prefab-copy')).to.have.length(3);
    first.remove();
    const stage = await gameOf();
    stage.step(33);
    const events = listen(stage, 'desync', 'replay-end');
    const playback = await stage.replay(new Blob([file]));
    expect([stage.tick, stage.seed, playback.length, stage.playback]).to.eql([0, 7, 400, playback]);
    stage.input.set('move', [-1, 0]);
    expect(hashesOf(stage, 400)).to.eql(hashes);
    expect(events.types).to.eql(['replay-end']);
  });

  it('returns the file so far, and keeps recording', async () => {
    const stage = await gameOf();
    const recording = stage.record();
    await stage.settled;
    stage.input.set('move', [1, 0]);
    const files = [];
    for (const take of ['file', 'file', 'stop', 'file']) files.push((stage.step(25), await recording[take]()));
    for (const [i, length] of [25, 50, 75, 75].entries()) {
      const playback = await stage.replay(files[i]);
      expect([stage.step(200), playback.desync]).to.eql([length, null]);
    }
  });

  it('pauses at the end, and gives the game to the player when the stage is resumed', async () => {
    const stage = await gameOf();
    await stage.replay((await recorded(stage)).file);
    const presses = listen(stage, 'action-press');
    stage.input.set('fire', true);
    stage.input.set('fire', false);
    expect([stage.step(1000), stage.paused, stage.step()]).to.eql([400, true, 0]);
    stage.resume();
    stage.input.set('jump', true);
    presses.length = 0;
    expect([stage.step(), stage.playback, presses.details]).to.eql([1, null, [{ action: 'jump', player: 1 }]]);
  });

  it('records restarts, whether the page or a step asked for them', async () => {
    const stage = await gameOf();
    stage.addEventListener('step', () => stage.input.pressed('jump') && stage.restart());
    const moves = {
      0: () => stage.input.set('move', [1, 1]),
      40: () => stage.restart(),
      90: () => (stage.input.set('jump', true), stage.input.set('jump', false)),
    };
    const { file, hashes } = await recorded(stage, () => hashesOf(stage, 130, (step) => moves[step]?.()));
    expect(stage.tick).to.equal(39);
    const playback = await stage.replay(file);
    expect(hashesOf(stage, 130)).to.eql(hashes);
    await playback.seek(100);
    expect([stage.hash(), stage.paused, playback.desync]).to.eql([hashes[100], true, null]);
  });

  it('plays on through a pause that the game made, and stops for the viewer', async () => {
    const stage = await gameOf();
    stage.addEventListener('step', () => stage.tick === 2 && stage.pause());
    const playback = await stage.replay((await recorded(stage)).file);
    stage.advance(4 / 60);
    playback.pause();
    stage.advance(4 / 60);
    expect(playback.position).to.equal(4);
    playback.play();
    stage.advance(4 / 60);
    expect(playback.position).to.equal(8);
  });

  it('can begin before the start, and in stage-start, with no second start', async () => {
    const stage = mount(`<hybrid-stage manual>${GAME}</hybrid-stage>`).firstElementChild;
    const starts = listen(stage, 'stage-start');
    const recordings = [stage.record()];
    await stage.ready;
    stage.step(5);
    stage.addEventListener('stage-start', () => recordings.push(stage.record()), { once: true });
    stage.restart();
    stage.step(9);
    expect(starts).to.have.length(2);
    const files = await Promise.all(recordings.map((recording) => recording.stop()));
    for (const [i, length] of [5, 9].entries()) {
      await stage.replay(files[i]);
      expect(stage.step(100)).to.equal(length);
    }
  });

  it('keeps what it has when a restore, or the removal of the stage, ends it', async () => {
    const stage = await gameOf();
    const restored = await recorded(stage, () => {
      const snapshot = stage.snapshot();
      stage.step(30);
      stage.restore(snapshot);
      stage.step(30);
    });
    expectWarnings('a recording cannot hold a restore()');
    const removed = await recorded(stage, () => (stage.step(20), stage.remove(), nextTask()));
    const other = await gameOf();
    await other.replay(restored.file);
    expect(other.step(100)).to.equal(30);
    await other.replay(removed.file);
    expect(other.step(100)).to.equal(20);
  });

  it('ends a recording at a load, and keeps what came before', async () => {
    const stage = await gameOf();
    const save = await stage.save();
    const { file } = await recorded(stage, async () => (stage.step(70), await stage.load(save), stage.step(70)));
    expectWarnings('a recording cannot hold a restore() or load()');
    const playback = await stage.replay(file);
    expect([stage.step(200), playback.desync]).to.eql([70, null]);
  });

  it("leaves the viewer's save slots alone", async () => {
    const stage = await gameOf('save-key="watched"');
    const { file } = await recorded(stage, () => stage.step(10));
    await stage.saveSlot('mine');
    const calls = [];
    const checkpoint = () => calls.push(stage.saveSlot('theirs'), stage.loadSlot('mine'), stage.clearSlot('mine'));
    for (const type of ['stage-start', 'step']) stage.addEventListener(type, checkpoint, { once: true });
    await stage.replay(file);
    expect(stage.step(20)).to.equal(10);
    expect([await Promise.all(calls), await stage.slots()]).to.eql([Array(6).fill(false), ['mine']]);
    expect(await stage.clearSlot('mine')).to.equal(true);
  });

  it('ends a replay at a restart, or at stop()', async () => {
    const stage = await gameOf();
    const { file } = await recorded(stage);
    for (const end of [() => stage.restart(), () => stage.playback.stop()]) {
      await stage.replay(file);
      end();
      expect([stage.playback, stage.step(500), byId(stage).hero.position.x]).to.eql([null, 500, 0]);
    }
  });

  it("records the pointer's state from the step in which the page first reads it", async () => {
    const stage = await gameOf();
    stage.addEventListener('step', () => stage.tick > 4 && (stage.vars.x = stage.input.pointer.at.x));
    const sweep = (step) => pointAt(stage, [step / 3, 0, -3], 'pointermove');
    const { file, hashes } = await recorded(stage, () => hashesOf(stage, 10, sweep));
    expect(stage.vars.x).to.be.closeTo(3, 0.1);
    await stage.replay(file);
    expect(hashesOf(stage, 10)).to.eql(hashes);
  });

  it("records a dialogue's answer", async () => {
    const stage = await stageOf(`
      <dialogue-box id="box">
        <template data-entry="ask"><p>Which?</p><button value="a">A</button><button value="b">B</button></template>
      </dialogue-box>
      <flow-var name="answer"></flow-var>
      <flow-script><flow-start><flow-dialogue entry="ask" into="answer"></flow-dialogue></flow-start></flow-script>`);
    const { file } = await recorded(stage, () => (stage.step(200), byId(stage).box.choose(1), stage.step(5)));
    await stage.replay(file);
    expect(stage.vars.answer).to.not.equal('b');
    stage.step(205);
    expect(stage.vars.answer).to.equal('b');
  });

  it('takes under 20 kB for a minute of busy keys, with a turning view and the mouse resting on it', async () => {
    const stage = await stageOf(`
      <stage-camera mode="follow" target="#hero" free-look></stage-camera>
      <input-action name="look" left-keys="KeyJ" right-keys="KeyL"></input-action>
      <ground-plane size="2000"></ground-plane>
      <character-body id="hero" position="0 1 0"><player-control></player-control></character-body>`);
    const random = new Random(8);
    const keys = ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'Space', 'KeyE', 'KeyJ', 'KeyL'];
    const held = new Set();
    const views = new Set();
    const { file } = await recorded(stage, () => {
      pointAt(stage, [3, 0, 0], 'pointermove');
      for (let step = 0; step < 3600; step++) {
        const code = keys[Math.floor(random.next() * keys.length)];
        // Twelve presses or releases a second.
        if (random.next() < 0.2) {
          dispatchEvent(new KeyboardEvent(held.delete(code) || !held.add(code) ? 'keyup' : 'keydown', { code }));
        }
        stage.step();
        views.add(stage.ray(50, 50).direction.x.toFixed(2));
      }
    });
    expect(views.size).to.be.above(100);
    expect(file.length).to.be.within(2000, 20_000);
  });
});

describe('seeking', () => {
  it('arrives at the state of each position, backward and forward, and plays on from there', async () => {
    const stage = await gameOf();
    const { file, hashes } = await recorded(stage);
    const playback = await stage.replay(file);
    for (const position of [350, 120, 0, 301, 300, 400, 155]) {
      await playback.seek(position);
      expect([playback.position, stage.hash()]).to.eql([position, hashes[position]]);
    }
    expect(hashesOf(stage, 245)).to.eql(hashes.slice(155));
  });

  it('starts from a snapshot, and not from the start, where it has played before', async () => {
    const stage = await gameOf();
    const playback = await stage.replay((await recorded(stage)).file);
    stage.step(400);
    const steps = listen(stage, 'step');
    await playback.seek(310);
    expect(steps).to.have.length(10);
  });

  it('goes to the last requested position, and keeps the clock from stepping meanwhile', async () => {
    const stage = await gameOf();
    const playback = await stage.replay((await recorded(stage)).file);
    const first = playback.seek(390);
    expect([playback.seeking, stage.step()]).to.eql([true, 0]);
    await nextTask();
    await Promise.all([first, playback.seek('25')]);
    expect([playback.position, playback.seeking]).to.eql([25, false]);
    await playback.seek('soon');
    expectWarnings('playback.seek(soon): expected a number');
    await playback.seek(Infinity);
    playback.play();
    await nextTask();
    expect([playback.position, stage.paused]).to.eql([0, false]);
  });

  it('emits no particles on the way', async () => {
    const stage = await gameOf(
      '',
      `${GAME}<particle-emitter event="action-press" burst="9" life="60"></particle-emitter>`,
    );
    const playback = await stage.replay((await recorded(stage)).file);
    await playback.seek(300);
    stage.draw();
    expect(stage.stats.particles).to.equal(0);
    stage.step(30);
    stage.draw();
    expect(stage.stats.particles).to.be.above(0);
  });
});
