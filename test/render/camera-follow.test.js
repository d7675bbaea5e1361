import { expect } from '@open-wc/testing';
import { emulateMedia } from '@web/test-runner-commands';
import { byId, expectNear, expectWarnings, stageOf } from '../support/page.js';
import { isBlue, isRed, region } from '../support/pixels.js';

const CENTRE = [160, 90];
const hero = (position = '0 0 0') => `<mesh-shape id="hero" color="red" position="${position}"></mesh-shape>`;
const follow = (attributes) => `<stage-camera id="camera" mode="follow" target="hero" ${attributes}></stage-camera>`;
/** Both show 18 m from top to bottom at the plane, which is 10 pixels a metre. */
const LENSES = { orthographic: 'projection="orthographic" view-height="18"', perspective: 'fov="90"' };
const PLANES = {
  ground: { offset: '0 9 0', world: (x, y) => [x, 0, y] },
  backdrop: { offset: '0 0 9', world: (x, y) => [x, -y, 0] },
};

describe('a follow camera', () => {
  for (const [kind, { offset, world }] of Object.entries(PLANES)) {
    for (const [projection, lens] of Object.entries(LENSES)) {
      const scene = (more) =>
        stageOf(`<${kind}-plane hidden></${kind}-plane>${hero()}${follow(`${lens} offset="${offset}" ${more}`)}`);

      it(`keeps its target in the middle, with the plane's y down the screen (${kind}, ${projection})`, async () => {
        const stage = await scene('smoothing="0"');
        stage.step();
        byId(stage).hero.at = [30, -12];
        expectNear(region(stage.capture(), isRed), CENTRE, 0.6);
        expectNear(stage.project(world(32, -9)), [180, 120], 1e-3);
      });

      it(`stays within its bounds, and centres on narrow ones (${kind}, ${projection})`, async () => {
        const stage = await scene('bounds="-20 -10 40 30"');
        const { hero, camera } = byId(stage);
        hero.at = [39, -9];
        expectNear(stage.project(world(40, -10)), [320, 0], 1e-3);
        hero.at = [-19, 29];
        expectNear(stage.project(world(-20, 30)), [0, 180], 1e-3);
        camera.bounds = '0 -10 10 30';
        expectNear(stage.project(world(5, 30)), [160, 180], 1e-3);
      });
    }
  }

  it('keeps all of its bounds reachable when it is tilted', async () => {
    const stage = await stageOf(hero() + follow('bounds="-30 -30 30 30" offset="0 4 9"'));
    for (const at of ['29 29', '-29 29', '29 -29']) {
      byId(stage).hero.at = at;
      expect(region(stage.capture(), isRed).count, at).to.be.above(20);
    }
  });

  it('follows up to the far side of its bounds when it is tilted, whether or not it sees the horizon', async () => {
    for (const offset of ['0 6 9', '0 11 14', '0 4 9', '9 6 0', '0 6 -9']) {
      const stage = await stageOf(hero() + follow(`bounds="-20 -20 20 20" offset="${offset}" smoothing="0"`));
      for (const at of [
        [0, 0, 0],
        [0, 0, -8],
        [-8, 0, 8],
      ]) {
        byId(stage).hero.position = at;
        expectNear(stage.project(at), CENTRE, 1e-3);
      }
      stage.remove();
    }
  });

  it('trails by `smoothing` seconds at any frame rate, then comes to rest and stops drawing', async () => {
    for (const rate of [30, 144]) {
      const stage = await stageOf(hero() + follow(`${LENSES.orthographic} offset="0 9 0" smoothing="0.2"`));
      const { hero: target } = byId(stage);
      const run = () => (target.at = [stage.time * 5, 0]);
      stage.addEventListener('step', run);
      stage.style.display = 'none';
      for (let i = 0; i < 2 * rate; i++) stage.advance(1 / rate);
      stage.style.display = '';
      // The picture is a step behind the simulation.
      expect(stage.project([10 - 5 / 60, 0, 0]).x).to.be.closeTo(170, 0.05);
      stage.removeEventListener('step', run);
      stage.step(300);
      stage.draw();
      const { frames } = stage.stats;
      stage.advance(1 / 30);
      expect(stage.stats.frames).to.equal(frames);
      expectNear(stage.project(target.position), CENTRE, 1e-3);
    }
  });

  it('jumps back with its target on a restart', async () => {
    const stage = await stageOf(hero('3 0 0') + follow('smoothing="5"'));
    byId(stage).hero.at = [50, 0];
    stage.step(600);
    stage.draw();
    stage.restart();
    stage.step();
    expectNear(stage.project([3, 0, 0]), CENTRE, 1e-3);
  });

  it('takes its offset from where it and its target start', async () => {
    const stage = await stageOf(hero('5 0 0') + follow('position="5 9 0" fov="90" smoothing="0"'));
    stage.step();
    byId(stage).hero.at = [20, 20];
    expectNear(stage.project([21, 0, 20]), [170, 90], 1e-3);
  });

  it('follows the player by default, and stays where they left the game', async () => {
    const stage = await stageOf(`<stage-camera mode="follow"></stage-camera>
      <character-body position="40 1 7"><player-control></player-control></character-body>`);
    expectNear(stage.project([40, 1, 7]), CENTRE, 1e-3);
    stage.querySelector('character-body').remove();
    expectNear(stage.project([40, 1, 7]), CENTRE, 1e-3);
  });

  it('waits where its target was removed, and goes to the next of that name', async () => {
    const stage = await stageOf(hero('9 0 9') + follow('smoothing="0"'));
    byId(stage).hero.remove();
    expectNear(stage.project([9, 0, 9]), CENTRE, 1e-3);
    stage.insertAdjacentHTML('beforeend', hero('-5 0 0'));
    expectNear(stage.project([-5, 0, 0]), CENTRE, 1e-3);
  });

  it('measures its offset when it is added, and lets an unused camera refer to an element that comes later', async () => {
    const stage = await stageOf(`${hero()}<stage-camera></stage-camera>
      <stage-camera mode="orbit" position="1 2 3" target="boss"></stage-camera>`);
    stage.step();
    stage.insertAdjacentHTML('beforeend', follow('position="0 9 0" fov="90" blend="0"'));
    stage.step();
    byId(stage).hero.at = [20, 20];
    byId(stage).camera.activate();
    expectNear(stage.project([21, 0, 20]), [170, 90], 1e-3);
  });

  it('reports a problem when there is nothing to follow', async () => {
    (await stageOf('<stage-camera mode="follow"></stage-camera>')).draw();
    expectWarnings('there is nothing to follow');
  });

  it('orbits its target with free-look, and the player then walks away from the camera', async () => {
    const stage = await stageOf(`<ground-plane></ground-plane>${follow('free-look smoothing="0"')}
      <character-body id="hero" position="0 0.9 0"><player-control></player-control></character-body>`);
    stage.input.set('look', [-90 / 160, 0]);
    stage.step(60);
    stage.input.set('look', null);
    stage.input.set('move', [0, 1]);
    stage.step(60);
    expectNear(byId(stage).hero.at, [-5, 0], 0.5);
    expect(stage.project([0, 0.9, 0]).x).to.be.closeTo(160, 0.1);
    expect(stage.project([0, 0.9, 0]).y).to.be.above(120);
  });

  describe('with a wall behind its target', () => {
    const walled = (wall, camera = '') =>
      stageOf(`${hero()}${follow(`offset="0 1 10" ${camera}`)}
        <rigid-body id="wall" color="blue" position="0 0 5" size="20 20 0.5" gravity-scale="0" ${wall}></rigid-body>`);

    it('moves in front of the wall, and eases back when the wall is gone', async () => {
      const stage = await walled('type="fixed"');
      const near = stage.capture();
      expect(region(near, isBlue).count).to.equal(0);
      stage.step();
      stage.draw();
      byId(stage).wall.remove();
      const widths = [6, 300].map((steps) => (stage.step(steps), region(stage.capture(), isRed).width));
      expect(widths[0]).to.be.within(widths[1] + 5, region(near, isRed).width - 2);
    });

    it('does not move for a dynamic body, an invisible wall, or with no-collide', async () => {
      for (const [wall, camera] of [[''], ['type="fixed" hidden'], ['type="fixed"', 'no-collide']]) {
        const stage = await walled(wall, camera);
        expect(stage.project([1, 0, 0]).x, wall).to.be.closeTo(179.2, 0.1);
      }
    });
  });

  it('reports bad bounds and still follows', async () => {
    const stage = await stageOf(hero('9 0 9') + follow('bounds="1 2 3"'));
    expectWarnings('bounds="1 2 3": expected two corners');
    expectNear(stage.project([9, 0, 9]), CENTRE, 1e-3);
  });
});

describe('shake', () => {
  async function throws(...args) {
    const stage = await stageOf(hero() + follow(''));
    const hash = stage.hash();
    byId(stage).camera.shake(...args);
    expect(stage.hash()).to.equal(hash);
    return Array.from({ length: 40 }, () => {
      stage.step();
      const { x, y } = stage.project([0, 0, 0]);
      return Math.hypot(x - 160, y - 90);
    });
  }

  afterEach(() => emulateMedia({ reducedMotion: 'no-preference' }));

  it('moves the picture in proportion to its strength, and fades to nothing', async () => {
    const [usual, strong] = [await throws(), await throws(3)];
    expect(Math.max(...usual)).to.be.within(2, 8);
    expect(Math.max(...strong)).to.be.closeTo(3 * Math.max(...usual), 0.01);
    expect(Math.max(...usual.slice(30))).to.be.below(1e-6);
  });

  it('does nothing under reduced motion', async () => {
    await emulateMedia({ reducedMotion: 'reduce' });
    expect(Math.max(...(await throws(3)))).to.be.below(1e-6);
  });
});
