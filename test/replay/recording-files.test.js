import { expect } from '@open-wc/testing';
import { ByteWriter } from '../../src/state/files/bytes.js';
import { pack } from '../../src/state/files/container.js';
import { openRecording, packRecording, writeEntry } from '../../src/state/recordings/recording-file.js';
import { byId, expectNear, expectWarnings, listen, takeWarnings } from '../support/page.js';
import { GAME, gameOf, recorded } from './game.js';

/** The desyncs of a whole replay. */
async function desyncsOf(stage, file) {
  const events = listen(stage, 'desync');
  const playback = await stage.replay(file);
  expect(stage.step(1000)).to.equal(playback.length);
  expect(playback.desync).to.equal(events.details[0] ?? null);
  return events.details;
}

async function fromBuild(build, file) {
  const { identity, entries } = await openRecording(file);
  return packRecording({ ...identity, build }, entries);
}

describe('desync', () => {
  let file;
  const meddled = async () => {
    const stage = await gameOf();
    stage.addEventListener('step', () => stage.tick === 130 && stage.random());
    return stage;
  };

  beforeEach(async () => (file ??= (await recorded(await gameOf())).file));

  it('fires once, at the first check that differs', async () => {
    const desyncs = await desyncsOf(await meddled(), file);
    expect(desyncs.map(({ tick, cause }) => [tick, cause])).to.eql([[180, null]]);
    expectWarnings('differs from its recording at tick 180');
  });

  it('checks the last step too', async () => {
    const stage = await gameOf();
    stage.addEventListener('step', () => stage.tick === 400 && stage.random());
    await desyncsOf(stage, file);
    expectWarnings('at tick 400');
  });

  it('names another build, but only if the run differs', async () => {
    const foreign = await fromBuild('9.9.9+abc', file);
    expect(await desyncsOf(await gameOf(), foreign)).to.eql([]);
    expect((await desyncsOf(await meddled(), foreign))[0]).to.include({ tick: 180, cause: 'build' });
    expectWarnings('another build of hybrid-stage (9.9.9+abc, and this is source)');
  });

  it('names another engine', async () => {
    const pile = `${GAME}<prefab-copy template="box" count="12" spacing="0.1 1.1 0" position="0 1 -4"></prefab-copy>
      <template id="box"><rigid-body rotation="10 20 30"></rigid-body></template>`;
    const simd = await recorded(await gameOf('', pile), (stage) => stage.step(120));
    expect((await desyncsOf(await gameOf('engine="plain"', pile), simd.file))[0].cause).to.equal('engine');
    expectWarnings('another physics engine (simd, and this is plain)');
  });

  it('names another page', async () => {
    const stage = await gameOf('', GAME.replace('-3 3 0', '-3 4 0'));
    expect((await desyncsOf(stage, file))[0]).to.include({ tick: 0, cause: 'page' });
    expectWarnings('another page');
  });
});

describe('a bad recording', () => {
  it('is refused with its cause, and the game continues untouched', async () => {
    const stage = await gameOf();
    const { file } = await recorded(stage);
    const { identity } = await openRecording(file);
    const START = { kind: 'start', seed: 1 };
    const holding = (...entries) => {
      const writer = new ByteWriter();
      for (const entry of entries) writeEntry(writer, entry);
      return packRecording(identity, writer.written);
    };
    const frames = (count, ...bytes) => ({ kind: 'frames', count, frame: Uint8Array.from(bytes) });
    const cases = [
      [file.slice(0, 100), `it is cut off after 100 of ${file.length} bytes`],
      [file.with(60, file[60] ^ 1), 'its checksum is wrong'],
      [new Uint8Array(), 'it is empty'],
      [new Blob(['<!doctype html>']), 'it is an HTML page'],
      ['run.rec', 'but got text'],
      [fetch('/no-such-recording'), 'the server answered 404'],
      [pack('save', 1, Uint8Array.of(1)), 'it is a save, not a recording'],
      [pack('recording', 3, Uint8Array.of(1)), 'it is from a newer release'],
      [pack('recording', 1, Uint8Array.of(9)), 'it is damaged: it ends too soon'],
      [holding(frames(1, 0)), 'it has no start'],
      [holding({ kind: 'start', seed: 0.5 }), 'a seed is out of range'],
      [holding(START, frames(0, 0)), 'a count of steps is out of range'],
      [holding(START, frames(1, 0), frames(1, 32)), 'a set of flags is out of range'],
    ];
    const before = stage.hash();
    for (const [source, cause] of cases) {
      const error = await stage.replay(source).catch((thrown) => thrown);
      expect(error.message)
        .to.match(/^The recording cannot be played: /)
        .and.contain(cause);
    }
    expect([stage.hash(), stage.playback, stage.step()]).to.eql([before, null, 1]);
  });
});

describe('a recording with a long run of entries between two steps', () => {
  it('is read a part at a time, and then plays', async () => {
    const stage = await gameOf();
    const { identity } = await openRecording((await recorded(stage)).file);
    const writer = new ByteWriter();
    for (let seed = 0; seed < 300; seed++) writeEntry(writer, { kind: 'start', seed });
    writeEntry(writer, { kind: 'frames', count: 5, frame: Uint8Array.of(0) });
    await stage.replay(packRecording(identity, writer.written));
    expect([stage.step(), stage.step(), stage.seed]).to.eql([0, 1, 299]);
  });
});

describe('a recording of format version 1', () => {
  // A later release may move things by a little, or hash them another way. It must still read all the input, give it
  // to the same elements in the same steps, and blame the build for any desync.
  for (const name of ['recording-1.rec', 'recording-1-released.rec'])
    it(`still plays ${name}`, async () => {
      const stage = await gameOf();
      const heard = [];
      const hear = ({ type, detail, target }) =>
        heard.push([stage.tick, detail.action ?? type, detail.player ?? target.id]);
      for (const type of ['action-press', 'click']) stage.addEventListener(type, hear);
      const desyncs = await desyncsOf(stage, fetch(new URL(`fixtures/${name}`, import.meta.url)));
      expect(heard).to.eql([
        [11, 'move', 1],
        [81, 'jump', 1],
        [101, 'use', 1],
        [151, 'click', 'target'],
        [321, 'use', 1],
        [321, 'use', 2],
      ]);
      const { hero, crate } = byId(stage);
      expect([stage.tick, stage.seed, crate.disabled]).to.eql([400, 7, true]);
      expectNear(hero.position, [4, 0.9, 3], 0.3);
      expectNear(stage.querySelectorAll('prefab-copy')[1].worldPosition, [3, 4, 0], 0.1);
      expect(desyncs.filter(({ cause }) => cause !== 'build')).to.eql([]);
      expect(takeWarnings()).to.have.length(desyncs.length);
    });

  it('that now runs differently says so once, names both builds, and plays to its end', async () => {
    const stage = await gameOf('', GAME.replace('speed="4"', 'speed="4.1"'));
    const desyncs = await desyncsOf(stage, fetch(new URL('fixtures/recording-1-released.rec', import.meta.url)));
    expect([desyncs.map(({ cause }) => cause), stage.tick]).to.eql([['build'], 400]);
    expectWarnings(
      /differs from its recording at tick \d+\. .*another build of hybrid-stage \(0\.1\.0\+a679ab07, and this is /,
    );
  });
});
