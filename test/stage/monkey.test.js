import { expect } from '@open-wc/testing';
import { declarationsOf, tableOf } from '../../src/core/attribute.js';
import { kitTags } from '../../src/core/define.js';
import { Random } from '../../src/math/random.js';
import { nextTask, stageOf, takeWarnings } from '../support/page.js';

const VALUES = [
  '',
  '0',
  '1',
  '2',
  '0.3',
  '-1',
  '40',
  '1 2 3',
  '0 1 0',
  '2 2',
  '0 0 0',
  '1e9',
  'NaN',
  'false',
  'red',
  'sphere',
  'torus',
  'lathe',
  'plane',
  'kinematic',
  'fixed',
  'dynamic',
  'mesh',
  'follow',
  'orbit',
  'e1',
  'e2',
  '#e3',
  'rigid-body',
  'a[',
  'x ry',
  '1 0; 2 1; 0 3',
  'zone-enter',
  'collision-start',
  'break',
  'despawn',
  'position',
];
/** These download, print, or make seconds of work for a value that is allowed. */
const SKIPPED = new Set(['src', 'texture', 'count', 'grid', 'pieces', 'log']);
const COMMON = [
  'rigid-body',
  'rigid-body',
  'trigger-zone',
  'character-body',
  'destroyable-prop',
  'mesh-shape',
  'scene-group',
];
const OPERATIONS = 1000;

describe('a seeded monkey', () => {
  for (const seed of [1, 2, 3, 4]) {
    it(`cannot make a stage throw, hang or lose a number (seed ${seed})`, async () => {
      const random = new Random(seed);
      const any = (list) => list[Math.floor(random.next() * list.length)];
      const stage = await stageOf('<ground-plane></ground-plane><rigid-body></rigid-body>');
      const tags = [...[...kitTags].filter((tag) => tag !== 'hybrid-stage'), ...COMMON, ...COMMON, ...COMMON];
      const elements = () => [...stage.querySelectorAll(tags.join())];
      const place = (element) => {
        const parent = random.next() < 0.55 ? stage : (any(elements()) ?? stage);
        if (!element.contains(parent)) parent.append(element);
      };
      const edit = (element) => {
        const { name, property } = any([...declarationsOf(element.constructor).values()]);
        if (SKIPPED.has(name)) return;
        if (random.next() < 0.5) element[property] = any(VALUES);
        else if (random.next() < 0.8) element.setAttribute(name, any(VALUES));
        else element.removeAttribute(name);
      };
      const withAny = (act) => () => elements().length && act(any(elements()));
      const changes = [
        () => {
          const element = Object.assign(document.createElement(any(tags)), { id: `e${Math.floor(random.next() * 5)}` });
          if ('position' in element)
            element.position = [random.between(-2, 2), random.between(0, 3), random.between(-2, 2)];
          edit(element);
          if (elements().length < 40) place(element);
        },
        withAny(edit),
        withAny(place),
        withAny((element) => random.next() < 0.4 && element.remove()),
        withAny((element) =>
          element[any([...tableOf(element.constructor, 'commands').values()]).method](any([undefined, ...VALUES])),
        ),
      ];
      let snapshot = stage.snapshot();
      const moves = [
        ...changes,
        ...changes,
        changes[0],
        () => stage.step(6),
        () => stage.advance(0.03),
        () => stage.raycast('0 9 0', '0 -1 0'),
        () => any([() => (snapshot = stage.snapshot()), () => stage.restore(snapshot), () => stage.restart()])(),
      ];
      for (const type of ['collision-start', 'collision-end', 'zone-enter', 'prop-break']) {
        stage.addEventListener(type, () => random.next() < 0.1 && any(changes)());
      }
      stage.hidden = true;
      for (let i = 0; i < OPERATIONS; i++) {
        any(moves)();
        for (const { worldPosition: at, localName } of elements()) {
          if (at) expect(at.x + at.y + at.z, `${localName} after ${i}`).to.be.finite;
        }
      }
      await stage.settled;
      expect(stage.step(2)).to.equal(2);
      stage.replaceChildren();
      await nextTask();
      expect(stage.stats).to.include({ bodies: 0, debris: 0 });
      const notProblems = takeWarnings().filter(
        (text) => !text.startsWith('<') || text.includes('could not be set up'),
      );
      expect(notProblems).to.eql([]);
    });
  }
});
