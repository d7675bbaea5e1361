import { expect } from '@open-wc/testing';
import { acquireShape } from '../../src/assets/shapes/shapes.js';
import { Fracture } from '../../src/features/destruction/fractures.js';
import { byId, listen, nextTask, stageOf, stepUntil } from '../support/page.js';
import { isBlue, isRed, region } from '../support/pixels.js';

const GROUND = '<ground-plane></ground-plane>';
const SIDE_VIEW =
  '<stage-camera projection="orthographic" view-height="9" position="0 3 30" look-at="0 3 0"></stage-camera>';
const prop = (attributes = '', inside = '') =>
  `<destroyable-prop id="prop" position="0 0.5 0" color="red" ${attributes}>${inside}</destroyable-prop>`;

/** By the divergence theorem, which gives the true volume only for a closed surface. */
function volumeOf(...positions) {
  let volume = 0;
  for (const p of positions.filter(Boolean)) {
    for (let i = 0; i < p.length; i += 9) {
      const [ax, ay, az, bx, by, bz, cx, cy, cz] = p.slice(i, i + 9);
      volume += (ax * (by * cz - bz * cy) - ay * (bx * cz - bz * cx) + az * (bx * cy - by * cx)) / 6;
    }
  }
  return volume;
}

describe('fracture', () => {
  for (const shape of ['box', 'sphere', 'cylinder', 'cone', 'ramp', 'lathe', 'extrude', 'torus']) {
    it(`cuts a ${shape} into pieces that add up to it, the same in the worker as on the page`, async () => {
      const size = { x: 2, y: 1, z: 1.5 };
      const lease = acquireShape(shape, size, null);
      const [ahead, { shards }] = [0, 1].map(
        () => new Fracture({ model: lease.value, count: 8, seed: 1, placed: { scale: size } }),
      );
      await ahead.cutAhead();
      const plain = (shard) => ({ ...shard, centre: { ...shard.centre } });
      expect(ahead.shards.map(plain)).to.eql(shards.map(plain));
      const volumes = shards.map(({ outer, inner }) =>
        volumeOf(inner?.position, ...outer.map(({ faces }) => faces.position)),
      );
      const { geometry } = lease.value.meshes[0];
      const whole = volumeOf((geometry.index ? geometry.toNonIndexed() : geometry).attributes.position.array) * 3;
      lease.release();
      expect(shards.length).to.be.within(6, 16);
      expect(Math.min(...volumes)).to.be.above(0);
      expect(volumes.reduce((a, b) => a + b) / whole).to.be.closeTo(1, 0.03);
    });
  }
});

describe('<destroyable-prop>', () => {
  it('is solid until it breaks, and then is parts that fly, show their inside and land', async () => {
    const stage = await stageOf(SIDE_VIEW + GROUND + prop('inner-color="blue" debris-speed="5"'), 'background="white"');
    const { prop: crate } = byId(stage);
    const events = listen(stage, 'prop-break');
    const whole = stage.capture();
    expect([region(whole, isRed).width, region(whole, isBlue).count]).to.eql([20, 0]);
    expect(stage.raycast('0 5 0', '0 -1 0').element).to.equal(crate);
    crate.break();
    crate.break();
    expect(events.details).to.eql([{ cause: 'call', other: null, point: { x: 0, y: 0.5, z: 0 } }]);
    expect([crate.broken, crate.matches(':state(broken)'), stage.stats.debris]).to.eql([true, true, 12]);
    expect(stage.raycast('0 5 0', '0 -1 0').element.localName).to.equal('ground-plane');
    stage.step(300);
    const landed = stage.capture();
    const floor = stage.project('0 0 0').y;
    expect(region(landed, isRed).width).to.be.above(50);
    for (const color of [isRed, isBlue]) {
      expect(region(landed, color).count).to.be.above(20);
      expect(region(landed, color).y).to.be.within(floor - 12, floor);
    }
    expect(stage.stats.drawCalls).to.be.at.most(5);
  });

  it('throws its parts away from what broke it', async () => {
    const stage = await stageOf(SIDE_VIEW + GROUND + prop('debris-speed="4"'));
    byId(stage).prop.break('-3 0.5 0');
    stage.step(40);
    expect(region(stage.capture(), isRed).x).to.be.above(stage.project('0.8 0 0').x);
  });

  const causes = [
    ['touch', 'break-on=".ball"', 1],
    ['touch', 'break-on=".ball" no-collide', 1],
    ['impact', '', 6.5],
    ['impact', 'no-collide', 6.5],
    [null, 'break-on="#nobody"', 5.5],
  ];
  for (const [cause, attributes, speed] of causes) {
    it(`with [${attributes}], hit at ${speed} m/s, breaks by ${cause ?? 'nothing'}`, async () => {
      const stage = await stageOf(
        `${prop(attributes)}<rigid-body class="ball" shape="sphere" position="-2 0.5 0" velocity="${speed} 0 0"></rigid-body>`,
        'gravity="0"',
      );
      const ball = stage.querySelector('.ball');
      const events = listen(stage, 'prop-break');
      stage.step(90);
      expect(events.details.map((detail) => [detail.cause, detail.other])).to.eql(cause ? [[cause, ball]] : []);
      if (attributes.includes('no-collide')) expect(ball.velocity.x).to.equal(speed);
    });
  }

  it('breaks by damage, and passes it along a chain one step at a time', async () => {
    const link = (x, chain = 'chain') =>
      `<destroyable-prop position="${x} 0.5 0" pieces="2" ${chain}></destroyable-prop>`;
    const stage = await stageOf(prop('pieces="2"') + link(1) + link(2) + link(3.5) + link(-1, ''));
    const seen = [];
    stage.addEventListener('prop-break', ({ target, detail }) =>
      seen.push([stage.tick, target.position.x, detail.cause]),
    );
    byId(stage).prop.hurt(1);
    stage.step(5);
    expect(seen).to.eql([
      [0, 0, 'damage'],
      [1, 1, 'chain'],
      [2, 2, 'chain'],
    ]);
  });

  it('breaks the shapes inside it, and is whole again after repair', async () => {
    const stage = await stageOf(
      SIDE_VIEW +
        GROUND +
        prop(
          'pieces="6"',
          '<mesh-shape color="red"></mesh-shape><mesh-shape color="red" position="0 1 0"></mesh-shape>',
        ),
    );
    const { prop: tower } = byId(stage);
    tower.break();
    stage.step(200);
    expect(stage.stats.debris).to.equal(6);
    expect(region(stage.capture(), isRed).height).to.be.below(25);
    tower.repair();
    expect([tower.broken, stage.stats.debris, stage.raycast('0 9 0', '0 -1 0').point.y]).to.eql([false, 0, 2]);
    expect(region(stage.capture(), isRed)).to.include({ width: 20, height: 40 });
  });

  it('pushes out a body that has fallen asleep in its place, when it is repaired', async () => {
    const stage = await stageOf(`${GROUND}${prop('')}<rigid-body id="box" position="0.4 2 0"></rigid-body>`, 'hidden');
    const { prop: broken, box } = byId(stage);
    broken.break();
    stage.step(300);
    expect(box.sleeping).to.equal(true);
    broken.repair();
    stage.step(120);
    expect(box.position.x).to.be.above(0.95);
  });

  it('pushes out a sleeping body that it is put into', async () => {
    const stage = await stageOf(`${GROUND}${prop()}<rigid-body id="box" position="5.4 2 0"></rigid-body>`, 'hidden');
    stage.step(300);
    byId(stage).prop.position = [5, 0.5, 0];
    stage.step(120);
    expect(byId(stage).box.position.x).to.be.above(5.95);
  });

  it('never changes the game, whatever the number of pieces', async () => {
    const hashes = [];
    for (const pieces of [2, 30]) {
      const stage = await stageOf(
        `${GROUND}${prop(`pieces="${pieces}"`)}<rigid-body position="0.2 5 0"></rigid-body><rigid-body position="1.6 0.5 0"></rigid-body>`,
        'hidden',
      );
      for (let i = 0; i < 150; i++) stage.advance(1 / 60);
      expect(stage.stats.debris).to.be.closeTo(pieces, pieces / 5);
      hashes.push(stage.hash());
    }
    expect(hashes[0]).to.equal(hashes[1]);
  });

  it('clears its parts after debris-life, but not near a player', async () => {
    const stage = await stageOf(
      `${GROUND}${prop('debris-life="1" debris-speed="1"')}<character-body id="hero" position="3 1 0"><player-control></player-control></character-body>`,
    );
    byId(stage).prop.break();
    stage.step(200);
    expect(stage.stats.debris).to.equal(12);
    byId(stage).hero.position = '20 1 0';
    expect(stepUntil(stage, () => !stage.stats.debris)).to.be.within(20, 60);
  });

  it('keeps to debris-limit, stops drawing when the parts lie still, and leaves nothing on the GPU', async () => {
    const stage = await stageOf(GROUND + prop(), 'debris-limit="5"');
    stage.draw();
    const before = stage.stats;
    byId(stage).prop.break();
    expect(stage.stats.debris).to.equal(5);
    stage.step(590);
    stage.draw();
    await nextTask();
    for (let i = 0; i < 3; i++) stage.advance(1 / 60);
    const { frames } = stage.stats;
    stage.advance(1 / 60);
    expect(stage.stats.frames).to.equal(frames);
    stage.restart();
    stage.draw();
    expect(stage.stats).to.include({ debris: 0, geometries: before.geometries, textures: before.textures });
  });
});
