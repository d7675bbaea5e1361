import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { pack } from '../../src/replay/container.js';
import { listen, takeWarnings } from '../support/page.js';
import { forged, refusal } from './envelope.js';
import { contentsOf, fileOf, gameOf, playedWorld } from './save-world.js';

const RUNS = 150;
const ODD = [undefined, null, true, '', 'x', -1, 0, 1, 2, 7, 0.5, 1e9, 1e300, [], [1], [1e300, 0, 0], {}, { $: 'Map' }];

/** Each place in some JSON, as its holder and its key. Those of one kind count once, so that rare ones are hit. */
function placesIn(json, kind = '', places = new Map()) {
  for (const [key, part] of Object.entries(json)) {
    const own = `${kind}.${Array.isArray(json) ? '' : key}`;
    places.set(own, [...(places.get(own) ?? []), [json, key]]);
    if (typeof part === 'object' && part) placesIn(part, own, places);
  }
  return places;
}

/** Loads a file. If it is refused, it asserts that the game is just as it was, and gives the cause. */
async function attempt(stage, file) {
  const before = [stage.hash(), stage.innerHTML];
  const events = listen(stage, 'stage-start', 'state-load');
  const cause = await refusal(stage.load(file));
  if (cause === 'it was not refused') return null;
  expect([stage.hash(), stage.innerHTML, events.length], cause).to.eql([...before, 0]);
  return cause;
}

describe('a file that is no good save', () => {
  it('is refused with its cause, and leaves the game untouched', async () => {
    const { stage } = await playedWorld();
    const file = await stage.save();
    const edited = async (edit) => {
      const contents = await contentsOf(file);
      edit(contents);
      return fileOf(contents);
    };
    stage.step(5);
    const text = (words) => new TextEncoder().encode(words);
    for (const [bad, cause] of [
      [file.slice(0, 900), `it is cut off after 900 of ${file.length} bytes.`],
      [file.with(500, file[500] ^ 1), 'its checksum is wrong'],
      [text('\x89PNG and so on'), 'it is not a hybrid-stage save'],
      [pack('recording', 1, text('')), 'it is a recording, not a save'],
      [forged(file, (view) => view.setUint16(10, 2, true)), 'it is from a newer release'],
      [forged(file, (view) => view.setUint32(12, 2 ** 30, true)), 'larger than 256 MB'],
      [undefined, 'expected a Uint8Array'],
      [pack('save', 1, text('{"tick":')), 'it is malformed'],
      [pack('save', 1, text('['.repeat(1e5) + ']'.repeat(1e5))), 'it is malformed'],
      [edited((save) => (save.tick = -1)), 'it is malformed: tick should be a number of 0 or more'],
      [edited((save) => (save.systems.poses[1].world.rotation = [0, 0, 0, 0])), 'systems.poses.1.world.rotation'],
      [edited((save) => (save.systems.props.broken = [1])), 'another kind of element than <ground-plane>'],
      [edited((save) => (save.systems.blasts[0].element = 1e6)), 'the number of an element'],
    ])
      expect(await attempt(stage, bad))
        .to.match(/^The save could not be loaded: /)
        .and.to.contain(cause);
    expect(stage.step(5)).to.equal(5);
  });

  it('is refused or opens, whichever of its values is changed, and the game still runs', async () => {
    const { stage } = await playedWorld();
    const file = await stage.save();
    const outcomes = { refused: 0, opened: 0 };
    const change = fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...ODD));
    const holds = async ([kind, which, odd]) => {
      const contents = await contentsOf(file);
      const kinds = [...placesIn(contents)].filter(
        ([path]) => !/\.(src|template)$/.test(path) || path.includes('spawns'),
      );
      const [path, places] = kinds[kind % kinds.length];
      const [holder, key] = places[which % places.length];
      holder[key] = odd;
      const cause = await attempt(stage, fileOf(contents));
      outcomes[cause ? 'refused' : 'opened']++;
      expect(cause ?? 'malformed', path).to.match(/malformed|another game/);
      expect(stage.step(3), path).to.equal(3);
      await stage.save();
      expect(
        takeWarnings().filter((warning) => /could not be set up|failed/.test(warning)),
        path,
      ).to.eql([]);
    };
    await fc.assert(fc.asyncProperty(change, holds), { seed: 8, numRuns: RUNS, endOnFailure: true });
    expect(Math.min(outcomes.refused, outcomes.opened)).to.be.above(RUNS / 10);
  });

  it('puts nothing on the page that could run code', async () => {
    const { stage, link } = await gameOf('<a id="link"></a>');
    const template = Object.assign(document.createElement('template'), { innerHTML: '<mesh-shape></mesh-shape>' });
    stage.spawn(template);
    const contents = await contentsOf(await stage.save());
    contents.elements.at(-1).html += '<img onerror="ran()"><script>ran()</script>';
    contents.elements[2].attributes.onclick = 'ran()';
    contents.systems.html = [{ element: 1, name: 'href', value: 'javascript:ran()' }];
    await stage.load(fileOf(contents));
    expect(stage.querySelector('mesh-shape + img')).not.to.equal(null);
    expect(stage.innerHTML + link.href).not.to.contain('ran()');
  });
});
