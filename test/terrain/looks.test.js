import { expect } from '@open-wc/testing';
import { BufferAttribute, PlaneGeometry } from 'three';
import { byId, expectNear, expectWarnings, stageOf } from '../support/page.js';
import { colorAt, isBlue, isGreen, isRed, pixelAt, region } from '../support/pixels.js';

const CAMERA = '<stage-camera position="0 55 25" look-at="0 0 0"></stage-camera>';
const MAP = '<mini-map id="map" style="width: 100px" range="25"></mini-map>';
/** Low on the left and high on the right, with a slope of 45° from x = 0 to 10. */
const STEP = 'size="40 10 40" heights="0 0 0 1 1; 0 0 0 1 1" resolution="40"';
const [LOW, STEEP, HIGH] = [
  [-10, 0, 0],
  [5, 5, 0],
  [16, 10, 12],
];

async function sceneOf(inside, beside = '', attributes = 'color="lime"') {
  const stage = await stageOf(
    `${CAMERA}<height-field id="field" ${STEP} ${attributes}>${inside}</height-field>${beside}`,
  );
  return { stage, ...byId(stage) };
}

const nameOf = (pixel) => (isRed(pixel) ? 'red' : isGreen(pixel) ? 'green' : isBlue(pixel) ? 'blue' : `${pixel}`);

function colorsOf(stage) {
  const image = stage.capture();
  return [LOW, STEEP, HIGH].map((point) => nameOf(pixelAt(image, stage.project(point))));
}

function mapOf(stage) {
  stage.draw();
  return byId(stage).map.shadowRoot.querySelector('canvas').getContext('2d').getImageData(0, 0, 100, 100);
}

function imageOf(color) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
  Object.assign(canvas.getContext('2d'), { fillStyle: color }).fillRect(0, 0, 2, 2);
  return canvas.toDataURL();
}

describe('the look of a <height-field>', () => {
  it('has its layers by slope and height, the later on top, also on the minimap', async () => {
    const { stage, field, top, rock } = await sceneOf(
      `<terrain-layer id="top" height="3" color="blue"></terrain-layer>
      <terrain-layer id="rock" slope="30..90" color="red"></terrain-layer>`,
      MAP,
    );
    const onMap = () => [LOW, STEEP, HIGH].map(([x]) => nameOf(pixelAt(mapOf(stage), { x: 50 + 2 * x, y: 50 })));
    expect([colorsOf(stage), onMap()]).to.eql(Array(2).fill(['green', 'red', 'blue']));
    rock.after(top);
    expect([colorsOf(stage), onMap()]).to.eql(Array(2).fill(['green', 'blue', 'blue']));
    top.height = '0..2';
    expect(colorsOf(stage)).to.eql(['blue', 'red', 'green']);
    field.hidden = true;
    expect(region(stage.capture(), isRed).count).to.equal(0);
    Object.assign(field, { hidden: false, disabled: true });
    expect(region(stage.capture(), isRed).count).to.equal(0);
    field.disabled = false;
    expect(colorsOf(stage)).to.eql(['blue', 'red', 'green']);
  });

  it('takes materials and images for itself and its layers, and follows their changes', async () => {
    const { stage, stone } = await sceneOf(
      `<terrain-layer height="9" texture="${imageOf('blue')}"></terrain-layer>
      <terrain-layer slope="30" material="stone"></terrain-layer>`,
      `<stage-material id="stone" color="red"></stage-material>
      <stage-material id="grass" texture="${imageOf('lime')}" tile-size="2"></stage-material>`,
      'material="grass"',
    );
    expect(colorsOf(stage)).to.eql(['green', 'red', 'blue']);
    stone.color = 'blue';
    expect(colorsOf(stage)).to.eql(['green', 'blue', 'blue']);
  });

  it('reports too many layers, and a layer with no field', async () => {
    await sceneOf('<terrain-layer></terrain-layer>'.repeat(9), '<terrain-layer></terrain-layer>');
    expectWarnings('<height-field>', 'more than 8 layers');
  });

  it('is picked, takes decals and holds debris', async () => {
    const { stage, prop } = await sceneOf(
      '',
      `<mesh-decal position="${STEEP}" size="8" color="red"></mesh-decal>
      <destroyable-prop id="prop" position="15 12 -8" size="3" pieces="4" debris-speed="0" color="blue" inner-color="blue"></destroyable-prop>`,
    );
    expect(isRed(colorAt(stage, STEEP))).to.equal(true);
    const [{ left, top }, { x, y }] = [stage.getBoundingClientRect(), stage.project(STEEP)];
    const hit = stage.pick(left + x, top + y);
    expect(hit.element.id).to.equal('field');
    expectNear(hit.point, STEEP, 0.01);
    expect(hit.normal.x).to.be.below(-0.7);
    stage.step();
    prop.break();
    for (let i = 0; i < 10; i++) stage.advance(0.1);
    expect(stage.stats.debris).to.equal(4);
    expect(region(stage.capture(), isBlue).count).to.be.above(50);
  });
});

describe('vertex colours on a <mini-map>', () => {
  it('are shown where they are, and as their mean on a small thing', async () => {
    const stage = await stageOf(`${CAMERA}${MAP}<mesh-shape id="land"></mesh-shape>`);
    const geometry = new PlaneGeometry(40, 40, 20, 1).rotateX(-Math.PI / 2);
    const { position } = geometry.attributes;
    const colors = Array.from({ length: position.count }, (_, i) => (position.getX(i) < 10 ? [1, 0, 0] : [0, 0, 1]));
    const { land } = byId(stage);
    land.geometry = geometry.setAttribute('color', new BufferAttribute(new Float32Array(colors.flat()), 3));
    await stage.settled;
    expectNear(region(mapOf(stage), isBlue), [79, 50], 1.5);
    expectNear(region(mapOf(stage), isRed), [39, 50], 1.5);
    land.rotation = [0, 90, 0];
    expectNear(region(mapOf(stage), isBlue), [50, 21], 1.5);
    land.scale = 0.1;
    expect(nameOf(pixelAt(mapOf(stage), { x: 50, y: 47 }))).to.equal('red');
  });
});
