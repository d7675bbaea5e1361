import { expect } from '@open-wc/testing';
import { Random } from '../../src/math/random.js';
import { stageOf, takeWarnings } from '../support/page.js';
import { hasBadNumber } from './ledger.js';
import { runs } from './runs.js';

const AMOUNTS = ['1e-9', '1e-3', '1e3', '1e6', '1e9'];
const VECTORS = [...AMOUNTS.map((amount) => `${amount} ${amount} ${amount}`), '1e9 1e-9 1', '1 1e6 1', '1e-9 1e4 1e4'];
const BODY = {
  type: ['fixed', 'kinematic'],
  shape: ['sphere', 'capsule', 'cylinder', 'cone', 'torus', 'ramp', 'plane'],
  ccd: [''],
  ...Object.fromEntries(['mass', 'friction', 'bounce', 'damping', 'gravity-scale'].map((name) => [name, AMOUNTS])),
  ...Object.fromEntries(['size', 'scale', 'velocity', 'spin', 'position'].map((name) => [name, VECTORS])),
};
const JOINT = {
  type: ['hinge', 'ball', 'slider', 'spring', 'rope'],
  to: ['rigid-body'],
  anchor: VECTORS,
  ...Object.fromEntries(['motor', 'length', 'stiffness', 'damping'].map((name) => [name, AMOUNTS])),
};
const STAGE = { gravity: VECTORS.map((vector) => vector.replace(' ', ' -')), rate: ['1', '1000'] };

const CROWD = `<ground-plane></ground-plane><rigid-body type="fixed" shape="torus" position="-1 2 -2"></rigid-body>
  <template id="box"><rigid-body></rigid-body></template><prefab-copy template="box" grid="3 1 3" position="-3 0.5 -3"></prefab-copy>`;

describe('the largest and smallest numbers that attributes take', () => {
  it('neither stop the physics engine nor make a NaN', async () => {
    const random = new Random(1);
    const any = (list) => list[Math.floor(random.next() * list.length)];
    const some = (table, share) =>
      Object.entries(table)
        .flatMap(([name, values]) => (random.next() < share ? `${name}="${any(values)}"` : []))
        .join(' ');
    const bodyAt = (x) => {
      const tag = any(['rigid-body', 'rigid-body', 'rigid-body', 'character-body', 'trigger-zone']);
      const joint = random.next() < 0.2 ? `<body-joint ${some(JOINT, 0.4)}></body-joint>` : '';
      return `<${tag} ${some(BODY, 0.17)} position="${x} 0.6 0">${joint}</${tag}>`;
    };
    const faults = [];
    for (let i = 0; i < runs(10); i++) {
      const [markup, settings] = [`${CROWD}${[0, 0.7, 1.4].map(bodyAt).join('')}`, some(STAGE, 0.15)];
      const stage = await stageOf(markup, `hidden ${settings}`);
      stage.step(3);
      for (const body of stage.querySelectorAll('rigid-body'))
        if (random.next() < 0.2) body.impulse(any(VECTORS), any(VECTORS));
      stage.step(12);
      const numbers = [...stage.querySelectorAll('rigid-body, character-body')].map(
        ({ worldPosition, rotation, velocity, spin }) => [worldPosition, rotation, velocity, spin],
      );
      const failed = takeWarnings().some((text) => /engine failed|could not be set up/.test(text));
      if (failed || hasBadNumber(numbers)) faults.push(`${failed ? 'failure' : 'NaN'}: ${settings} ${markup}`);
      stage.remove();
    }
    expect(faults.join('\n')).to.equal('');
  });
});
