import { expect } from '@open-wc/testing';
import { PlaneGeometry, Triangle } from 'three';
import { pageRenderer } from '../../src/render/renderer/page-renderer.js';
import { expectWarnings } from '../support/page.js';
import { colorAt, isGreen, isRed } from '../support/pixels.js';
import { rollBack } from './roll-back.js';
import { found, sceneOf, wall } from './scene.js';

/** Red above green. */
function flag() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
  const context = canvas.getContext('2d');
  ['red', 'lime'].forEach((fillStyle, i) => Object.assign(context, { fillStyle }).fillRect(0, 4 * i, 8, 4));
  return canvas.toDataURL();
}

const SOLID_WALL = '<rigid-body type="fixed" position="0 0 -0.5" size="30 16 1" color="gray"></rigid-body>';
const shot = (inside = '') =>
  `<rigid-body shape="sphere" size="0.2" position="0 0 2" velocity="0 0 -10" gravity-scale="0" bounce="1" hidden>${inside}</rigid-body>`;

describe('<mesh-decal>', () => {
  it('lays its image upright on what is under it, and not past the edge', async () => {
    const { stage, decal } = await sceneOf(
      `${wall()}<mesh-decal id="decal" src="${flag()}" rotation="90 0 0" size="4 6"></mesh-decal>`,
    );
    expect(found(stage)).to.include({ width: 4, x: 0 });
    expect(found(stage).y).to.be.closeTo(1.5, 0.2);
    expect(found(stage, isGreen).y).to.be.closeTo(-1.5, 0.2);
    decal.position = [5, 0, 0];
    expect(found(stage)).to.include({ left: 3, right: 5 });
    decal.receivers = 'ground-plane';
    expect(found(stage).count).to.equal(0);
    decal.receivers = 'mesh-shape';
    expect(found(stage).count).to.be.above(0);
    decal.hidden = true;
    expect(found(stage).count).to.equal(0);
    Object.assign(decal, { hidden: false, color: 'red', src: 'missing.png' });
    await stage.settled;
    expectWarnings('could not be loaded');
    expect(isRed(colorAt(stage, [4.8, 0, 0])), 'the blot stands in').to.equal(true);
  });

  it('stays off a body that only stands on it, and lies on a thing that comes later', async () => {
    const { stage, crate } = await sceneOf(`
      <mesh-decal src="${flag()}" rotation="90 0 0" size="6"></mesh-decal>
      <rigid-body id="crate" position="2 2 1" gravity-scale="0" color="gray"></rigid-body>`);
    stage.draw();
    stage.insertAdjacentHTML('beforeend', wall());
    expect(isRed(colorAt(stage, [-2, 2, 0]))).to.equal(true);
    crate.position = [9, 2, 1];
    expect(found(stage).right).to.equal(3);
  });

  it('marks a collision once, through a rollback, and not after a restore to before it', async () => {
    const { stage } = await sceneOf(
      `${SOLID_WALL}${shot()}<mesh-decal event="collision-start" color="red" opacity="0.8" size="4"></mesh-decal>`,
    );
    stage.step();
    const snapshot = stage.snapshot();
    stage.draw();
    stage.draw();
    const { triangles } = stage.stats;
    stage.step(20);
    const before = stage.capture().data.join();
    expect(isRed(colorAt(stage, [0, 0, 0]))).to.equal(true);
    expect(stage.stats.triangles - triangles).to.be.within(2, 6);
    rollBack(stage, snapshot, 20);
    expect(stage.capture().data.join() === before).to.equal(true);
    stage.restore(snapshot);
    expect(found(stage).count).to.equal(0);
  });

  it('shares one call among the copies of a template, whose marks outlast them until their life ends', async () => {
    const { stage } = await sceneOf(
      `${SOLID_WALL}<template id="shot">${shot('<mesh-decal event="collision-start" color="red" size="3" life="2"></mesh-decal>')}</template>`,
    );
    stage.draw();
    stage.draw();
    const [{ drawCalls, geometries }, shaders] = [stage.stats, pageRenderer().three.info.programs.length];
    for (const x of [-8, 0, 8]) stage.spawn('shot', { position: [x, 0, 0], life: 0.5 });
    stage.step(40);
    expect([-8, 0, 8].map((x) => isRed(colorAt(stage, [x, 0, 0])))).to.eql([true, true, true]);
    expect(stage.stats.drawCalls).to.equal(drawCalls + 1);
    expect(pageRenderer().three.info.programs).to.have.length(shaders);
    stage.step(100);
    expect(found(stage).count).to.equal(0);
    expect(stage.stats.geometries).to.equal(geometries);
  });

  it('visits only the triangles nearby, on a level of 200,000', async () => {
    const { stage, level, decal } = await sceneOf(
      '<mesh-shape id="level" color="gray"></mesh-shape><mesh-decal id="decal" manual color="red" size="2"></mesh-decal>',
    );
    level.geometry = new PlaneGeometry(200, 200, 317, 317);
    stage.step();
    const { getNormal } = Triangle.prototype;
    let visited = 0;
    Triangle.prototype.getNormal = function (out) {
      visited++;
      return getNormal.call(this, out);
    };
    try {
      decal.stamp([3, 2, 0], [0, 0, 1]);
    } finally {
      Triangle.prototype.getNormal = getNormal;
    }
    expect(visited).to.be.within(20, 200);
    expect(isRed(colorAt(stage, [3, 2, 0]))).to.equal(true);
  });
});
