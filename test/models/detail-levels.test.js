import { expect } from '@open-wc/testing';
import { TorusKnotGeometry } from 'three';
import { frontOn, imageOf, isLit } from '../render/scenes.js';
import { byId, expectWarnings, nextTask, stageOf } from '../support/page.js';
import { isBlue, isGreen, isRed, region } from '../support/pixels.js';
import { addressOf, glb } from './gltf-files.js';
import { written } from './written-files.js';

const THREE_LEVELS = ['red', 'lime', 'blue'].map((color) => `<mesh-shape color="${color}"></mesh-shape>`).join('');
const levels = (attributes = '', inside = THREE_LEVELS) =>
  `<detail-levels id="it" ${attributes}>${inside}</detail-levels>`;

/** The colours that are anywhere in the picture. */
function seen(stage) {
  const image = stage.capture();
  const colors = Object.entries({ red: isRed, green: isGreen, blue: isBlue });
  return colors.flatMap(([name, test]) => (region(image, test).count ? name : [])).join(' ');
}

/** What is seen when `#it`, which is 1 m across, is each of these shares of the height of a `frontOn` stage. */
function seenAt(stage, ...shares) {
  return shares.map((share) => {
    byId(stage).it.scale = share * 6;
    return seen(stage);
  });
}

describe('<detail-levels>', () => {
  it('draws one level at a time as the camera backs away, and the lens counts too', async () => {
    const stage = await stageOf(
      `<stage-camera id="eye" fov="90"></stage-camera>${levels('sizes="0.2 0.1"')}`,
      'background="black"',
    );
    const { eye, it } = byId(stage);
    const from = (z) => {
      eye.position = [0, 0, z];
      return `${seen(stage)} ${it.level}`;
    };
    expect([2, 3.5, 7, 2].map(from)).to.eql(['red 0', 'green 1', 'blue 2', 'red 0']);
    from(7);
    eye.fov = 20;
    expect(seen(stage)).to.equal('red');
  });

  it('does not flicker while its size wavers about a threshold, or while it turns', async () => {
    const stage = await frontOn(levels('sizes="0.2 0.1" scale="2"'));
    expect(seenAt(stage, 0.3, 0.19, 0.21, 0.19).join()).to.equal('red,red,red,red');
    expect(seenAt(stage, 0.17, 0.21, 0.19, 0.21).join()).to.equal('green,green,green,green');
    byId(stage).it.rotation = '45 45 0';
    expect(seen(stage)).to.equal('green');
  });

  it('takes sizes in pixels or has its own, and an empty level draws nothing', async () => {
    const stage = await frontOn(levels('', `${THREE_LEVELS}<scene-group></scene-group>`));
    expect(seenAt(stage, 0.3, 0.2, 0.08, 0.03)).to.eql(['red', 'green', 'blue', '']);
    byId(stage).it.setAttribute('sizes', '90px, 45px');
    expect(seenAt(stage, 0.6, 0.4, 0.2, 0.08)).to.eql(['red', 'green', 'blue', '']);
    byId(stage).it.setAttribute('sizes', 'big');
    expectWarnings('expected up to 8 shares');
  });

  it('keeps a level up while the next is loading, disabled or removed', async () => {
    const stage = await frontOn(levels('', '<mesh-shape color="red"></mesh-shape><gltf-model id="far"></gltf-model>'));
    const { it, far } = byId(stage);
    far.src = addressOf(glb([{ color: [0, 0, 1, 1] }]));
    expect(seenAt(stage, 0.15)).to.eql(['red']);
    await stage.settled;
    expect(seen(stage)).to.equal('blue');
    far.disable();
    expect(seen(stage)).to.equal('red');
    far.enable();
    expect(seen(stage)).to.equal('blue');
    stage.append(Object.assign(it.firstElementChild, { position: '3 0 0' }));
    expect(seen(stage)).to.equal('red blue');
    stage.append(far);
    it.remove();
    expect(seen(stage)).to.equal('red blue');
  });

  it('nests, and may end in a sprite', async () => {
    const sprite = `<flat-sprite in-scene billboard size="1 1" src="${imageOf(['blue'])}"></flat-sprite>`;
    const inner = `<detail-levels sizes="0.4"><mesh-shape color="red"></mesh-shape><mesh-shape color="lime"></mesh-shape></detail-levels>`;
    const stage = await frontOn(levels('sizes="0.2"', inner + sprite));
    expect(seenAt(stage, 0.5, 0.3, 0.1, 0.5)).to.eql(['red', 'green', 'blue', 'red']);
  });

  it('has a level for each half of a split screen', async () => {
    const eye = (x, height) =>
      `<stage-camera projection="orthographic" view-height="${height}" position="0 0 9" viewport="${x} 0 0.5 1"></stage-camera>`;
    const stage = await stageOf(eye(0, 2) + eye(0.5, 20) + levels(), 'background="black"');
    for (const image of [stage.capture(), stage.capture()])
      expect([isRed, isBlue].map((test) => Math.round(region(image, test).x))).to.eql([80, 240]);
  });

  it('gives a body the collider of its first level, and never changes the run', async () => {
    const stage = await frontOn(`<rigid-body type="fixed">
      ${levels('', '<mesh-shape color="red"></mesh-shape><mesh-shape color="blue" size="3"></mesh-shape>')}</rigid-body>`);
    const hash = stage.hash();
    expect([seen(stage), stage.raycast([5, 0, 0], [-1, 0, 0]).point.x]).to.eql(['blue', 0.5]);
    byId(stage).it.sizes = [0.01];
    expect([seen(stage), stage.hash()]).to.eql(['red', hash]);
  });

  describe('with one child', () => {
    const knot = () => new TorusKnotGeometry(1, 0.35, 128, 24);
    const TRIANGLES = 128 * 24 * 2;
    const NO_SHADOWS = '<stage-light type="ambient"></stage-light>';

    /** The triangles and the lit pixels of the picture at each level, with the thing itself staying as it is. */
    async function climb(stage) {
      const rungs = [];
      for (const sizes of ['0.1 0.05 0.02', '1 0.05 0.02', '1 0.99 0.02', '1 0.99 0.98', '0.1 0.05 0.02']) {
        for (const element of stage.querySelectorAll('detail-levels')) element.sizes = sizes;
        await stage.settled;
        const { count } = region(stage.capture(), isLit);
        rungs.push({ ...stage.stats, count });
      }
      return rungs;
    }

    for (const [what, inside] of [
      ['a model', (src) => `<gltf-model src="${src}" fit="3"></gltf-model>`],
      ['a see-through shape', (src) => `<mesh-shape src="${src}" size="3" opacity="0.9"></mesh-shape>`],
    ]) {
      it(`makes coarser levels of ${what} that keep its outline, and frees them`, async () => {
        const src = await written((draft) => draft.add('red', knot()));
        const stage = await frontOn(NO_SHADOWS);
        stage.draw();
        const { geometries } = stage.stats;
        stage.insertAdjacentHTML('beforeend', levels('', inside(src)));
        const rungs = await climb(stage);
        [1, 3, 9, 27, 1].forEach((part, i) => {
          expect(rungs[i].triangles).to.be.closeTo(TRIANGLES / part, TRIANGLES / part / 10);
          expect(rungs[i].count).to.be.closeTo(rungs[0].count, rungs[0].count * (i === 3 ? 0.25 : 0.08));
        });
        byId(stage).it.remove();
        await nextTask();
        expect(stage.stats).to.include({ geometries });
      });
    }

    it('simplifies a faceted geometry too, in one batch for all copies', async () => {
      const faceted = knot().toNonIndexed().deleteAttribute('normal');
      const copy = (x) => levels(`position="${x} 0 0"`, '<mesh-shape size="3" color="red"></mesh-shape>');
      const stage = await frontOn(NO_SHADOWS + copy(-3) + copy(3));
      for (const shape of stage.querySelectorAll('mesh-shape')) shape.geometry = faceted;
      const rungs = await climb(stage);
      expect(rungs[2].triangles).to.be.below((2 * TRIANGLES) / 6);
      expect(rungs.map(({ drawCalls }) => drawCalls)).to.eql([1, 1, 1, 1, 1]);
    });
  });
});
