import * as RAPIER from '@dimforge/rapier3d-simd-compat';
import { expect } from '@open-wc/testing';
import { MeshBuilder } from '../../src/index.js';
import { addressOf, glb } from '../models/gltf-files.js';
import { byId, expectWarnings, listen, nextTask, stageOf, stepUntil } from '../support/page.js';
import { isBlue, isGreen, isRed, region } from '../support/pixels.js';

const YARD =
  '<stage-camera projection="orthographic" view-height="9" position="0 3 30" look-at="0 3 0"></stage-camera><ground-plane></ground-plane>';
const [GREEN, BLUE] = [
  [0, 1, 0, 1],
  [0, 0, 1, 1],
];

async function propWith(attributes) {
  const stage = await stageOf(
    `${YARD}<destroyable-prop id="prop" position="0 0.5 0" ${attributes}></destroyable-prop>`,
    'background="white"',
  );
  return { stage, ...byId(stage) };
}

const counts = (stage) => {
  const image = stage.capture();
  return [isRed, isGreen, isBlue].map((color) => region(image, color).count > 10);
};

describe('ready-made parts', () => {
  const halves = (first, second) => [
    { name: 'Cellar door' },
    { name: first, color: GREEN, translation: [-2, 0, 0], scale: [0.5, 1, 1] },
    { name: second, color: BLUE, translation: [2, 0, 0], scale: [0.5, 1, 1] },
  ];
  const markings = [
    ['names', glb(halves('Door_cell.001', 'doorShard2')), ''],
    [
      'extras',
      glb(
        halves('a', 'b'),
        ({ nodes }) =>
          ([nodes[0].extras, nodes[1].extras, nodes[2].extras] = [{ dest: 0 }, { dest: 1 }, { role: 'shard' }]),
      ),
      '',
    ],
    ["a page's own word", glb(halves('Plank 1', 'Plank 2')), 'parts="PLANK"'],
  ];
  for (const [how, file, words] of markings) {
    it(`marked by ${how} are neither drawn nor solid until the break, and then replace the prop`, async () => {
      const { stage, prop } = await propWith(`src="${addressOf(file)}" debris-speed="0" ${words}`);
      expect(counts(stage)).to.eql([true, false, false]);
      expect([0, 2].map((x) => stage.raycast([x, 5, 0], '0 -1 0').element === prop)).to.eql([true, false]);
      prop.break();
      expect([stage.stats.debris, ...counts(stage)]).to.eql([2, false, true, true]);
      expect(region(stage.capture(), isBlue)).to.include({ x: 200, width: 10 });
    });
  }

  it('are every mesh with *, and turn about their own middles', async () => {
    const { stage, prop } = await propWith(`src="${addressOf(glb(halves('a', 'b')))}" parts="*" debris-speed="0"`);
    expect(counts(stage)).to.eql([true, true, true]);
    Object.assign(stage, { gravity: '0' });
    prop.position = '0 4 0';
    prop.break();
    stage.step(30);
    const blue = region(stage.capture(), isBlue);
    expect([stage.stats.debris, blue.width > 12]).to.eql([3, true]);
    expect(blue.x).to.be.closeTo(200, 1);
  });

  it('that no word matches are a problem, and the model is cut', async () => {
    const { stage, prop } = await propWith(`src="${addressOf(glb([{ name: 'Crate' }]))}" parts="plank" pieces="4"`);
    prop.break();
    expect(stage.stats.debris).to.equal(4);
    expectWarnings('parts="plank": no node of the model has such a word; it has Crate');
  });
});

describe('cut pieces', () => {
  it('keep both materials of a mesh that has two', async () => {
    const twoTone = glb([{}, { color: GREEN }], (json) => {
      const half = (start) =>
        json.accessors.slice(0, 2).map((accessor) => ({
          ...accessor,
          count: 18,
          byteOffset: (accessor.byteOffset ?? 0) + start * 12,
        }));
      json.accessors = [...half(0), ...half(18)];
      json.meshes[0].primitives.push({ attributes: { POSITION: 2, NORMAL: 3 }, material: 1 });
      json.scenes[0].nodes = [0];
    });
    const { stage, prop } = await propWith(
      `src="${addressOf(twoTone)}" pieces="6" inner-color="blue" debris-speed="3"`,
    );
    prop.break();
    stage.querySelector('stage-camera').position = '20 20 30';
    expect([stage.stats.debris, ...counts(stage)]).to.eql([6, true, true, false]);
    stage.step(15);
    expect(counts(stage)[2]).to.equal(true);
  });

  it('keep the vertex colours of the faces that they come from', async () => {
    const { stage, prop } = await propWith('pieces="6" inner-color="blue" debris-speed="3"');
    const mesh = MeshBuilder.shape('box', { size: 2 });
    mesh.paintFaces(mesh.faces.keys(), 'red');
    mesh.paintFaces(mesh.facing([0, 0, 1]), 'lime');
    prop.appendChild(document.createElement('mesh-shape')).geometry = mesh.toGeometry();
    stage.querySelector('stage-camera').position = '20 20 30';
    const areas = () => [isRed, isGreen].map((color) => region(stage.capture(), color).count);
    const whole = areas();
    prop.break();
    expect(stage.stats.debris).to.equal(6);
    areas().forEach((area, i) =>
      expect(area)
        .to.be.above(100)
        .and.closeTo(whole[i], whole[i] / 20),
    );
  });

  it('have a paler shade of their texture inside', async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 8 });
    const context = canvas.getContext('2d');
    context.fillStyle = 'blue';
    context.fillRect(0, 0, 8, 8);
    const { stage, prop } = await propWith(`texture="${canvas.toDataURL()}" color="white" size="2" debris-speed="3"`);
    prop.break();
    stage.step(20);
    const isPaleBlue = ([red, , blue]) => red > 80 && blue > 1.35 * red;
    expect(region(stage.capture(), isPaleBlue).count).to.be.above(300);
  });

  it('come from an open mesh too, and from a flat one, and they fall', async () => {
    const open = glb([{}], ({ accessors }) => accessors.forEach((accessor) => (accessor.count = 30)));
    const { stage, prop } = await propWith(`src="${addressOf(open)}" pieces="6"`);
    prop.break();
    expect(stage.stats.debris).to.be.within(4, 10);
    const flat = await propWith('shape="plane" size="3 0 3" color="red" debris-speed="0"');
    // It is seen from behind.
    Object.assign(flat.prop, { position: '0 5 0', rotation: '-90 0 0' });
    const pane = region(flat.stage.capture(), isRed);
    flat.prop.break();
    expect(region(flat.stage.capture(), isRed).count).to.be.above(3000).and.closeTo(pane.count, 30);
    flat.stage.step(200);
    expect(flat.stage.stats.debris).to.equal(12);
    expect(region(flat.stage.capture(), isRed).count).to.be.below(pane.count / 4);
  });

  it('are a problem for a shape that has no area', async () => {
    const line = addressOf(glb([{ scale: [1, 0, 0] }]));
    const { stage, prop } = await propWith(`src="${line}" collider="box"`);
    prop.break();
    expect([prop.broken, stage.stats.debris]).to.eql([true, 0]);
    expectWarnings('its shape has no area');
  });

  it('differ between neighbours', async () => {
    const stage = await stageOf(
      YARD +
        [-6, -4, -2, 0, 2, 4]
          .map((x) => `<destroyable-prop position="${x} 0.5 0" color="red" pieces="5"></destroyable-prop>`)
          .join(''),
      'debris-limit="1"',
    );
    const lastPieces = [...stage.querySelectorAll('destroyable-prop')].map((prop) => {
      prop.break();
      return region(stage.capture(), ([red, green]) => red > 1.2 * green).count % 400;
    });
    expect(new Set(lastPieces.map((count) => Math.round(count / 10))).size).to.be.within(2, 3);
  });
});

describe('debris', () => {
  it('of 40 props takes four draw calls, and intact they take those of fixed bodies', async () => {
    const many = (tag) =>
      Array.from(
        { length: 40 },
        (_, i) => `<${tag} type="fixed" position="${i / 4 - 5} 1 0" color="hsl(${i * 9} 80% 50%)"></${tag}>`,
      ).join('');
    const callsOf = (stage) => (stage.draw(), stage.stats.drawCalls);
    const empty = callsOf(await stageOf(YARD));
    const bodies = callsOf(await stageOf(YARD + many('rigid-body')));
    const stage = await stageOf(YARD + many('destroyable-prop'));
    expect(callsOf(stage)).to.equal(bodies);
    for (const prop of stage.querySelectorAll('destroyable-prop')) prop.break();
    stage.step(20);
    expect([callsOf(stage) - empty, stage.stats.debris]).to.eql([4, 480]);
  });

  it('reports its hits when asked to', async () => {
    for (const asked of [true, false]) {
      const { stage, prop } = await propWith(`pieces="4" debris-speed="0" part-events="${asked}"`);
      const events = listen(stage, 'part-hit');
      prop.position = '0 5.5 0';
      prop.break();
      stage.step(90);
      stage.draw();
      expect(events.length >= 4).to.equal(asked);
      if (!asked) continue;
      expect([events[0].target, events[0].detail.other.localName]).to.eql([prop, 'ground-plane']);
      expect(events[0].detail.point.y).to.be.below(0.8);
      expect(events[0].detail.speed).to.be.within(2, 12);
    }
  });

  it('is frozen in the air by debris-sleep, and is not drawn past debris-distance', async () => {
    const { stage, prop } = await propWith('color="red" debris-speed="0" debris-sleep="0.25" debris-distance="35"');
    prop.position = '0 6 0';
    prop.break();
    stage.step(200);
    expect(region(stage.capture(), isRed).y).to.be.closeTo(stage.project('0 5.7 0').y, 5);
    stage.querySelector('stage-camera').position = '0 3 40';
    expect(region(stage.capture(), isRed).count).to.equal(0);
  });

  it('is still drawn past the draw-distance of its prop', async () => {
    const { stage, prop } = await propWith('color="red" debris-speed="0" draw-distance="20"');
    expect(region(stage.capture(), isRed).count).to.equal(0);
    prop.break();
    stage.step(2);
    expect(region(stage.capture(), isRed).count).to.be.above(0);
  });

  it('takes no physics step once it is frozen, and its world goes with the stage', async () => {
    const { stage, prop } = await propWith('debris-sleep="0.5"');
    const { prototype } = RAPIER.World;
    const { step, free } = prototype;
    const calls = { step: 0, free: 0 };
    for (const [name, real] of Object.entries({ step, free })) {
      prototype[name] = function (...args) {
        calls[name]++;
        return real.apply(this, args);
      };
    }
    try {
      prop.break();
      stage.step(100);
      // The game's own world rests after two steps.
      expect([stage.stats.debris, calls.step]).to.eql([12, 2 + 30]);
      stage.remove();
      await nextTask();
      expect([stage.stats.debris, calls.free]).to.eql([0, 2]);
    } finally {
      Object.assign(prototype, { step, free });
    }
  });

  it('outlives a removed prop and its model until it has landed, and then leaves nothing', async () => {
    const { stage, prop } = await propWith(`src="${addressOf(glb())}" debris-life="0" debris-speed="3"`);
    prop.break();
    prop.remove();
    await nextTask();
    stage.step(10);
    expect(counts(stage)[0]).to.equal(true);
    stepUntil(stage, () => !stage.stats.debris);
    expect(counts(stage)[0]).to.equal(false);
  });
});
