import { expect } from '@open-wc/testing';
import { runtimeOf } from '../../src/core/runtime/runtime.js';
import { PhysicsSystem } from '../../src/physics/physics-system.js';
import { nextTask, stageOf, takeWarnings } from '../support/page.js';
import { hasBadNumber, Ledger } from './ledger.js';
import { Monkey } from './monkey.js';
import { runs } from './runs.js';

const OPERATIONS = 1000;
const NUMBERS = ['worldPosition', 'rotation', 'scale', 'velocity', 'spin', 'at', 'angle'];
/** Matches a warning that is not one of the kit's problems, or one that reports an exception. */
const UNEXPECTED =
  /^[^<]|could not be set up|failed: (?!<)|undefined is not|Cannot read|is not a function|engine failed/;

describe('a seeded monkey', () => {
  const { log } = console;
  let [starts, played] = [0, 0];
  before(() => (console.log = () => undefined));
  after(() => {
    console.log = log;
    expect(starts, 'contacts that the monkeys caused').to.be.above(25 * played);
  });

  for (let seed = 1; seed <= runs(4); seed++) {
    it(`finds no exception, hang, NaN, missing end event or leak in ${OPERATIONS} operations (seed ${seed})`, async () => {
      const stage = await stageOf('<ground-plane></ground-plane><rigid-body position="0 1 0"></rigid-body>', 'hidden');
      const [ledger, monkey] = [new Ledger(stage), new Monkey(stage, seed)];
      const runtime = runtimeOf(stage);
      const { geometries, textures } = stage.stats;
      const watchAll = () => monkey.elements.forEach((element) => ledger.watch(element));
      stage.addEventListener('step', watchAll);
      // The scene is drawn now and then, since that takes far longer than all else.
      for (let turn = 1; monkey.operations < OPERATIONS; turn++) {
        try {
          monkey.act();
        } catch (error) {
          ledger.faults.push(error.stack);
        }
        if (turn % 300 === 0) {
          stage.removeAttribute('hidden');
          stage.draw();
          stage.setAttribute('hidden', '');
        }
        if (runtime.loading.busy || turn % 20 === 0) await stage.settled;
        for (const element of monkey.elements) {
          const bad = 'worldPosition' in element && NUMBERS.find((name) => hasBadNumber(element[name]));
          if (bad) ledger.faults.push(`<${element.localName}> has a bad ${bad}`);
        }
        const faults = [...ledger.faults, ...takeWarnings().filter((text) => UNEXPECTED.test(text))];
        if (faults.length) throw new Error(`${faults.join('\n')}\nin turn ${turn}, after:\n${monkey.trail.join('\n')}`);
      }

      monkey.resting = true;
      await stage.settled;
      stage.replaceChildren();
      await nextTask();
      expect(stage.step(2)).to.equal(2);
      expect([...ledger.faults, ...ledger.open], 'starts with no end').to.eql([]);
      starts += ledger.starts;
      const { bodies, world } = runtime.existing(PhysicsSystem);
      const inRapier = world ? ['bodies', 'colliders', 'impulseJoints'].map((set) => world.raw[set].len()) : [0, 0, 0];
      expect([runtime.commitQueue.all.size, bodies.size, ...inRapier]).to.eql([1, 0, 0, 0, 0]);
      stage.restart();
      expect(stage.stats).to.include({ bodies: 0, debris: 0, particles: 0 });
      stage.remove();
      await nextTask();
      const { stats } = await stageOf('', 'hidden');
      // A page's first frames create a few resources that all its stages share.
      if (++played > 2)
        expect([stats.geometries - geometries, stats.textures - textures].map((more) => Math.max(0, more))).to.eql([
          0, 0,
        ]);
      expect(takeWarnings().filter((text) => UNEXPECTED.test(text))).to.eql([]);
    });
  }
});
