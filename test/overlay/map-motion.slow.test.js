import { expect } from '@open-wc/testing';
import { byId, expectNear, expectWarnings, frames, mount, nextTask, stageOf } from '../support/page.js';
import { pixelAt } from '../support/pixels.js';
import { ABOVE, BLACK, FRONT, TILESET, fileOf, imageOf, layerOf, lettersAt, mapOf } from './art.js';

const VIEWS = { backdrop: FRONT, ground: ABOVE };

const tileMap = (map, attributes = 'unlit') => `<tile-map id="map" src="${fileOf(map)}" ${attributes}></tile-map>`;
const animated = (...list) => ({
  tilesets: [{ ...TILESET, tiles: [{ id: 0, animation: list.map(([tileid, duration]) => ({ tileid, duration })) }] }],
});
const WATER = animated([1, 100], [2, 200]);
const imageLayer = (image, more) => ({ type: 'imagelayer', name: 'Sky', image, ...more });

/** Moves the camera so that this point of the plane is in the middle. */
function lookAt(stage, x, y) {
  const camera = stage.querySelector('stage-camera');
  const isGround = stage.querySelector('ground-plane') !== null;
  camera.position = isGround ? [x, 20, y] : [x, -y, 20];
  camera.setAttribute('rotation', isGround ? '-90 0 0' : '0');
}

describe('<tile-map> animations', () => {
  const WAYS = {
    'on a backdrop': [FRONT, 'unlit'],
    'on a ground': [ABOVE, 'unlit'],
    'as lit blocks': [ABOVE, 'solid height="1"'],
  };
  for (const [way, [view, attributes]] of Object.entries(WAYS)) {
    it(`play on game time in tiles and objects, ${way}`, async () => {
      const objects = [{ gid: 1, x: 4, y: 2 }];
      const map = mapOf([layerOf('a', [[1, 3]]), { type: 'objectgroup', objects }], WATER);
      const stage = await stageOf(view + tileMap(map, attributes), BLACK);
      const after = (steps) => {
        stage.step(steps);
        return lettersAt(stage.capture(), [0.5, 0.5], [1.5, 0.5], [2.5, 0.5]);
      };
      expect([after(0), after(6), after(1)]).to.eql(['gbg', 'gbg', 'bbb']);
      const snapshot = stage.snapshot();
      expect([after(11), after(1)]).to.eql(['bbb', 'gbg']);
      stage.restore(snapshot);
      expect(after(0)).to.equal('bbb');
      expect(byId(stage).map.tileAt('0.5 0.5').id).to.equal(0);
    });
  }

  it('composite with the layers under and over them, start from a transparent frame, and stop on one with no duration', async () => {
    const tiles = [{ id: 0, animation: [0, 1, 2].map((tileid) => ({ tileid, duration: tileid < 2 ? 50 : 0 })) }];
    const tilesets = [TILESET, { ...TILESET, firstgid: 5, image: imageOf('..mmww..', '..mmww.g'), tiles }];
    const layers = [layerOf('a', [[1, 0]]), layerOf('b', [[5, 5]]), layerOf('c', [[8, 0]])];
    const stage = await stageOf(FRONT + tileMap(mapOf(layers, { tilesets })), BLACK);
    const seen = [0, 4, 4, 600].map((steps) => {
      stage.step(steps);
      return lettersAt(stage.capture(), [0.25, 0.25], [0.75, 0.75], [1.5, 0.5]);
    });
    expect(seen).to.eql(['rgk', 'mgm', 'wgw', 'wgw']);
  });

  it('draw only when a frame changes, and a still map never does, even with parallax', async () => {
    const drawn = async (map) => {
      const stage = mount(`<hybrid-stage quality="low">${FRONT}${tileMap(map)}</hybrid-stage>`).firstElementChild;
      await stage.ready;
      await stage.settled;
      await frames(4);
      const [{ frames: before }, { time }] = [stage.stats, stage];
      while (stage.time < time + 0.35) await frames(1);
      const result = { count: stage.stats.frames - before, seconds: stage.time - time };
      stage.remove();
      return result;
    };
    const sky = imageLayer(imageOf('m'), { repeatx: true, parallaxx: 0.5 });
    expect((await drawn(mapOf([layerOf('a', [[2]]), sky], WATER))).count).to.equal(0);
    const { count, seconds } = await drawn(mapOf([layerOf('a', [[1]])], WATER));
    expect(count).to.be.within(1, 2 * Math.ceil(seconds / 0.3));
  });
});

describe('<tile-map> parallax and repeating layers', () => {
  const LAYERS = [
    imageLayer(imageOf('mmww', 'mmww'), { repeatx: true, parallaxx: 0, offsety: -2 }),
    { type: 'group', parallaxx: 0.5, layers: [layerOf('Hills', [[2, 2, 2, 2]], { parallaxx: 1, parallaxy: 0.5 })] },
    layerOf('Ground', [[0, 0, 0, 1]]),
    layerOf('Leaves', [[0, 0, 0, 0, 3]], { parallaxx: 1.5 }),
  ];
  const row = (image, y, from = -2) => lettersAt(image, ...[0, 1, 2, 3, 4, 5, 6].map((i) => [from + i + 0.5, y]));

  for (const [plane, view] of Object.entries(VIEWS)) {
    for (const attributes of ['unlit', 'unlit solid="Ground" height="2"']) {
      it(`scroll with the camera, in order, on a drawn ${plane} with ${attributes}`, async () => {
        const stage = await stageOf(view + tileMap(mapOf(LAYERS), attributes), BLACK);
        expect([row(stage.capture(), -0.5), row(stage.capture(), 0.5)]).to.eql(['mwmwmwm', 'kkgggrb']);
        lookAt(stage, 2, 0);
        expect([row(stage.capture(), -0.5), row(stage.capture(), 0.5)]).to.eql(['mwmwmwm', 'kggbgkk']);
        lookAt(stage, 0, 2);
        expect([row(stage.capture(), -1.5), row(stage.capture(), -0.5)]).to.eql(['kkkkkrb', 'kkggggk']);
        lookAt(stage, 5000.5, 0);
        expect(row(stage.capture(), -0.5)).to.equal('mwmwmwm');
        stage.querySelector(`${plane}-plane`).hidden = false;
        lookAt(stage, 0, 0);
        expect(row(stage.capture(), 0.5, 0).slice(0, 5)).to.equal('gggrb');
      });
    }
  }

  it('lie behind the blocks of a side view and what walks on them, or in front', async () => {
    const picture = (letter, more) => imageLayer(imageOf(letter), { repeatx: true, repeaty: true, ...more });
    const map = mapOf([picture('b'), layerOf('a', [[2, 2]]), picture('.m', { repeaty: false })]);
    const thing = (x, z) =>
      `<flat-sprite in-scene src="${imageOf('r')}" size="1" position="${x} 0 ${z}"></flat-sprite>`;
    const stage = await stageOf(
      FRONT + tileMap(map, 'unlit solid height="4"') + thing(-2, -1.5) + thing(-4, -2.5),
      BLACK,
    );
    const spots = [[-2, -0.25], [-4, -0.25], [0.25, 0.25], [0.75, 0.25], [-2.25, 0.25]]; // prettier-ignore
    expect(lettersAt(stage.capture(), ...spots)).to.equal('rbgmm');
  });

  it('follow the map’s parallax origin, position and tile size', async () => {
    const map = mapOf([layerOf('a', [[1]], { parallaxx: 0.5 })], { parallaxoriginx: 4 });
    const stage = await stageOf(FRONT + tileMap(map, 'unlit tile-size="2" position="-6 0 0"'), BLACK);
    expect(row(stage.capture(), 0.5, -7)).to.equal('kkrrkkk');
  });

  it('scroll for each pane of a split screen', async () => {
    const camera = (x, viewport) =>
      `<stage-camera projection="orthographic" view-height="9" position="${x} 0 20" rotation="0" viewport="${viewport}"></stage-camera>`;
    const map = mapOf([layerOf('a', [[1]], { parallaxx: 0 })]);
    const cameras = camera(0, '0 0 0.5 1') + camera(50, '0.5 0 0.5 1');
    const stage = await stageOf(`<backdrop-plane hidden></backdrop-plane>${cameras}${tileMap(map)}`, BLACK);
    expect(lettersAt(stage.capture(), [-4.5, 0.5], [-3.5, 0.5], [3.5, 0.5], [4.5, 0.5])).to.equal('krkr');
  });

  it('repeat to the horizon under perspective, hide what is behind, and are hidden by what is in front', async () => {
    const floor = mapOf([imageLayer(imageOf('g'), { repeatx: true, repeaty: true })]);
    const stage = await stageOf(
      `<stage-camera position="300 2 300" rotation="0"></stage-camera>${tileMap(floor)}
      <mesh-shape color="black" emissive="red" position="300 1 292"></mesh-shape>
      <mesh-shape color="black" emissive="red" opacity="0.9" position="302 -1 290"></mesh-shape>`,
      BLACK,
    );
    const letterOf = (point) => {
      const { x, y } = stage.project(point);
      return lettersAt(stage.capture(), [(x - 160) / 20, (y - 90) / 20]);
    };
    expect(['300 1 292', '302 -1 290', '200 0 100', '200 9 100'].map(letterOf).join('')).to.equal('rggk');
  });

  it('use the element’s colour, opacity and hidden, can be picked and shown on a minimap, and are freed', async () => {
    const stage = await stageOf(FRONT, BLACK);
    stage.draw();
    const { textures, geometries } = stage.stats;
    const sky = imageLayer(imageOf('w'), { repeatx: true, repeaty: true, tintcolor: '#ffff00', opacity: 0.5 });
    stage.insertAdjacentHTML('beforeend', tileMap(mapOf([layerOf('a', [[0, 0]]), sky, layerOf('b', [[0, 3]])])));
    await stage.settled;
    const { map } = byId(stage);
    const skyColor = () => {
      const [x, y, z] = pixelAt(stage.capture(), { x: 9, y: 9 });
      return { x, y, z };
    };
    expectNear(skyColor(), [128, 128, 0], 2);
    const { x, y } = stage.project('1.5 -0.5 0');
    expect(stage.pick(x, y).element).to.equal(map);
    const { image } = map.level.renderable.thumbnail;
    expect([...image.getContext('2d').getImageData(0, 0, 2, 1).data].map((n) => Math.round(n / 128))).to.eql([
      2, 2, 0, 1, 0, 0, 2, 2,
    ]);
    Object.assign(map, { color: 'red', opacity: 0.5 });
    expectNear(skyColor(), [64, 0, 0], 2);
    map.hidden = true;
    expectNear(skyColor(), [0, 0, 0]);
    map.remove();
    await nextTask();
    expect(stage.stats).to.include({ textures, geometries });
  });
});

describe('<tile-map> opacity and blend modes', () => {
  it('draws an object at its own opacity times its layer’s, and blends a layer with those under it', async () => {
    const layers = [
      layerOf('a', [[0, 1, 1]]),
      { type: 'objectgroup', opacity: 0.5, objects: [{ gid: 1, x: 0, y: 2, opacity: 0.5 }] },
      layerOf('b', [[0, 3, 0]], { mode: 'add' }),
      layerOf('c', [[0, 0, 3]], { mode: 'multiply' }),
    ];
    const image = (await stageOf(FRONT + tileMap(mapOf(layers)), BLACK)).capture();
    expect(pixelAt(image, { x: 170, y: 100 })[0]).to.be.closeTo(64, 2);
    expect(lettersAt(image, [1.5, 0.5], [2.5, 0.5])).to.equal('mk');
  });
});

describe('an unsupported map feature', () => {
  const objects = (list, more) => mapOf([{ type: 'objectgroup', name: 'Things', objects: list, ...more }]);
  const plain = (layer, more) => mapOf([layerOf('a', [[1]], layer)], more);
  const isometric = { ...TILESET, grid: { orientation: 'isometric' } };
  const shape = { id: 0, objectgroup: { objects: [{ x: 0, y: 0, width: 1, height: 1 }] } };
  const cases = [
    [objects([{ id: 4, x: 0, y: 0, text: { text: 'Hi' } }]), 'text is not drawn, such as object 4 in layer "Things"'],
    [objects([{ name: 'Bat', type: 'bat', x: 0, y: 0 }], { parallaxx: 2 }), 'do not scroll with parallax, such as object "Bat"'], // prettier-ignore
    [objects([{ id: 2, gid: 77, x: 0, y: 0 }]), 'object 2 in layer "Things" has tile 77'],
    [plain({}, { backgroundcolor: '#27b99a' }), 'set background="#27b99a" on the stage'],
    [plain({ mode: 'dissolve' }), 'unknown blend mode "dissolve"'],
    [mapOf([layerOf('a', [[1]], { parallaxx: 2 }), layerOf('b', [[1]], { mode: 'add' })]), 'blend mode of layer "b"'],
    [plain({}, animated([9, 100])), 'the animation of tile 0 of tileset "paint" has tile 9'],
    [plain({}, { tilesets: [{ ...isometric, tiles: [shape] }] }), 'tileset "paint" is isometric'],
    [mapOf([imageLayer(imageOf('r'), { properties: { solid: true } })]), '"Sky" is an image, which cannot be solid'],
    [plain({ properties: [{ name: 'next', type: 'file', value: 'C:/a.tmx' }] }), 'a path on one computer'],
  ];

  it('is one problem that names it', async () => {
    const stage = await stageOf('<tile-map id="map"></tile-map><template id="bat"></template>');
    for (const [content, cause] of cases) {
      byId(stage).map.src = fileOf(content);
      await stage.settled;
      expectWarnings(cause);
    }
  });

  it('is not reported if it only affects the editor, or if the page handles it', async () => {
    const notes = [
      { x: 0, y: 0, text: { text: 'To do' }, visible: false },
      { x: 0, y: 0, type: 'sign', text: { text: 'Keep <out>' } },
      { x: 0, y: 0, point: true },
    ];
    const map = {
      ...objects(notes, { locked: true, color: '#ff0000', class: 'notes' }),
      backgroundcolor: '#27b99a',
      editorsettings: { export: { format: 'json' } },
      tilesets: [{ ...isometric, wangsets: [{}], transformations: {}, tiles: [{ id: 0, probability: 0.5 }] }],
    };
    const stage = await stageOf(`${tileMap(map)}<template id="sign"><p>{text}</p></template>`, BLACK);
    expect(stage.querySelector('p').textContent).to.equal('Keep <out>');
    expectWarnings();
  });
});
