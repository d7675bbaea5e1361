import { expect } from '@open-wc/testing';
import { BoxGeometry } from 'three';
import { runtimeOf } from '../../src/core/runtime/runtime.js';
import { PhysicsSystem } from '../../src/physics/physics-system.js';
import { DebrisWorld } from '../../src/physics/rapier/debris-world.js';
import { addressOf, glb } from '../models/gltf-files.js';
import { FRONT, TILESET, fileOf, layerOf, mapOf } from '../overlay/art.js';
import { groundGeometry, MESH_LEVEL, range, row, slide } from '../support/levels.js';
import { byId, expectNear, listen, stageOf, stepUntil } from '../support/page.js';

const MODEL = `src="${addressOf(glb())}"`;
const CRATE = '<rigid-body id="body" size="0.6" friction="0" position="0 50 0"></rigid-body>';
const physicsOf = (stage) => runtimeOf(stage).existing(PhysicsSystem);

async function meshStage(geometry, more) {
  const stage = await stageOf(MESH_LEVEL + more, 'hidden');
  byId(stage).mesh.geometry = geometry;
  stage.step(0);
  return stage;
}

describe('seams', () => {
  it('are not between planes, a ground and a box', async () => {
    const planes = range(4).map(
      (i) => `<rigid-body type="fixed" shape="plane" size="2 1 2" position="${3 + 2 * i} -0.01 0"></rigid-body>`,
    );
    const stage = await stageOf(`<ground-plane size="4 4"></ground-plane>${planes.join('')}${CRATE}`, 'hidden');
    for (const x of [0, 0.03, 0.061]) {
      const { hop, speed } = slide(stage, byId(stage).body, [x, 0.3, 0], 5, 100);
      expect(hop).to.be.below(0.002);
      expect(speed).to.be.closeTo(5, 0.01);
    }
  });

  it('are not in a tile map, nor where its slopes begin', async () => {
    const slope = {
      x: 0,
      y: 0,
      polygon: [
        { x: 0, y: 2 },
        { x: 2, y: 1 },
        { x: 2, y: 2 },
      ],
    };
    const shapes = [slope, { x: 0, y: 0, width: 2, height: 2 }, { x: 0, y: 0, width: 2, height: 1 }];
    const tilesets = [{ ...TILESET, tiles: shapes.map((shape, id) => ({ id, objectgroup: { objects: [shape] } })) }];
    const rows = [range(12).map((x) => (x === 9 ? 1 : 0)), range(12).map((x) => 2 + (x % 2))];
    const map = `<tile-map solid src="${fileOf(mapOf([layerOf('a', rows)], { tilesets }))}"></tile-map>`;
    const stage = await stageOf(`${FRONT}${map}${CRATE}`, 'hidden');
    const { body } = byId(stage);
    for (const x of range(8).map((i) => 0.5 + i / 97)) {
      const flat = slide(stage, body, [x, -0.7, 0], 5, 90);
      expect(flat.hop).to.be.below(0.002);
      expect(flat.speed).to.be.closeTo(5, 0.01);
      stepUntil(stage, () => body.position.x > 9.4, 30);
      expect(body.velocity.x).to.be.above(3);
    }
  });

  it('are not between kinematic pieces that move together', async () => {
    const tiles = row(10, (i) => `velocity="-1 0.5 0" ${i % 3 ? '' : MODEL}`, { type: 'kinematic' });
    const stage = await stageOf(tiles + CRATE, 'hidden');
    const { body, t0 } = byId(stage);
    Object.assign(body, { position: '0.5 0.3 0', velocity: '4 0.5 0' });
    for (let i = 0; i < 100; i++) {
      stage.step();
      expect(body.position.y - t0.position.y).to.be.closeTo(0.8, 0.003);
    }
    expectNear(body.velocity, [4, 0.5, 0], 0.02);
  });

  it('do not trip debris, which lands on a mesh', async () => {
    const mesh = await meshStage(groundGeometry(24, 60), '');
    const [slab, tiles] = [
      await stageOf(row(1, undefined, { size: 12 }), 'hidden'),
      await stageOf(row(24, undefined, { size: 0.5 }), 'hidden'),
    ];
    const ends = [slab, tiles, mesh].map((stage) => {
      stage.step();
      const [physics, gravity] = [physicsOf(stage), { x: 0, y: -9.81, z: 0 }];
      const world = new DebrisWorld(physics.rapier, physics, gravity);
      const pose = { position: { x: 0.3, y: 0.05, z: 0.1 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
      const points = new BoxGeometry(0.5, 0.1, 0.5).attributes.position.array;
      const part = world.add(points, pose, { x: 9, y: 0, z: 0 }, { x: 0, y: 0, z: 0 });
      for (let i = 0; i < 120; i++) {
        world.step(1 / 60, gravity);
        part.read(pose);
        expect(pose.position.y).to.be.closeTo(0.05, 0.005);
      }
      world.free();
      return pose.position;
    });
    for (const end of ends) expectNear(end, [ends[0].x, 0.05, 0.1], 0.1);
  });

  it('do not catch the legs of a body that is made of convex parts', async () => {
    const legs = [-0.6, 0.6].map((x) => ({ translation: [x, 0.25, 0], scale: [0.3, 0.5, 1] }));
    const bench = addressOf(glb([...legs, { translation: [0, 0.6, 0], scale: [1.5, 0.2, 1] }]));
    const stage = await stageOf(
      `${row(14, (i) => (i % 3 ? '' : MODEL))}<rigid-body id="body" src="${bench}" collider="convex-parts" friction="0" position="1 0.1 0"></rigid-body>`,
      'hidden',
    );
    const { body } = byId(stage);
    const starts = listen(body, 'collision-start');
    stepUntil(stage, () => body.sleeping);
    const [{ y }, snapshot] = [body.position, stage.snapshot()];
    expect(starts).to.have.length(2);
    for (const x of range(6).map((i) => 1 + i / 71)) {
      stage.restore(snapshot);
      const { hop, speed } = slide(stage, body, [x, y, 0], 5, 120);
      expect(hop).to.be.below(0.01);
      expect(speed).to.be.closeTo(5, 0.02);
    }
    stage.replaceChildren();
    stage.step(2);
    expect(physicsOf(stage).world.raw.colliders.len()).to.equal(0);
  });

  it('leave a kerb of a centimetre real', async () => {
    const kerb = '<rigid-body type="fixed" position="4.5 -0.49 0" size="3 1 4"></rigid-body>';
    const stage = await stageOf(row(3) + kerb + CRATE, 'hidden');
    expect(slide(stage, byId(stage).body, [0.5, 0.3, 0], 1, 180).x).to.be.below(2.71);
  });

  it('let a pile fall asleep on bumpy triangles, each body with one contact', async () => {
    const shapes = ['box', 'cone', 'box', 'cylinder'];
    const bodies = range(16).map(
      (i) =>
        `<rigid-body shape="${shapes[i % 4]}" size="0.7" position="${(i % 4) * 1.3} 0.6 ${(i >> 2) * 1.3}"></rigid-body>`,
    );
    const stage = await meshStage(
      groundGeometry(20, 60, (x, z) => 0.03 * Math.sin(2 * x) * Math.sin(3 * z)),
      bodies.join(''),
    );
    const events = listen(byId(stage).level, 'collision-start', 'collision-end');
    stepUntil(stage, () => stage.tick > 10 && !stage.stats.awake, 400);
    expect(events.types.reduce((open, type) => open + (type === 'collision-start' ? 1 : -1), 0)).to.equal(16);
  });
});

describe('a fixed mesh', () => {
  const WALL = `<rigid-body id="wall" type="fixed" ${MODEL} position="1 0 0" size="0.05 6 6"></rigid-body>`;

  it('stops a body that is struck toward it from rest', async () => {
    const stage = await stageOf(
      `${WALL}<rigid-body id="body" shape="sphere" size="0.3"></rigid-body>
      <rigid-body shape="sphere" size="0.3" mass="1000" ccd position="-0.3 0 0" id="hammer"></rigid-body>`,
      'hidden gravity="0 0 0"',
    );
    const { body, hammer } = byId(stage);
    stage.step(5);
    hammer.velocity = '100 0 0';
    stage.step();
    hammer.remove();
    stage.step(5);
    expect(body.position.x).to.be.within(0.5, 1);
  });

  it('shields what is behind it from a fast body', async () => {
    const stage = await stageOf(
      `${WALL}<rigid-body id="target" position="2 0 0"></rigid-body>
      <rigid-body id="shot" shape="sphere" size="0.1" position="-1 0 0"></rigid-body>`,
      'hidden gravity="0 0 0"',
    );
    const { shot, target } = byId(stage);
    stage.step();
    shot.velocity = '900 0 0';
    stage.step(5);
    expect([shot.position.x < 1, target.position.x]).to.eql([true, 2]);
  });

  it('lets a body through that is jointed to it, and keeps one inside where it is a room or asked to be hollow', async () => {
    const stage = await stageOf(
      `${WALL}<rigid-body id="door" position="1.3 0 0"><body-joint type="hinge" to="#wall" axis="1 0 0"></body-joint></rigid-body>
      <rigid-body type="fixed" ${MODEL} collider="mesh" position="10 0 0"></rigid-body>
      <rigid-body type="fixed" ${MODEL} size="3" position="20 1 0"></rigid-body>
      <rigid-body class="kept" size="0.2" position="10 0 0"></rigid-body><rigid-body class="kept" size="0.2" position="20 0 0"></rigid-body>`,
      'hidden',
    );
    const events = listen(byId(stage).door, 'collision-start');
    stage.step(60);
    expect(events).to.have.length(0);
    expectNear(byId(stage).door.position, [1.3, 0, 0], 0.01);
    for (const { position } of stage.querySelectorAll('.kept')) expect(position.y).to.be.closeTo(-0.4, 0.01);
  });

  it('ends the contact of a body that is teleported away, and touches a kinematic body', async () => {
    const pusher = '<rigid-body id="pusher" type="kinematic" position="5 2 0" velocity="0 -2 0"></rigid-body>';
    const stage = await meshStage(groundGeometry(20, 20), CRATE + pusher);
    const { level, body } = byId(stage);
    const events = listen(level, 'collision-start', 'collision-end');
    body.position = '0 0.3 0';
    stage.step(10);
    body.position = '0 50 0';
    stage.step(100);
    expect(events.map(({ type, detail }) => `${type.slice(10)} ${detail.other.id}`)).to.eql([
      'start body',
      'end body',
      'start pusher',
      'end pusher',
    ]);
  });

  it('is built once for all its copies and all restores, and leaves nothing behind', async () => {
    const stage = await stageOf(row(20, () => MODEL) + CRATE, 'hidden');
    const { body, t0, t9 } = byId(stage);
    slide(stage, body, [0.5, 0.3, 0], 5, 10);
    const meshOf = (element) => {
      const { world, bodies } = physicsOf(stage);
      return world.geometryOf([...bodies].find((body) => body.element === element).handles.colliders[0]);
    };
    const mesh = meshOf(t0);
    stage.restore(stage.snapshot());
    expect(meshOf(t9) === mesh).to.equal(true);
    stage.replaceChildren();
    stage.step(2);
    const { raw, level } = physicsOf(stage).world;
    expect([raw.colliders.len(), level.index.solids, level.index.meshes]).to.eql([0, 0, 0]);
  });

  it('repeats exactly from any snapshot, with one contact for each body, as they pass from chunks to triangles', async () => {
    const bodies = ['box', 'sphere', 'cylinder'].map(
      (shape, i) =>
        `<rigid-body shape="${shape}" friction="0" position="0 0.5 ${2 * i}" velocity="3 0 0"></rigid-body>`,
    );
    const door =
      '<rigid-body id="door" position="0 0.3 -1.2"><body-joint type="hinge" to="#level"></body-joint></rigid-body>';
    const post = '<rigid-body type="fixed" size="0.2 0.2 9" position="3 -0.1 2"></rigid-body>';
    const stage = await meshStage(groundGeometry(20, 60), bodies.join('') + post + door);
    const events = listen(byId(stage).level, 'collision-start', 'collision-end');
    const [hashes, snapshots] = [[], []];
    while (stage.tick < 120) {
      if (stage.tick % 17 === 0) snapshots.push(stage.snapshot());
      stage.step();
      hashes[stage.tick] = stage.hash();
    }
    expect(events.types).to.eql(bodies.map(() => 'collision-start'));
    for (const { velocity } of stage.querySelectorAll('[velocity]')) expectNear(velocity, [3, 0, 0], 0.02);
    for (const snapshot of snapshots) {
      stage.restore(snapshot);
      while (stage.step() && stage.tick <= 120) expect(stage.hash(), `tick ${stage.tick}`).to.equal(hashes[stage.tick]);
    }
  });

  it('replays and seeks exactly, and loads a save', async () => {
    const ball = '<rigid-body id="body" shape="sphere" position="0.5 0.5 0" velocity="3 0 0"></rigid-body>';
    const stage = await stageOf(row(30, (i) => (i % 2 ? MODEL : '')) + ball, 'hidden');
    const recording = stage.record();
    await stage.settled;
    stage.step(400);
    const [hash, { x }] = [stage.hash(), byId(stage).body.position];
    const playback = await stage.replay(await recording.stop());
    for (const position of [400, 10, 350, 400]) await playback.seek(position);
    expect([playback.desync, stage.hash()]).to.eql([null, hash]);
    playback.stop();
    const save = await stage.save();
    stage.restart();
    await stage.load(save);
    stage.step(30);
    expectNear(byId(stage).body.position, [x + byId(stage).body.velocity.x / 2, 0.5, 0], 0.01);
  });
});
