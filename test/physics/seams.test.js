import { expect } from '@open-wc/testing';
import { runtimeOf } from '../../src/core/runtime/runtime.js';
import { PhysicsSystem } from '../../src/physics/physics-system.js';
import { addressOf, glb } from '../models/gltf-files.js';
import { groundGeometry, MESH_LEVEL, range, row, slide } from '../support/levels.js';
import { byId, expectNear, listen, stageOf, stepUntil } from '../support/page.js';

const MODEL = `src="${addressOf(glb())}"`;
const BALL = '<rigid-body id="body" shape="sphere" position="0 50 0"></rigid-body>';
const CRATE = '<rigid-body id="body" size="0.6" friction="0" position="0 50 0"></rigid-body>';
const worldOf = (stage) => runtimeOf(stage).existing(PhysicsSystem).world;

async function meshStage(geometry, more) {
  const stage = await stageOf(MESH_LEVEL + more, 'hidden');
  byId(stage).mesh.geometry = geometry;
  stage.step(0);
  return stage;
}

describe('a floor of flush pieces', () => {
  const FLOORS = {
    boxes: (body) => stageOf(row(12) + body, 'hidden'),
    'boxes, models and planes': (body) =>
      stageOf(
        `${row(8, (i) => (i % 2 ? MODEL : ''))}${body}
        <rigid-body type="fixed" position="10 -0.5 0" rotation="0 90 180" scale="2 1 2" size="2 1 2"></rigid-body>`,
        'hidden',
      ),
    'triangles that are wound both ways': (body) =>
      meshStage(
        groundGeometry(24, 40, undefined, (i) => i % 3),
        body,
      ),
  };
  for (const [name, build] of Object.entries(FLOORS)) {
    it(`of ${name} carries a ball and a crate as one box does`, async () => {
      for (const [body, height, speed] of [
        [BALL, 0.5, 8],
        [CRATE, 0.3, 5],
      ]) {
        const [slab, floor] = [await stageOf(row(1, undefined, { size: 12 }) + body, 'hidden'), await build(body)];
        for (const x of [0.5, 0.53, 0.61, 0.777]) {
          const [expected, run] = [slab, floor].map((stage) =>
            slide(stage, byId(stage).body, [x, height, 0.1], speed, 80),
          );
          expect(run.hop).to.be.below(0.002);
          expectNear({ x: run.x, y: run.speed, z: run.z }, [expected.x, expected.speed, expected.z], 0.02);
        }
      }
    });
  }

  it('keeps the events, the friction and the ray hits of each tile', async () => {
    const tiles = row(8, (i) => `friction="${i < 4 ? 0 : 1}" ${i % 2 ? MODEL : ''}`);
    const stage = await stageOf(
      `${tiles}<rigid-body id="body" size="0.6 0.2 0.6" position="0 50 0"></rigid-body>`,
      'hidden',
    );
    const { body, t2, t3 } = byId(stage);
    const [starts, ends] = [listen(body, 'collision-start'), listen(body, 'collision-end')];
    expect(slide(stage, body, [0.5, 0.1, 0], 4, 45).speed).to.be.closeTo(4, 0.001);
    stepUntil(stage, () => body.sleeping);
    expect(body.position.x).to.be.within(4.7, 5.3);
    expect(starts.details.map(({ other }) => other.id)).to.eql(['t0', 't1', 't2', 't3', 't4', 't5']);
    expect(ends.details.map(({ other }) => other.id)).to.eql(['t0', 't1', 't2', 't3']);
    expect([2.99, 3.01].map((x) => stage.raycast([x, 1, 1], '0 -1 0').element)).to.eql([t2, t3]);
  });

  it('has a hole with solid walls where a tile is removed, moved or broken', async () => {
    for (const [tile, take] of [
      ['', (tile) => tile.remove()],
      [MODEL, (tile) => (tile.position = '0 -20 0')],
      ['', (tile) => tile.break()],
    ]) {
      const small = '<rigid-body id="body" size="0.3" friction="0" position="1.5 0.15 0"></rigid-body>';
      const stage = await stageOf(row(3, () => tile, { tag: 'destroyable-prop' }) + small, 'hidden');
      const { body, t1 } = byId(stage);
      stepUntil(stage, () => body.sleeping);
      take(t1);
      stepUntil(stage, () => body.position.y < -0.2, 30);
      body.velocity = '30 0 0';
      stage.step(5);
      expect(body.position.x).to.be.within(1.5, 1.86);
    }
  });

  it('lets nothing stay inside it, and nothing fast through it', async () => {
    for (const tile of ['', MODEL]) {
      const stage = await stageOf(row(8, () => tile, { size: 0.5 }) + CRATE, 'hidden');
      const { body } = byId(stage);
      for (const [position, velocity] of [
        ['2 -0.4 0', 0],
        ['1.7 -0.2 0', 0],
        ['2 -0.05 0', 0],
        ['2 9 0', '0 -300 0'],
      ]) {
        Object.assign(body, { position, velocity, rotation: 0, spin: 0 });
        stage.step(60);
        expect(body.position.y, `${position} ${tile}`).to.be.closeTo(0.3, 0.01);
      }
    }
  });
});

describe('a fixed mesh', () => {
  const hills = (x, z) => 0.3 * Math.sin(x) * Math.sin(z / 2);
  const CROWD = `<character-body id="hero" position="3 2 3" velocity="1 0 0"></character-body>
    <rigid-body shape="sphere" position="0 1 0" velocity="3 0 1"></rigid-body>
    <rigid-body size="0.6" position="-2 1 0" velocity="2 0 0"></rigid-body>`;

  it('adds nothing to a snapshot but the triangles near bodies, and is whole for rays and characters', async () => {
    const bytes = [];
    for (const cells of [20, 200]) {
      const stage = await meshStage(groundGeometry(cells, cells, hills), CROWD);
      stage.step(90);
      bytes.push(worldOf(stage).save().bytes.length);
      const far = cells / 2 - 1;
      expectNear(stage.raycast([far, 5, -far], '0 -1 0').point, [far, hills(far, -far), -far], 1e-4);
      expect(byId(stage).hero.grounded).to.equal(true);
    }
    expect(bytes[1])
      .to.be.closeTo(bytes[0], bytes[0] / 5)
      .and.below(30_000);
  });

  it('runs the same after a restore from any step, also across its removal', async () => {
    const stage = await meshStage(groundGeometry(20, 50, hills), CROWD);
    const { level } = byId(stage);
    const play = () => {
      if (stage.tick === 50) level.position = '0.1 -0.05 0';
      if (stage.tick % 10 === 0) level.disabled = stage.tick === 70;
      stage.step();
      return stage.hash();
    };
    const [snapshots, hashes] = [[], []];
    for (const i of range(100)) [snapshots[i], hashes[i]] = [stage.snapshot(), play()];
    for (const from of [83, 0, 74, 31, 55]) {
      stage.restore(snapshots[from]);
      expect(range(100 - from).map(play)).to.eql(hashes.slice(from));
    }
  });
});
