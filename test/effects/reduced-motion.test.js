import { expect } from '@open-wc/testing';
import { emulateMedia } from '@web/test-runner-commands';
import { difference } from '../render/lighting.js';
import { frontOn } from '../render/scenes.js';
import { byId, listen, stepUntil } from '../support/page.js';

describe('under prefers-reduced-motion', () => {
  const prefer = (reducedMotion) => emulateMedia({ reducedMotion });
  afterEach(() => prefer('no-preference'));

  /** The largest change of any pixel between consecutive steps, starting before `act`. */
  function sharpestChange(stage, act) {
    const pictures = [stage.capture()];
    act();
    while (pictures.length < 5 && stage.step()) pictures.push(stage.capture());
    stage.restart();
    return Math.max(...pictures.slice(1).map((picture, i) => difference(picture, pictures[i])));
  }

  for (const [what, attributes, after] of [
    ['a burst of glowing particles is left out', 'glow', 0],
    ['any other burst fades in', 'color="white"', 1],
  ]) {
    it(what, async () => {
      const stage = await frontOn(
        `<particle-emitter id="dust" burst="1" size="3" life="1" speed="0" ${attributes}></particle-emitter>`,
      );
      const { dust } = byId(stage);
      expect(sharpestChange(stage, () => dust.play())).to.be.above(150);
      await prefer('reduce');
      expect(sharpestChange(stage, () => dust.play())).to.be.below(30);
      dust.play();
      expect(stage.stats.particles).to.equal(after);
    });
  }

  it('a blast and a shake leave a lit scene as still as it was', async () => {
    const stage = await frontOn(`<mesh-shape></mesh-shape><radial-blast id="bomb"></radial-blast>`);
    const bang = () => {
      byId(stage).bomb.blast();
      stage.firstElementChild.shake(3);
    };
    expect(sharpestChange(stage, bang)).to.be.above(100);
    await prefer('reduce');
    expect(sharpestChange(stage, bang)).to.equal(0);
  });

  it('a blend is a cut, and ends at the same step', async () => {
    const stage = await frontOn(
      '<stage-camera id="other" position="8 0 20" look-at="8 0 0" blend="0.5"></stage-camera>',
    );
    const ends = listen(stage, 'blend-end');
    await prefer('reduce');
    byId(stage).other.activate();
    expect(stage.project([8, 0, 0]).x).to.be.closeTo(160, 1e-3);
    expect(stepUntil(stage, () => ends.length)).to.equal(30);
  });
});
