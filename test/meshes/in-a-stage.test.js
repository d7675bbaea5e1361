import { expect } from '@open-wc/testing';
import { PlaneGeometry } from 'three';
import { MeshBuilder } from '../../src/index.js';
import { SCALE, frontOn, huesAt, imageOf } from '../render/scenes.js';
import { byId, stepUntil } from '../support/page.js';
import { isBlue, isRed, region } from '../support/pixels.js';

/** An L seen from the front: a blue foot 2 m wide, and a red tower 2 m high on its right half. */
function boot() {
  const mesh = MeshBuilder.shape('box', { size: '2 1 1' });
  mesh.paintFaces(mesh.faces.keys(), 'blue');
  mesh.loopCut(mesh.nearestEdge([0, 0.5, 0.5]));
  const top = mesh.nearestFace([0.5, 0.5, 0]);
  mesh.paintFaces(top, 'red');
  mesh.extrudeFaces(top, 2);
  return mesh;
}

async function staged(markup, mesh = boot()) {
  const stage = await frontOn(markup);
  stage.querySelector('mesh-shape').geometry = mesh.toGeometry();
  await stage.settled;
  return stage;
}

describe('a built mesh', () => {
  it('is drawn in the colours of its faces', async () => {
    const stage = await staged('<mesh-shape></mesh-shape>');
    expect(huesAt(stage, [-0.5, 0, 0], [0.5, 2, 0], [-0.5, 2, 0])).to.equal('blue red black');
    expect(region(stage.capture(), isRed)).to.include({ width: SCALE, height: 2 * SCALE });
  });

  it('has its texture upright, once a metre, on faces without uvs', async () => {
    const mesh = new MeshBuilder();
    mesh.addFace(['0 0 0', '2 0 0', '2 2 0', '0 2 0'].map((point) => mesh.addVertex(point)));
    const stage = await staged(
      `<mesh-shape texture="${imageOf(['red', 'lime'], ['blue', 'blue'])}"></mesh-shape>`,
      mesh,
    );
    expect(huesAt(stage, [0.25, 0.75, 0], [1.75, 1.75, 0], [1.25, 1.25, 0])).to.equal('red green blue');
  });

  it('catches a ball on its low step', async () => {
    const stage = await staged(`<rigid-body type="fixed"><mesh-shape></mesh-shape></rigid-body>
      <rigid-body id="ball" shape="sphere" size="0.5" position="-0.5 3 0"></rigid-body>`);
    const { ball } = byId(stage);
    stepUntil(stage, () => ball.sleeping);
    expect(ball.position.y).to.be.closeTo(0.75, 0.01);
  });

  it('collides by its new triangles when only those change', async () => {
    const stage = await frontOn(`<rigid-body type="fixed" collider="mesh"><mesh-shape></mesh-shape></rigid-body>
      <rigid-body id="ball" shape="sphere" size="0.5" position="1 1 1"></rigid-body>`);
    const [floor, { ball }] = [stage.querySelector('mesh-shape'), byId(stage)];
    const square = () => new PlaneGeometry(4, 4).rotateX(-Math.PI / 2);
    floor.geometry = square();
    stage.step(60);
    expect(ball.position.y).to.be.closeTo(0.25, 0.02);
    floor.geometry = square().setIndex([0, 2, 1]);
    stage.step(60);
    expect(ball.position.y).to.be.below(-1);
  });

  it('breaks into pieces that keep its shape and its colours', async () => {
    const stage = await staged(
      '<destroyable-prop id="prop" inner-color="lime"><mesh-shape></mesh-shape></destroyable-prop>',
    );
    byId(stage).prop.break();
    const image = stage.capture();
    expect(stage.stats.debris).to.be.above(5);
    for (const colored of [isRed, isBlue]) expect(region(image, colored).count).to.be.closeTo(2 * SCALE ** 2, 200);
    expect(huesAt(stage, [-0.5, 2, 0])).to.equal('black');
  });
});
