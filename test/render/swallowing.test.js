import { expect } from '@open-wc/testing';
import { expectWarnings, stageOf } from '../support/page.js';

const LEAVES = [
  'stage-camera',
  'stage-light',
  'stage-sky',
  'stage-effects',
  'particle-emitter',
  'stage-sound',
  'radial-blast',
];

describe('a self-closing tag', () => {
  for (const tag of LEAVES) {
    it(`<${tag} /> is reported when it swallows a body, a plane, a camera or a sky`, async () => {
      const inside = ['rigid-body', 'ground-plane', 'stage-camera', 'stage-sky'];
      await stageOf(`<${tag} />${inside.map((child) => `<${child}></${child}>`).join('')}`);
      expectWarnings(...inside.map((child) => new RegExp(`<${child}>: is inside a <${tag}>.*self-closing`)));
    });
  }

  it('is reported when an effect that waits for an event ends up inside another', async () => {
    await stageOf('<rigid-body><particle-emitter event="click" /><stage-sound event="click" /></rigid-body>');
    expectWarnings('<stage-sound>: is inside a <particle-emitter>');
  });

  it('is not reported for children that such tags are meant to have', async () => {
    const stage = await stageOf(`
      <stage-camera><stage-light type="ambient"><mesh-shape></mesh-shape></stage-light></stage-camera>
      <particle-emitter><particle-emitter></particle-emitter></particle-emitter>
      <radial-blast><particle-emitter event="blast"></particle-emitter></radial-blast>`);
    expect(stage.problems).to.eql([]);
  });
});
