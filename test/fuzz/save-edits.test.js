import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { mount, takeWarnings } from '../support/page.js';
import { runs } from './runs.js';

// A scene is a list of numbered things. An element reveals its number only through its position.

const TAGS = ['mesh-shape', 'scene-group', 'trigger-zone'];
const COLORS = ['gold', 'yellow', 'red'];

const style = { color: fc.constantFrom(...COLORS), className: fc.constantFrom('', 'coin', 'shiny') };
const things = fc.record({
  ...style,
  tag: fc.constantFrom(...TAGS),
  hasId: fc.constantFrom(false, false, false, true),
  byProperties: fc.boolean(),
  parent: fc.constantFrom('stage', 'stage', 'group'),
  fate: fc.constantFrom('untouched', 'despawned', 'removed', 'moved', 'rewritten', 'marked', 'pooled', 'carried'),
});
const edits = fc.oneof(
  fc.record({ kind: fc.constant('insert'), at: fc.nat(), thing: things }),
  fc.record({ kind: fc.constant('delete'), at: fc.nat() }),
  fc.record({ kind: fc.constant('reorder'), at: fc.nat(), to: fc.nat() }),
  fc.record({ kind: fc.constant('restyle'), at: fc.nat(), style: fc.record({ ...style, byProperties: fc.boolean() }) }),
);

function edited(scene, changes) {
  const next = [...scene];
  changes.forEach(({ kind, at, to, thing, style }, i) => {
    const index = at % Math.max(1, next.length);
    if (kind === 'insert') next.splice(index, 0, { ...thing, number: 100 + i, fate: 'untouched' });
    else if (kind === 'delete') next.splice(index, 1);
    else if (kind === 'reorder') next.splice(to % (next.length || 1), 0, ...next.splice(index, 1));
    else if (next.length) next[index] = { ...next[index], ...style };
  });
  return next;
}

function elementFor({ tag, number, hasId, byProperties, color, className }) {
  const element = document.createElement(tag);
  const values = { position: `${number} 0 0`, ...(tag !== 'scene-group' && { color }) };
  for (const [name, value] of Object.entries(values)) {
    if (byProperties) element[name] = value;
    else element.setAttribute(name, value);
  }
  if (hasId) element.id = `thing-${number}`;
  if (className) element.className = className;
  return element;
}

async function pageFor(scene, attributes) {
  const markup = `<flow-var name="score" value="0"></flow-var><mesh-shape id="hand"></mesh-shape>
    <scene-group position="0 0 9"></scene-group>`;
  const stage = mount(`<hybrid-stage manual no-input ${attributes}>${markup}</hybrid-stage>`).firstElementChild;
  const parents = { stage, group: stage.lastElementChild };
  const elements = scene.map((thing) => parents[thing.parent].appendChild(elementFor(thing)));
  await stage.ready;
  return { stage, elements };
}

/** Each fate leaves a mark that encodes the thing's number. */
function play(element, { fate, number }) {
  const stage = element.closest('hybrid-stage');
  element.dataset.fate = fate;
  if (fate === 'carried') stage.querySelector('#hand').append(element);
  if (fate === 'pooled') {
    element.remove();
    stage.step();
    stage.append(Object.assign(element, { position: [0, number, 0] }));
  }
  if (fate === 'despawned') element.despawn();
  if (fate === 'removed') element.remove();
  if (fate === 'moved') element.position = [0, number, 0];
  if (fate === 'rewritten') element.setAttribute('position', `0 ${number} 0`);
  if (fate === 'marked') element.scale = number + 1;
}

function stateOf({ gone, position, scale, parentElement }) {
  return { carried: parentElement.id === 'hand', gone, y: position.y, scale: scale.x };
}

function expectedState({ fate, number }) {
  const y = ['moved', 'rewritten', 'pooled'].includes(fate) ? number : 0;
  return {
    carried: fate === 'carried',
    gone: fate === 'despawned' || fate === 'removed',
    y,
    scale: fate === 'marked' ? number + 1 : 1,
  };
}

/** Deleting the only element of its kind and inserting another is indistinguishable from moving it. */
function mayBeMoved(thing, before, after) {
  const alike = (scene) =>
    scene.filter(
      ({ tag, parent, className }) => tag === thing.tag && parent === thing.parent && className === thing.className,
    );
  const [old, ...others] = alike(before);
  return old && !others.length && alike(after).length === 1 && !after.some(({ number }) => number === old.number);
}

describe('a save of a random scene', () => {
  it('gives each element its own state and no other, however the page is edited', async function () {
    this.timeout(0);
    const property = fc.asyncProperty(
      fc.array(things, { minLength: 1, maxLength: 14, size: 'max' }),
      fc.array(edits, { maxLength: 8, size: 'max' }),
      async (list, changes) => {
        const before = list.map((thing, i) => ({ ...thing, number: i + 1 }));
        // Without a key, a page that has lost most of its elements is another game.
        const key = changes.some(({ kind }) => kind === 'delete') ? 'save-key="edits"' : '';
        const old = await pageFor(before, key);
        old.stage.step();
        before.forEach((thing, i) => play(old.elements[i], thing));
        old.stage.step();
        const file = await old.stage.save();
        old.stage.remove();

        const after = edited(before, changes);
        const { stage, elements } = await pageFor(after, key);
        await stage.load(file);
        const states = elements.map(stateOf);
        stage.remove();
        const warnings = takeWarnings();
        after.forEach((thing, i) => {
          if (thing.number < 100 || !mayBeMoved(thing, before, after))
            expect(states[i], `thing ${thing.number}`).to.eql(expectedState(thing));
        });
        const lost = before.filter(
          ({ number, fate }) => fate !== 'removed' && !after.some((thing) => thing.number === number),
        );
        if (!lost.length) expect(warnings).to.eql([]);
        else if (!after.some((thing) => thing.number >= 100 && mayBeMoved(thing, before, after)))
          expect(warnings).not.to.eql([]);
      },
    );
    await fc.assert(property, { seed: 15, numRuns: runs(120) });
  });
});
