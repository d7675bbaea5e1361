import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { stageOf, takeWarnings } from '../support/page.js';
import { moves, play, scene } from './random-games.js';
import { partsOf } from './save-world.js';

/** Checks a property of random games. `holds` gets a function that opens the scene's page, and three lists of moves. */
function forRandomGames(numRuns, holds) {
  const check = async (markup, ...lists) => {
    let stage;
    const open = async () => {
      stage?.remove();
      return (stage = await stageOf(markup, 'no-input hidden'));
    };
    try {
      await holds(open, ...lists);
    } finally {
      stage?.remove();
    }
    // A random scene is full of mistakes, which the stage reports.
    expect(takeWarnings().filter((text) => /^[^<]|could not be set up|the save/.test(text))).to.eql([]);
  };
  return fc.assert(fc.asyncProperty(scene, moves, moves, moves, check), { seed: 8, numRuns, endOnFailure: true });
}

describe('for random scenes and moves', () => {
  it('a restored snapshot steps to the same hashes, whatever was played in between', () =>
    forRandomGames(60, async (open, before, after, detour) => {
      const stage = await open();
      await play(stage, before);
      const [snapshot, hash] = [stage.snapshot(), stage.hash()];
      const hashes = await play(stage, after);
      const [end, endHash] = [stage.snapshot(), stage.hash()];
      const expectRestored = async (to, expected) => {
        stage.restore(to);
        await stage.settled;
        expect(stage.hash()).to.equal(expected);
      };
      await expectRestored(snapshot, hash);
      await play(stage, detour);
      await expectRestored(end, endHash);
      await expectRestored(snapshot, hash);
      expect(await play(stage, after)).to.eql(hashes);
    }));

  it('a save has the same state, and continues the same way, in its own page and in a fresh one', () =>
    forRandomGames(30, async (open, before, after, detour) => {
      const stage = await open();
      await play(stage, before);
      const [file, parts] = [stage.save(), partsOf(stage)];
      await play(stage, detour);
      await stage.load(file);
      expect(partsOf(stage)).to.eql(parts);
      const hashes = await play(stage, after);
      const fresh = await open();
      await fresh.load(file);
      expect(await play(fresh, after)).to.eql(hashes);
    }));
});
