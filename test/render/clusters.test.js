import { expect } from '@open-wc/testing';
import {
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  ShaderChunk,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
} from 'three';
import { Random } from '../../src/math/random.js';
import { addressOf, glb } from '../models/gltf-files.js';
import { byId, expectWarnings, stageOf } from '../support/page.js';
import { colorAt, isGreen, isRed, region } from '../support/pixels.js';
import { FLOOR, along, brightnessAt, change, difference, linksDuring } from './lighting.js';
import { SCALE, fromAbove, frontOn, huesAt } from './scenes.js';

const CHUNKS = { ...ShaderChunk };
const HUES = { red: 'red', green: 'lime', blue: 'blue' };

const lamp = (position, more = '') =>
  `<stage-light type="point" position="${position}" ${more} intensity="0.3" range="0.5"></stage-light>`;

/** Out of sight, and enough to switch the clusters on. */
const CROWD = lamp('0 50 0').repeat(5);

/** Places on the floor, in rows that fill the view. */
function grid(across, down) {
  return Array.from({ length: across * down }, (_, i) => [
    (((i % across) + 0.5) / across - 0.5) * 10,
    0,
    ((Math.floor(i / across) + 0.5) / down - 0.5) * 5.6,
  ]);
}

/** Gives the stage a lit material of the page's own, under an element. */
function addOwnMesh(element) {
  const mesh = new Mesh(new PlaneGeometry().rotateX(-Math.PI / 2), new MeshStandardMaterial());
  element.object3D.add(mesh);
}

describe('many point and spot lights', () => {
  for (const [across, down] of [
    [8, 8],
    [20, 12],
  ]) {
    it(`light a floor under each of ${across * down}, in its own colour`, async () => {
      const places = grid(across, down);
      const hues = places.map((_, i) => Object.keys(HUES)[i % 3]);
      const lamps = places.map(([x, , z], i) => lamp(`${x} 0.3 ${z}`, `color="${HUES[hues[i]]}"`));
      const stage = await fromAbove(FLOOR + lamps.join(''));
      expect(huesAt(stage, ...places)).to.equal(hues.join(' '));
    });
  }

  it('compile no shader when one is added, changes type, moves or is removed', async () => {
    const stage = await fromAbove(FLOOR + CROWD);
    const [night] = along(stage, 2);
    const links = linksDuring(() => {
      for (const [x, , z] of grid(8, 8)) {
        stage.insertAdjacentHTML('beforeend', lamp(`${x} 0.3 ${z - 10}`));
        if (z < -2) stage.draw();
      }
      const last = Object.assign(stage.lastElementChild, { position: '2 0.3 0' });
      expect(along(stage, 2)[0]).to.be.above(night + 100);
      Object.assign(last, { type: 'spot', aim: '2 0 0' });
      expect(along(stage, 2)[0]).to.be.above(night + 100);
      last.remove();
      expect(along(stage, 2)[0]).to.equal(night);
    });
    expect(links).to.equal(0);
  });

  it('are three.js lights while they are few, and stay clustered once another is added', async () => {
    const stage = await fromAbove(`${FLOOR}<scene-group id="any"></scene-group>${lamp('0 0.3 0')}`);
    const [lit] = along(stage, 0);
    const { object3D } = byId(stage).any;
    const threesLamps = () => (stage.draw(), object3D.parent.parent.getObjectsByProperty('isPointLight', true).length);
    expect(threesLamps()).to.equal(1);
    stage.insertAdjacentHTML('beforeend', lamp('2 0.3 0'));
    expect(threesLamps()).to.equal(0);
    for (const value of along(stage, 0, 2)) expect(value).to.be.closeTo(lit, 2);
    stage.lastElementChild.remove();
    expect(linksDuring(() => expect(threesLamps()).to.equal(0))).to.equal(0);
  });

  it('compile no shader for the first one either, if a template has it', async () => {
    const stage = await fromAbove(`${FLOOR}<stage-light intensity="0.1"></stage-light>
      <template id="flash">${lamp('0 0.3 0')}</template>`);
    const [dim] = along(stage, 0);
    const links = linksDuring(() => {
      stage.spawn('flash');
      expect(along(stage, 0)[0]).to.be.above(dim + 100);
    });
    expect(links).to.equal(0);
  });

  it("give the picture that three's own lights give, far from the origin too", async () => {
    const random = new Random(7);
    const near = (span) => random.between(-span / 2, span / 2);
    const lamps = Array.from(
      { length: 10 },
      (_, i) => `<stage-light type="${i % 2 ? 'spot' : 'point'}" position="${near(9)} ${1.5 + near(2)} ${near(6)}"
        rotation="${-70 + near(80)} ${near(360)} 0" cone="${45 + near(60)}" range="${i % 5 ? 4 + near(4) : 0}"
        intensity="2" color="hsl(${i * 36} 80% 70%)"></stage-light>`,
    );
    const stage = await stageOf(
      `<scene-group position="-700 40 900"><stage-camera position="0 6 8"></stage-camera>${FLOOR}${lamps.join('')}
        <mesh-shape shape="sphere" size="2" metalness="1" roughness="0.6"></mesh-shape>
      </scene-group><scene-group id="away"></scene-group>`,
      'background="black"',
    );
    const clustered = stage.capture();
    // A shader with lighting code of its own sees only three's lights, so the stage goes back to those.
    const uniforms = UniformsUtils.clone(UniformsLib.lights);
    byId(stage).away.object3D.add(new Mesh(new PlaneGeometry(), new ShaderMaterial({ lights: true, uniforms })));
    expect(linksDuring(() => expect(difference(stage.capture(), clustered)).to.be.below(4))).to.be.above(0);
  });

  it("light models, debris, transparent objects and a page's own materials", async () => {
    const stage =
      await frontOn(`<stage-light type="point" position="0 0 5" color="red" intensity="80"></stage-light>${CROWD}
      <gltf-model src="${addressOf(glb([{ color: [1, 1, 1, 1] }]))}" position="-3 0 0"></gltf-model>
      <mesh-shape opacity="0.9" position="-1 0 0" color="white"></mesh-shape>
      <destroyable-prop id="prop" position="1 0 0" color="white" debris-speed="0"></destroyable-prop>
      <scene-group id="own" position="3 0 0" rotation="90 0 0"></scene-group>`);
    byId(stage).prop.break();
    stage.step(2);
    expect(stage.stats.debris).to.be.above(0);
    expect(huesAt(stage, [-3, 0, 0], [-1, 0, 0], [1, 0, 0])).to.equal('red red red');
    addOwnMesh(byId(stage).own);
    expect(huesAt(stage, [-1, 0, 0], [3, 0, 0])).to.equal('red red');
  });

  it("light one of the kit's materials whose shader hook the page has replaced", async () => {
    const stage = await fromAbove(
      `<mesh-shape id="slab" size="9 0.1 5" color="white"></mesh-shape>${CROWD}${lamp('0 0.3 0', 'color="red"')}`,
    );
    const [{ material }] = byId(stage).slab.object3D.getObjectsByProperty('isMesh', true);
    Object.assign(material, { onBeforeCompile() {}, customProgramCacheKey: () => 'own', needsUpdate: true });
    expect(huesAt(stage, [0, 0, 0])).to.equal('red');
  });

  it('stay on their own stage, though stages share materials', async () => {
    const slab = '<mesh-shape size="9 0.1 5" color="white"></mesh-shape>';
    const stages = [];
    for (const color of ['red', 'blue'])
      stages.push(await fromAbove(slab + CROWD + lamp('0 0.3 0', `color="${color}"`)));
    stages.push(await fromAbove(slab));
    const hues = () => stages.map((stage) => huesAt(stage, [0, 0, 0])).join(' ');
    expect([hues(), hues()]).to.eql(['red blue grey', 'red blue grey']);
  });
});

describe('a panel', () => {
  const panel = (more) => `<stage-light id="panel" type="panel" ${more}></stage-light>`;

  it('lights the floor along its length, on one side only', async () => {
    const stage = await fromAbove(FLOOR + panel('size="6 0.3" position="0 0.5 0" rotation="-90 0 0" intensity="2"'));
    const [middle, end, beside] = brightnessAt(stage, [0, 0, 0], [2, 0, 0], [0, 0, 2]);
    expect(end).to.be.closeTo(middle, 4);
    expect(middle).to.be.above(beside + 80);
    await change(byId(stage).panel, { rotation: '0 0 0', intensity: 10 });
    const [before, behind] = brightnessAt(stage, [0, 0, -0.6], [0, 0, 0.6]);
    expect(before).to.be.above(behind + 80);
  });

  it('gives as much light from afar as a point of its nits times its area', async () => {
    const stage = await fromAbove(FLOOR + panel('size="0.5" position="0 5 0" intensity="120"'));
    const [underPanel] = along(stage, 0);
    await change(byId(stage).panel, { type: 'point', intensity: 30 });
    expect(underPanel).to.be.above(80);
    expect(along(stage, 0)[0]).to.be.closeTo(underPanel, 4);
  });

  it('is seen at its size and in its colour, unless hidden or without a surface', async () => {
    const stage = await frontOn(panel('size="3 2" color="red" look-at="0 0 9" intensity="1" shadows'));
    expectWarnings('shadows: a panel throws no shadows');
    const face = () => region(stage.capture(), isRed);
    expect(face()).to.include({ width: 3 * SCALE, height: 2 * SCALE });
    for (const name of ['hidden', 'noSurface']) {
      byId(stage).panel[name] = true;
      expect(face().count, name).to.equal(0);
      byId(stage).panel[name] = false;
    }
  });

  it('shows in smooth metal as a rectangle, and a second one compiles nothing', async () => {
    const stage = await frontOn(`<mesh-shape size="9 5 0.1" color="white" metalness="1" roughness="0.05"></mesh-shape>
      ${panel('size="3 1" position="-2 0 2" rotation="0 0 0" color="red" intensity="1"')}`);
    const { width, height } = region(stage.capture(), isRed);
    expect(width / SCALE).to.be.closeTo(3, 0.3);
    expect(height / SCALE).to.be.closeTo(1, 0.3);
    stage.insertAdjacentHTML('beforeend', panel('position="2 0 2" rotation="0 0 0" color="lime" intensity="1"'));
    expect(linksDuring(() => expect(isGreen(colorAt(stage, [2, 0, 0]))).to.be.true)).to.equal(0);
  });

  it("leaves three's shared shader code and tables as they were", async () => {
    (await fromAbove(FLOOR + panel('position="0 1 0"'))).draw();
    expect({ ...ShaderChunk }).to.eql(CHUNKS);
    expect(UniformsLib).not.to.have.property('LTC_HALF_1');
  });
});
