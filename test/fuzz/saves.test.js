import { expect } from '@open-wc/testing';
import { pack } from '../../src/state/files/container.js';
import {
  ENGINE_WORDS,
  byteChanges,
  changeJson,
  changedBytes,
  expectSound,
  fuzz,
  jsonChanges,
} from '../replay/mutations.js';
import { attempt, contentsOf, fileOf, playedWorld } from '../replay/save-world.js';
import { runs } from './runs.js';

async function savedWorld() {
  const { stage } = await playedWorld();
  const text = JSON.stringify(await contentsOf(await stage.save()));
  const opens = async (file, what) => {
    const cause = await attempt(stage, file);
    expect(cause ?? 'malformed', String(what))
      .to.match(/malformed|another game/)
      .and.not.match(ENGINE_WORDS);
    if (cause) return false;
    expect(stage.step(3), String(what)).to.equal(3);
    expectSound(stage, what);
    return true;
  };
  return { text, opens };
}

describe('a save', () => {
  it('is refused or opens and runs, whichever of its values are changed', async function () {
    const { text, opens } = await savedWorld();
    await fuzz(this, jsonChanges, runs(150), (changes) => {
      const contents = JSON.parse(text);
      // Another address would only be a failed download.
      const what = changeJson(contents, changes, (path) => !path.endsWith('.src'));
      return opens(fileOf(contents), what);
    });
  });

  it('is refused or opens and runs, whichever of its bytes are changed', async function () {
    const { text, opens } = await savedWorld();
    const bytes = new TextEncoder().encode(text);
    await fuzz(this, byteChanges, runs(40), (changes) => opens(pack('save', 1, changedBytes(bytes, changes)), changes));
  });
});
