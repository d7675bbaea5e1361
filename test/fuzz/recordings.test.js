import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { NO_INPUT } from '../../src/input/input-frame.js';
import { ByteReader, ByteWriter } from '../../src/state/files/bytes.js';
import { pack } from '../../src/state/files/container.js';
import { unpack } from '../../src/state/files/unpack.js';
import { encodeFrame } from '../../src/state/recordings/frame-codec.js';
import { openRecording, packRecording, readEntry, writeEntry } from '../../src/state/recordings/recording-file.js';
import { refusal } from '../replay/envelope.js';
import { gameOf, pointAt, recorded } from '../replay/game.js';
import { ENGINE_WORDS, byteChanges, changedBytes, expectSound, fuzz } from '../replay/mutations.js';
import { byId } from '../support/page.js';
import { runs } from './runs.js';

const STEPS = 6;

/** A short recording with every kind of input. */
async function recordedGame() {
  const stage = await gameOf();
  const { file } = await recorded(stage, () => {
    stage.input.pointer;
    stage.input.set('move', [0.6, -0.3]);
    stage.step();
    stage.input.set('use', true, 2);
    pointAt(stage, [3, 1.5, 0], 'pointerdown', 'pointerup');
    stage.step(2);
    byId(stage).off.click();
    stage.step(STEPS - 3);
  });
  const plays = async (changed, what) => {
    const before = [stage.hash(), stage.playback];
    const cause = await refusal(stage.replay(changed));
    if (cause !== 'it was not refused') {
      expect(cause)
        .to.match(/^The recording cannot be played: it is damaged: /)
        .and.not.match(ENGINE_WORDS);
      expect(stage.hash()).to.equal(before[0]);
      expect(stage.playback === before[1]).to.equal(true);
      return false;
    }
    const steps = Math.min(stage.playback.length, 2 * STEPS);
    expect(stage.step(steps)).to.equal(steps);
    expectSound(stage, what);
    return true;
  };
  return { stage, file, plays };
}

describe('a recording', () => {
  it('is refused or plays, whichever of its bytes are changed', async function () {
    const { file, plays } = await recordedGame();
    const { contents } = await unpack(file, 'recording', 1);
    await fuzz(this, byteChanges, runs(100), (changes) =>
      plays(pack('recording', 1, changedBytes(contents, changes)), changes),
    );
  });

  it('is refused or plays, whatever its entries, their order and their commands', async function () {
    const { stage, file, plays } = await recordedGame();
    const { identity, entries } = await openRecording(file);
    const own = [];
    for (const reader = new ByteReader(entries); !reader.done;) own.push(readEntry(reader));
    const number = fc.constantFrom(0, 1, -1, 0.5, 1e9, 1e300);
    const command = fc.record({
      target: fc.constantFrom(stage, ...stage.querySelectorAll(':scope > :not(button, template)')),
      command: fc.constantFrom(
        'jump',
        'despawn',
        'hurt',
        'push',
        'move',
        'look-at',
        'shake',
        'activate',
        'restart',
        'remove',
      ),
      args: fc.array(number, { maxLength: 3 }),
    });
    const moving = (yaw) => new Map([[1, { yaw, actions: new Map([['move', { x: 0, y: 1 }]]) }]]);
    const frame = fc.oneof(
      fc
        .tuple(fc.array(command, { maxLength: 3 }), number)
        .map(([commands, yaw]) => encodeFrame(stage, { ...NO_INPUT, commands, players: moving(yaw) })),
      fc
        .tuple(fc.constantFrom(...own.filter(({ frame }) => frame)), byteChanges)
        .map(([{ frame }, changes]) => changedBytes(frame, changes)),
    );
    const entry = fc.oneof(
      { weight: 1, arbitrary: fc.constantFrom(...own) },
      { weight: 1, arbitrary: number.map((seed) => ({ kind: 'start', seed })) },
      {
        weight: 4,
        arbitrary: fc.record({ kind: fc.constant('frames'), count: fc.constantFrom(1, 1, 2, 3, 1e9, 0), frame }),
      },
    );
    const files = fc.array(entry, { minLength: 1, maxLength: 3 }).map((list) => {
      const writer = new ByteWriter();
      for (const each of [own[0], ...list]) writeEntry(writer, each);
      return writer.written;
    });
    await fuzz(this, files, runs(100), (bytes) =>
      plays(packRecording(identity, bytes), new TextDecoder().decode(bytes)),
    );
  });
});
