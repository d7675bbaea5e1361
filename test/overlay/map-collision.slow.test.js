import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { byId, expectNear, expectWarnings, stageOf } from '../support/page.js';
import { ABOVE, BLACK, FRONT, TILESET, fileOf, imageOf, layerOf, lettersAt, mapOf } from './art.js';

const [ACROSS, DOWN, DIAGONAL] = [0x80000000, 0x40000000, 0x20000000];
const COLLIDES = [{ name: 'collides', type: 'bool', value: true }];
const VIEWS = { backdrop: FRONT, ground: ABOVE };

const pointsOf = (text) => text.split(' ').map((pair) => ({ x: +pair.split(',')[0], y: +pair.split(',')[1] }));
const polygon = (text, more) => ({ x: 0, y: 0, polygon: pointsOf(text), ...more });
/** A tileset whose tiles have these collision shapes, in order. */
const shaped = (...lists) => ({
  tilesets: [{ ...TILESET, tiles: lists.map((objects, id) => ({ id, objectgroup: { objects } })) }],
});
const objectLayer = (objects, more) => ({ type: 'objectgroup', name: 'Walls', objects, properties: COLLIDES, ...more });
const SLOPE = polygon('0,2 2,0 2,2');
const WHOLE = { x: 0, y: 0, width: 2, height: 2 };

const mapStage = (map, attributes = 'solid', more = '', view = FRONT) =>
  stageOf(`${view}<tile-map id="map" unlit src="${fileOf(map)}" ${attributes}></tile-map>${more}`, BLACK);

/** A 1 for each point of the plane that is solid, and a 0 for each that is not. */
function solidAt(stage, ...points) {
  const isGround = stage.querySelector('ground-plane') !== null;
  const hit = ([x, y]) => (isGround ? stage.raycast([x, 3, y], '0 -1 0') : stage.raycast([x, -y, 3], '0 0 -1'));
  return points.map((point) => +(hit(point) !== null)).join('');
}

const collidersOf = (stage) => byId(stage).map.level.colliderShapes.map(({ type }) => type);

/** A plateau, a slope of `size` tiles up to it, and a floor. Tile 1 is the slope and 2 is whole. */
function hill(size) {
  const row = (y) => Array.from({ length: size + 8 }, (_, x) => (x + y < size + 2 ? 0 : x + y > size + 2 ? 2 : 1));
  const rows = [...Array.from({ length: size }, (_, y) => row(y)), Array(size + 8).fill(2)];
  return mapOf([layerOf('Ground', rows)], shaped([SLOPE], [WHOLE]));
}

describe('<tile-map solid> with collision shapes', () => {
  for (const [plane, view] of Object.entries(VIEWS)) {
    it(`flips a shape with its tile in all eight ways on a ${plane}, and leaves plain tiles passable`, async () => {
      const flips = [0, DIAGONAL].flatMap((turn) => [0, ACROSS, DOWN, ACROSS + DOWN].map((flip) => 1 + turn + flip));
      const map = mapOf([layerOf('a', [[...flips, 2]])], shaped([polygon('0,0 1,0 0,0.4')]));
      const stage = await mapStage(map, 'solid', '', view);
      // Two points along each side, clockwise from the top left. For each flip, only one is inside the wedge.
      const spots = [[0.3, 0.05], [0.7, 0.05], [0.95, 0.3], [0.95, 0.7], [0.7, 0.95], [0.3, 0.95], [0.05, 0.7], [0.05, 0.3]]; // prettier-ignore
      const found = [...flips, 2].map((_, i) => solidAt(stage, ...spots.map(([x, y]) => [i + x, y])));
      expect(found.map((digits) => digits.indexOf('1'))).to.eql([0, 1, 5, 4, 7, 2, 6, 3, -1]);
      expect(found.join('').replaceAll('0', '')).to.have.length(8);
    });

    it(`takes the shapes of an object layer with collides on a ${plane}`, async () => {
      const objects = [
        { x: 0, y: 0, width: 4, height: 2 },
        { x: 6, y: 0, width: 8, height: 4, ellipse: true },
        polygon('0,0 2,0 2,4 4,4 4,0 6,0 6,6 0,6', { y: 6 }),
        { x: 10, y: 6, polyline: pointsOf('0,0 4,4 8,0') },
        { x: 20, y: 0, width: 4, height: 2, rotation: 90 },
        { x: 22, y: 6, width: 8, height: 4, capsule: true },
        { x: 24, y: 2, point: true },
        { x: 26, y: 0, width: 2, height: 2, properties: [{ name: 'solid', value: false }] },
      ];
      const map = mapOf([layerOf('Art', [Array(16).fill(1)]), objectLayer(objects, { offsetx: 2 })]);
      const stage = await mapStage(map, 'solid', '', view);
      const at = (...points) => solidAt(stage, ...points.map(([x, y]) => [x + 1, y]));
      expect(at([1.9, 0.9], [2.1, 0.9], [1, 1.1]), 'rectangle').to.equal('100');
      expect(at([3.05, 1], [5, 1.95], [3.4, 0.3]), 'ellipse').to.equal('110');
      expect(at([0.5, 4], [1.5, 4], [2.5, 4], [1.5, 5.5]), 'concave polygon').to.equal('1011');
      expect(at([6, 4], [7, 4], [8, 4], [6, 4.1]), 'polyline').to.equal('1010');
      expect(at([9.5, 1.5], [10.5, 0.5]), 'turned rectangle').to.equal('10');
      expect(at([12, 3.05], [11.1, 3.1], [11.05, 4]), 'capsule').to.equal('101');
      expect(at([12, 1], [13.5, 0.5]), 'a point, and what is marked as open').to.equal('00');
    });

    it(`draws the blocks of shapes with their own sides on a ${plane}`, async () => {
      const map = mapOf([layerOf('a', [[1]])], shaped([polygon('0,2 2,1 2,2')]));
      const stage = await mapStage(map, 'solid height="2"', '', view);
      expect(lettersAt(stage.capture(), [0.2, 0.2], [0.8, 0.9])).to.equal('rr');
      // From the left, the block is as wide as its shape, and not as its cell.
      Object.assign(stage.querySelector('stage-camera'), { position: '-20 0 0', rotation: '0 -90 0' });
      const spots = plane === 'ground' ? [[0.8, -1.5], [0.3, -1.5]] : [[0.7, 0.8], [0.7, 0.3]]; // prettier-ignore
      expect(lettersAt(stage.capture(), ...spots)).to.equal('rk');
    });
  }

  const LIES = {
    'on a backdrop': [FRONT, '', 1, 1],
    'mirrored and scaled': [FRONT, 'scale="-2 1 1"', -2, 1],
    'with blocks and larger tiles': [FRONT, 'height="3" tile-size="2"', 2, 2],
    'stood up from a ground': [ABOVE, 'rotation="90 0 0" position="0 0 -0.5"', 1, 1],
  };
  for (const [lie, [view, attributes, across, up]] of Object.entries(LIES)) {
    it(`has a character walk up a slope and down again, ${lie}`, async () => {
      const hero = `<character-body id="hero" position="${across} ${1 - 4 * up} 0" size="0.6 1.2 0.6"></character-body>`;
      const stage = await mapStage(hill(4), `solid ${attributes}`, hero, view);
      const body = byId(stage).hero;
      const walk = (way) => {
        stage.step(30);
        body.move([2 * across * way, 0, 0]);
        for (let i = 0; i < 240; i++) {
          stage.step();
          expect(body.grounded, `on the ground at ${body.position.x}`).to.equal(true);
        }
        body.move('0 0 0');
      };
      walk(1);
      expect(body.position.x / across).to.be.within(7.2, 9.1);
      expect(body.position.y).to.be.closeTo(0.6, 0.01);
      walk(-1);
      expect(body.position.y).to.be.closeTo(0.6 - 4 * up, 0.01);
    });
  }

  it('has a character walk up slopes that were drawn by hand, off the grid', async () => {
    const rough = shaped(
      [polygon('-0.02,2.03 1.97,0.02 2.02,1.98')],
      [{ x: 0.01, y: -0.02, width: 1.97, height: 2.01 }],
    );
    const hero = '<character-body id="hero" planar position="1 -3 0" size="0.6 1.2 0.6"></character-body>';
    const stage = await mapStage({ ...hill(4), ...rough }, 'solid', hero);
    byId(stage).hero.move('2 0 0');
    stage.step(270);
    expectNear(byId(stage).hero.position, [9.5, 0.61, 0], 0.6);
    expect(byId(stage).hero.position.y).to.be.closeTo(0.61, 0.02);
  });

  it('has a character climb a polyline, and slide along a slanted wall seen from above', async () => {
    const line = mapOf([objectLayer([{ x: 0, y: 0, polyline: pointsOf('0,0 4,0 12,-4 30,-4') }])]);
    const hero = (position) => `<character-body id="hero" position="${position}" size="0.6 1.2 0.6"></character-body>`;
    const side = await mapStage(line, 'solid', hero('1 0.7 0'));
    byId(side).hero.move('3 0 0');
    side.step(180);
    expect(byId(side).hero.position.y).to.be.closeTo(2.6, 0.02);
    const above = await mapStage(hill(4), 'solid height="2"', hero('3 0.6 3.2'), ABOVE.replace('no-collide', ''));
    byId(above).hero.move('3 0 0');
    above.step(240);
    expectNear(byId(above).hero.position, [byId(above).hero.position.x, 0.6, -0.3], 0.1);
    expect(byId(above).hero.position.x).to.be.above(7);
  });

  it('has no seams for a box that slides down a slope, and runs the same after a restore', async () => {
    const box = '<rigid-body id="box" planar size="0.5" position="13.82 -0.82 0" rotation="0 0 45"></rigid-body>';
    const stage = await mapStage(hill(12), 'solid friction="0"', box);
    expect(collidersOf(stage)).to.eql(['box', 'box', 'hull']);
    const snapshot = stage.snapshot();
    stage.step(90);
    const [{ velocity, spin }, hash] = [byId(stage).box, stage.hash()];
    expectNear(velocity, [-7.36, -7.36, 0], 0.05);
    expect(spin.z).to.be.closeTo(0, 2);
    stage.restore(snapshot);
    stage.step(90);
    expect(stage.hash()).to.equal(hash);
  });

  it('merges whole tiles, half tiles, lines and gentle slopes', async () => {
    const shapes = shaped(
      [WHOLE],
      [{ x: 0, y: 1, width: 2, height: 1 }],
      [polygon('0,2 2,1 2,2')],
      [polygon('0,1 2,0 2,2 0,2')],
    );
    const count = async (rows, more = shapes) => collidersOf(await mapStage(mapOf([layerOf('a', rows)], more)));
    expect(await count([Array(9).fill(1), Array(9).fill(1 + ACROSS)])).to.eql(['box']);
    expect(await count([Array(9).fill(2)])).to.eql(['box']);
    expect(await count([Array(9).fill(1)], shaped([{ x: 0, y: 0, polyline: pointsOf('0,0 2,0') }]))).to.eql(['box']);
    expect(await count([[0, 0, 3, 4], [3, 4, 1, 1]])).to.eql(['hull']); // prettier-ignore
  });

  it('is solid exactly inside random polygons, at any rotation and scale', async () => {
    const stage = await mapStage(mapOf([layerOf('a', [[0]])]));
    const { map } = byId(stage);
    const radii = fc.array(fc.integer({ min: 2, max: 12 }), { minLength: 4, maxLength: 24 });
    const scales = fc.constantFrom(1, -1, 0.5, 3);
    for (const [star, rotation, scale] of fc.sample(fc.tuple(radii, fc.nat(359), scales), { seed: 1, numRuns: 12 })) {
      const towards = (i, radius, turn = 0) => {
        const angle = 2 * Math.PI * (i / star.length + turn / 360);
        return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
      };
      const object = { x: 0, y: 0, rotation, polygon: star.map((radius, i) => towards(i, radius)) };
      Object.assign(map, { src: fileOf(mapOf([objectLayer([object])])), scale: [scale, 1, 1] });
      await stage.settled;
      const corners = star.map((radius, i) => towards(i, radius / 2, rotation));
      const edges = corners.map(({ x, y }, i) => [(x + corners.at(i - 1).x) / 2, (y + corners.at(i - 1).y) / 2]);
      const at = (reach) => solidAt(stage, ...edges.map(([x, y]) => [x * reach * scale, y * reach]));
      expect([at(0.4), at(0.95), at(1.05)]).to.eql(['1', '1', '0'].map((digit) => digit.repeat(star.length)));
    }
  });

  it('fills the plain tiles of a layer that is named or marked, at the offset of its shapes', async () => {
    const layer = layerOf('Ground', [[1, 2]], { offsetx: 0.5 });
    const spots = [[0.4, 0.2], [1.1, 0.8], [2.2, 0.2], [2.3, 0.2]]; // prettier-ignore
    expect(solidAt(await mapStage(mapOf([layer], shaped([SLOPE])), 'solid="ground"'), ...spots)).to.equal('0110');
    const marked = mapOf([{ ...layer, properties: COLLIDES }], shaped([SLOPE]));
    expect(solidAt(await mapStage(marked), ...spots)).to.equal('0110');
  });

  it('uses the shapes of large tiles and of tile objects, even if the image is missing', async () => {
    const trunk = { objects: [{ x: 0, y: 4, width: 1, height: 2 }] };
    for (const image of [imageOf(...Array(6).fill('gggg')), 'gone.png']) {
      const tilesets = [{ firstgid: 1, tiles: [{ id: 0, image, imagewidth: 4, imageheight: 6, objectgroup: trunk }] }];
      const objects = [{ gid: 1 + ACROSS, x: 8, y: 12, width: 8, height: 12 }];
      const stage = await mapStage(mapOf([layerOf('a', [[1]]), { type: 'objectgroup', objects }], { tilesets }));
      expect(solidAt(stage, [0.25, 0.5], [0.75, 0.5], [0.25, -0.5], [7.5, 5], [4.5, 5], [7.5, 3])).to.equal('100100');
    }
    expectWarnings('the image "gone.png"');
  });

  it('uses an object layer by name, but skips objects that have a template', async () => {
    const objects = ['', 'wall', 'spawn'].map((type, i) => ({ ...WHOLE, x: 2 * i, type }));
    const map = mapOf([objectLayer(objects, { properties: [], visible: false })]);
    const stage = await mapStage(map, 'solid="walls"', '<template id="spawn"><p></p></template>');
    expect(solidAt(stage, [0.5, 0.5], [1.5, 0.5], [2.5, 0.5])).to.equal('110');
    expect(stage.querySelectorAll('p')).to.have.length(1);
  });

  it('leaves layers with parallax passable, and stops one scrolling if it is named as solid', async () => {
    const map = mapOf([layerOf('Sky', [[1, 0]], { parallaxx: 0.5 }), layerOf('Ground', [[0, 2]])]);
    expect(solidAt(await mapStage(map), [0.5, 0.5], [1.5, 0.5])).to.equal('01');
    const stage = await mapStage(map, 'solid="Sky" position="-4 0 0"');
    expectWarnings('layer "Sky" is solid, so it cannot scroll');
    expect([solidAt(stage, [-3.5, 0.5]), lettersAt(stage.capture(), [-3.5, 0.5])]).to.eql(['1', 'r']);
  });

  it('reports a self-intersecting polygon', async () => {
    await mapStage(mapOf([objectLayer([polygon('0,0 9,9 9,0 0,9', { name: 'Knot' })])]));
    expectWarnings('object "Knot" is a polygon that crosses itself');
  });
});
