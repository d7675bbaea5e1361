import { expect } from '@open-wc/testing';
import { BoxGeometry, BufferGeometry, Float32BufferAttribute, Triangle, Vector3 } from 'three';
import { byId, expectWarnings, stageOf } from '../support/page.js';
import { colorAt, isGreen, isRed, pixelAt, region } from '../support/pixels.js';
import { SCALE, fromAbove, frontOn, isLit } from './scenes.js';

const { PI } = Math;
const CUP = '1 0; 1 4; 0.5 4; 0.5 1';
const ELL = '0 0; 2 0; 2 1; 1 1; 1 2; 0 2';

/** Attributes, and the volume in cubic metres of that shape at a size of 2 × 4 × 2. */
const SOLIDS = {
  'shape="box"': 16,
  'shape="ramp"': 8,
  'shape="sphere"': (8 * PI) / 3,
  'shape="cylinder"': 4 * PI,
  'shape="cone"': (4 * PI) / 3,
  'shape="capsule"': (10 * PI) / 3,
  'shape="torus"': null,
  'shape="lathe"': null,
  'shape="extrude"': null,
  [`shape="lathe" profile="${CUP}"`]: 3.25 * PI,
  [`shape="lathe" profile="${CUP.split(';').reverse().join(';')}"`]: 3.25 * PI,
  'shape="lathe" profile="1 0; 2 0; 2 1; 1 1; 1 0"': 3 * PI,
  'shape="lathe" profile="0 0; 1 1; 1 1; 0 2"': (4 * PI) / 3,
  [`shape="extrude" profile="${ELL}"`]: 12,
  [`shape="extrude" profile="0 0; ${ELL.split(';').reverse().join(';')}"`]: 12,
};

/** The triangles that an element draws, in the world, each with the normals of its corners in its own space. */
function trianglesOf({ object3D }) {
  object3D.updateMatrixWorld();
  const { geometry, matrixWorld } = object3D.getObjectByProperty('isMesh', true);
  const { position, normal } = geometry.toNonIndexed().attributes;
  return Array.from({ length: position.count / 3 }, (_, i) => {
    const read = (attribute) => [0, 1, 2].map((corner) => new Vector3().fromBufferAttribute(attribute, 3 * i + corner));
    const facing = new Triangle(...read(position)).getNormal(new Vector3());
    return { corners: read(position).map((point) => point.applyMatrix4(matrixWorld)), facing, normals: read(normal) };
  });
}

describe('a built-in shape', () => {
  for (const [attributes, volume] of Object.entries(SOLIDS)) {
    it(`with ${attributes} is closed and faces outward`, async () => {
      const stage = await stageOf(`<mesh-shape ${attributes} size="2 4 2"></mesh-shape>`);
      const triangles = trianglesOf(stage.firstElementChild);
      const edges = triangles.flatMap(({ corners }) => {
        const [a, b, c] = corners.map((point) => point.toArray().map((value) => Math.round(value * 1e5) + 0));
        return [`${a}>${b}`, `${b}>${c}`, `${c}>${a}`];
      });
      const known = new Set(edges);
      expect(known.size, 'no edge runs twice the same way').to.equal(edges.length);
      expect(edges.filter((edge) => !known.has(edge.split('>').reverse().join('>')))).to.eql([]);
      const held = triangles.reduce((sum, { corners: [a, b, c] }) => sum + a.dot(b.clone().cross(c)) / 6, 0);
      if (volume) expect(held).to.be.closeTo(volume, volume * 0.02);
      else expect(held).to.be.within(1, 16);
      expect(triangles.every(({ facing, normals }) => normals.every((normal) => normal.dot(facing) > 0.7))).to.be.true;
    });
  }

  const solids = ['box', 'sphere', 'cylinder', 'cone', 'capsule', 'torus', 'ramp', 'lathe', 'extrude'];
  for (const [side, view, shapes, height] of [
    ['the front', frontOn, solids, 3],
    ['above', fromAbove, [...solids, 'disc', 'plane'], 2],
  ]) {
    it(`fills its size around its position, seen from ${side}`, async () => {
      const stage = await view('<mesh-shape id="it" size="4 3 2" position="1 0 0" color="white"></mesh-shape>');
      for (const shape of shapes) {
        byId(stage).it.shape = shape;
        const { left, right, top, bottom } = region(stage.capture(), isLit);
        const expected = [160 - SCALE, 160 + 3 * SCALE, 90 - (height * SCALE) / 2, 90 + (height * SCALE) / 2];
        [left, right, top, bottom].forEach((edge, i) => expect(edge, shape).to.be.closeTo(expected[i], 1));
      }
    });
  }

  it('stays round when it is as wide as a floor', async () => {
    const stage = await fromAbove('<mesh-shape shape="cylinder" size="100 1 100" position="-50 0 0"></mesh-shape>');
    // On the circle, 2.5 m along the rim is 0.06 m back; with 32 sides it would be 0.25 m.
    expect(isLit(colorAt(stage, [-0.16, 0, 2.5]))).to.be.true;
  });

  it('stands the right way round: a cone points up, a ramp rises toward −Z and an outline reads as written', async () => {
    const stage = await frontOn(`
      <mesh-shape shape="cone" size="2" position="-3 0 0"></mesh-shape>
      <mesh-shape shape="ramp" size="2" rotation="0 90 0"></mesh-shape>
      <mesh-shape shape="extrude" profile="${ELL}" size="2" position="3 0 0"></mesh-shape>`);
    const image = stage.capture();
    const topCorners = (x) => [-0.7, 0.7].map((side) => isLit(pixelAt(image, stage.project([x + side, 0.5, 0]))));
    expect([-3, 0, 3].map((x) => topCorners(x).join())).to.eql(['false,false', 'true,false', 'true,false']);
  });

  it('takes a profile of up to 4096 points', async () => {
    const { firstElementChild: shape } = await stageOf('<mesh-shape></mesh-shape>');
    const points = Array.from({ length: 4097 }, (_, y) => [1, y]);
    shape.profile = points.slice(1);
    expect(shape.profile).to.have.length(4096);
    shape.profile = points;
    expectWarnings('expected two points or more, up to 4096');
  });

  it('that is flat needs no height, and is seen from both sides', async () => {
    const stage = await frontOn(`
      <mesh-shape shape="plane" size="2 0 2" rotation="90 0 0" position="-2 0 0" color="red"></mesh-shape>
      <mesh-shape shape="disc" size="2" rotation="-90 0 0" position="2 0 0" color="lime"></mesh-shape>`);
    const image = stage.capture();
    expect(region(image, isRed).count).to.be.closeTo(4 * SCALE ** 2, 60);
    expect(region(image, isGreen).count).to.be.closeTo(PI * SCALE ** 2, 120);
  });

  for (const [attributes, cure] of [
    ['shape="lathe" profile="1 0; -1 1"', 'a radius of 0 or more'],
    ['shape="lathe" profile="0 0; 0 1"', 'not all on the axis'],
    ['shape="lathe" profile="1 0; 2 0"', 'two heights'],
    ['shape="lathe" profile="1 0; 2 x"', 'two points or more'],
    ['shape="extrude" profile="0 0; 1 1; 2 2"', 'enclose an area'],
    ['shape="extrude" profile="0 0; 3 2; 3 0; 0 1"', 'does not cross itself'],
    ['size="1 0 1"', 'only a plane or a disc has no height'],
    ['shape="spere"', 'did you mean "sphere"'],
  ]) {
    it(`with ${attributes} is one problem, and still drawn`, async () => {
      const stage = await frontOn(`<mesh-shape ${attributes} color="red"></mesh-shape>`);
      expectWarnings(cure);
      expect(isRed(colorAt(stage, [0, 0, 0]))).to.be.true;
    });
  }
});

describe('the geometry property', () => {
  const triangle = (...points) => new BufferGeometry().setAttribute('position', new Float32BufferAttribute(points, 3));

  it('keeps its size and origin unless size is given, and gives way to the shape when it is cleared', async () => {
    const stage = await frontOn('<mesh-shape id="it" color="red"></mesh-shape>');
    const { it: shape } = byId(stage);
    const drawn = () => region(stage.capture(), isRed);
    shape.geometry = new BoxGeometry(2, 3, 1).translate(2, 0, 0);
    expect(drawn()).to.include({ x: 160 + 2 * SCALE, width: 2 * SCALE, height: 3 * SCALE });
    shape.size = 4;
    expect(drawn()).to.include({ x: 160, width: 4 * SCALE, height: 4 * SCALE });
    shape.geometry = shape.size = null;
    expect(drawn()).to.include({ x: 160, width: SCALE });
  });

  it('is measured again when it is edited and set again', async () => {
    const stage = await frontOn('<mesh-shape id="it" color="red"></mesh-shape>');
    const geometry = (byId(stage).it.geometry = new BoxGeometry().translate(50, 0, 0));
    expect(region(stage.capture(), isRed).count).to.equal(0);
    byId(stage).it.geometry = geometry.translate(-50, 0, 0);
    expect(region(stage.capture(), isRed)).to.include({ x: 160, width: SCALE });
  });

  it('is lit with no normals or index, and shows its vertex colours', async () => {
    const stage = await frontOn('<mesh-shape id="it"></mesh-shape>');
    const colors = new Float32BufferAttribute([1, 0, 0, 0, 1, 0, 0, 0, 1], 3);
    byId(stage).it.geometry = triangle(-3, -2, 0, 3, -2, 0, 0, 2, 0).setAttribute('color', colors);
    expect(isRed(colorAt(stage, [-2.6, -1.8, 0]))).to.be.true;
    expect(isGreen(colorAt(stage, [2.6, -1.8, 0]))).to.be.true;
  });

  it('is a problem on a prop or a body, which take none', async () => {
    const stage = await stageOf('<destroyable-prop></destroyable-prop><rigid-body></rigid-body>');
    for (const body of stage.children) body.geometry = new BoxGeometry();
    expectWarnings('<destroyable-prop> geometry: only a <mesh-shape> takes one', '<rigid-body> geometry: only');
  });

  it('rejects an unusable geometry, and keeps the last good one', async () => {
    const good = new BoxGeometry();
    const flawed = [{}, 'box', new BufferGeometry(), triangle(0, 0, 0, 1, 0, 0, NaN, 1, 0)];
    for (const bad of [...flawed, triangle(0, 0, 0, 1, 0, 0, 0, 1, 0).setIndex([0, 1, 3])]) {
      const shape = (await stageOf('<mesh-shape></mesh-shape>')).firstElementChild;
      shape.geometry = good;
      shape.geometry = bad;
      expectWarnings('expected a three.js BufferGeometry');
      expect(shape.geometry).to.equal(good);
    }
  });
});
