import { expect } from '@open-wc/testing';
import { BoxGeometry, BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute, PlaneGeometry } from 'three';
import { runtimeOf } from '../../src/core/runtime/runtime.js';
import { PhysicsSystem } from '../../src/physics/physics-system.js';
import { BOTH, bodyWith, DROP, GROUND, SPACE, topAt } from '../support/bodies.js';
import { byId, expectNear, expectWarnings, listen, nextTask, stageOf, stepUntil } from '../support/page.js';
import { isRed, region } from '../support/pixels.js';
import { wasmBytes } from '../support/wasm.js';

const ZONE = ['zone-enter', 'zone-exit'];

/** The same triangles, with each position between a colour and a texture coordinate. */
function interleaved(source) {
  const { array, count } = source.attributes.position;
  const mixed = Array.from({ length: count }, (_, i) => [9, 9, 9, ...array.subarray(i * 3, i * 3 + 3), 7, 7]).flat();
  const buffer = new InterleavedBuffer(Float32Array.from(mixed), 8);
  return new BufferGeometry()
    .setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 3))
    .setIndex(source.index);
}

describe('hard cases of physics', () => {
  it('other handlers still run when one throws or removes either side', async () => {
    const stage = await stageOf(`${DROP}<rigid-body id="twin" position="-2 2.5 3"></rigid-body>`);
    const { ground, box, twin } = byId(stage);
    const heard = [listen(box, ...BOTH), listen(twin, ...BOTH)];
    const { onerror } = window;
    let thrown = 0;
    window.onerror = () => ++thrown;
    ground.addEventListener('collision-start', ({ detail }) => {
      if (detail.other !== box) return;
      box.remove();
      throw new Error('a slip in the page');
    });
    stage.step(200);
    window.onerror = onerror;
    expectWarnings('a slip in the page');
    expect([thrown, ...heard.map(({ types }) => types)]).to.eql([1, BOTH, ['collision-start']]);
    expect(twin.position.y).to.be.closeTo(0.5, 0.01);
  });

  it('a handler may remove the stage', async () => {
    const stage = await stageOf(DROP);
    const events = listen(byId(stage).box, 'collision-start');
    byId(stage).ground.addEventListener('collision-start', () => stage.remove());
    expect(stage.step(200)).to.be.within(30, 45);
    await nextTask();
    expect(events.length).to.equal(1);
  });

  for (const [who, how] of [
    ['box', 'remove'],
    ['box', 'disable'],
    ['zone', 'disable'],
    ['zone', 'remove'],
  ]) {
    it(`a zone reports one exit after ${who}.${how}()`, async () => {
      const stage = await stageOf(
        '<trigger-zone id="zone" size="4"></trigger-zone><rigid-body id="box"></rigid-body>',
        SPACE,
      );
      const all = byId(stage);
      const events = listen(all.zone, ...ZONE);
      stage.step(2);
      all[who][how]();
      stage.step(3);
      expect(events.types).to.eql(ZONE);
    });
  }

  for (const mover of ['rigid-body', 'rigid-body type="kinematic"', 'character-body']) {
    it(`a zone senses a <${mover}> and lets it through`, async () => {
      const stage = await stageOf(
        `<trigger-zone id="zone" size="2"></trigger-zone><${mover} id="it" position="-3 0 0" velocity="3 0 0"></${mover.split(' ')[0]}>`,
        SPACE,
      );
      const { zone, it } = byId(stage);
      const events = listen(stage, ...ZONE, ...BOTH);
      stage.step(60);
      expect([zone.occupants, zone.occupied, zone.matches(':state(occupied)')]).to.eql([[it], true, true]);
      stage.step(60);
      expect([zone.occupants, zone.occupied, zone.matches(':state(occupied)')]).to.eql([[], false, false]);
      expect([events.types, events.details]).to.eql([ZONE, [{ other: it }, { other: it }]]);
      expect(it.position.x).to.be.closeTo(3, 0.01);
    });
  }

  it('a body with several colliders has one start and one end, also while it is edited', async () => {
    const stage = await stageOf(
      '<ground-plane></ground-plane><rigid-body id="cart" position="0 0.6 0"><mesh-shape position="-1 0 0"></mesh-shape><mesh-shape position="1 0 0"></mesh-shape></rigid-body>',
    );
    const { cart } = byId(stage);
    const events = listen(cart, ...BOTH);
    stage.step(60);
    cart.friction = 0.9;
    stage.step(10);
    cart.impulse('0 9 0');
    stage.step(20);
    expect(events.types).to.eql(BOTH);
  });

  it('collider and picture agree under a moved, turned and scaled parent', async () => {
    const stage =
      await stageOf(`<stage-camera projection="orthographic" view-height="9" position="0 0 10"></stage-camera>
      <scene-group position="1 -1 0" rotation="0 0 90" scale="2 3 1"><rigid-body type="fixed" color="red" position="1 0 0" rotation="0 0 90" size="1 0.5 1"></rigid-body></scene-group>`);
    const drawn = region(stage.capture(), isRed);
    const [left, top] = [stage.raycast('-9 1 0', '1 0 0').point, stage.raycast('1 9 0', '0 -1 0').point];
    expectNear({ x: left.x, y: top.y }, [-0.5, 1.5], 1e-4);
    expectNear({ x: drawn.left, y: drawn.top }, [stage.project(left).x, stage.project(top).y], 1);
  });

  const wedge = () => new BoxGeometry(2, 1, 1).translate(1, 0, 0);
  for (const [kind, geometry, scale, middle] of [
    ['interleaved', () => interleaved(wedge()), '1', 1],
    ['non-indexed', () => wedge().toNonIndexed(), '1', 1],
    ['mirrored', wedge, '-1 1 1', -1],
  ]) {
    for (const collider of ['hull', 'mesh']) {
      it(`${kind} geometry gives the right ${collider}`, async () => {
        const stage =
          await stageOf(`<rigid-body type="fixed" collider="${collider}"><mesh-shape id="look" scale="${scale}"></mesh-shape></rigid-body>
          <rigid-body id="ball" shape="sphere" position="${middle * 1.5} 2 0"></rigid-body>`);
        const { look, ball } = byId(stage);
        look.geometry = geometry();
        stage.step(120);
        expect(ball.position.y).to.be.closeTo(1, 0.02);
        expect(topAt(stage, middle * 0.3)).to.be.closeTo(0.5, 1e-4);
        expect([topAt(stage, middle * -0.3), topAt(stage, middle * 2.2)]).to.eql([null, null]);
      });
    }
  }

  it('flat geometry gives a box and a problem', async () => {
    const stage = await stageOf(
      `${GROUND}<rigid-body id="sheet" position="0 1 0"><mesh-shape id="look"></mesh-shape></rigid-body>`,
    );
    const { sheet, look } = byId(stage);
    look.geometry = new PlaneGeometry(2, 2).rotateX(-Math.PI / 2);
    stage.step(120);
    expectWarnings('colliding as a thin box');
    expect(sheet.position.y).to.be.within(0, 0.02);
  });

  it('a sleeping body wakes when gravity changes, or its support goes', async () => {
    const { stage, body, shelf } = await bodyWith(
      'position="0 3 0"',
      '',
      `${GROUND}<rigid-body id="shelf" type="fixed" position="0 2 0"></rigid-body>`,
    );
    stepUntil(stage, () => body.sleeping);
    shelf.remove();
    stepUntil(stage, () => body.sleeping && body.position.y < 0.6);
    stage.gravity = '0 5 0';
    stage.step(60);
    expect(body.position.y).to.be.above(2);
  });

  for (const velocity of [
    [0, 2, 0],
    [0, -2, 0],
    [3, 0, 0],
  ]) {
    it(`a character neither sinks nor bounces on a platform that moves at ${velocity}`, async () => {
      const stage = await stageOf(`<rigid-body id="deck" type="kinematic" size="3 1 3"></rigid-body>
        <character-body id="hero" position="0 1.4 0"></character-body>`);
      const { deck, hero } = byId(stage);
      stage.step(10);
      deck.velocity = velocity;
      for (let i = 0; i < 60; i++) {
        stage.step();
        expectNear(hero.position, [deck.position.x, deck.position.y + 1.4, 0], 0.005);
        expect(hero.grounded).to.equal(true);
      }
      expectNear(deck.position, velocity, 0.001);
    });
  }

  it('10,000 steps of adding, disabling and removing cause no panic, and take no more wasm memory', async () => {
    const stage = await stageOf(`${GROUND}<trigger-zone size="4"></trigger-zone>`);
    let [open, memory, world] = [0, 0, 0];
    // In a page that has had larger worlds, the memory has room for a leak.
    const worldBytes = () => runtimeOf(stage).existing(PhysicsSystem).world.save().bytes.length;
    const bodies = [];
    const count = (element, type, by) => element.addEventListener(type, () => (open += by));
    count(stage, 'zone-enter', 1);
    count(stage, 'zone-exit', -1);
    for (let i = 0; i < 10_000; i++) {
      const body = Object.assign(document.createElement('rigid-body'), {
        position: [stage.random() * 3, 0.5 + stage.random(), 0],
      });
      count(body, 'collision-start', 1);
      count(body, 'collision-end', -1);
      bodies.push(stage.appendChild(body));
      bodies[Math.floor(stage.random() * bodies.length)].disabled = i % 2 === 0;
      if (bodies.length > 5) bodies.shift().remove();
      if (!i) await stage.settled;
      // The size goes up and down with the contacts of the moment.
      if (i <= 3000 && i % 100 === 0) world = Math.max(world, worldBytes());
      if (i === 3000) memory = wasmBytes(stage);
      stage.step();
    }
    // Measuring takes a snapshot, whose buffers may not fit where the last ones were.
    expect(wasmBytes(stage)).to.be.at.most(memory + 4 * world);
    expect(worldBytes()).to.be.below(world * 1.2);
    expect(open).to.be.above(0);
    for (const body of bodies) body.remove();
    stage.step();
    expect([stage.tick, open, stage.stats.bodies]).to.eql([10_001, 0, 0]);
  });

  it('a body that gathers speed meets the level as it is now, and not as it was for the last fast one', async () => {
    const stage = await stageOf(`${GROUND}<rigid-body id="shelf" type="fixed" position="0 9 0"></rigid-body>
      <rigid-body id="perch" type="fixed" position="0 40 0"></rigid-body>
      <rigid-body id="body" size="0.2" position="0 40.6 0"></rigid-body><rigid-body size="0.2" position="5 5 0"></rigid-body>`);
    const { shelf, perch, body } = byId(stage);
    stage.step(200);
    shelf.remove();
    perch.remove();
    stage.insertAdjacentHTML('beforeend', '<rigid-body type="fixed" size="9 0.02 9" position="0 3 0"></rigid-body>');
    stage.step(300);
    expect(body.position.y).to.be.closeTo(3.11, 0.02);
  });

  it('a panic of the engine is one problem, ends every contact, and is over with a restart', async () => {
    const stage = await stageOf(DROP.replace('></rigid', '><body-joint type="slider"></body-joint></rigid'));
    const events = listen(byId(stage).box, ...BOTH);
    stage.step(90);
    const hash = stage.hash();
    runtimeOf(stage).existing(PhysicsSystem).world.raw.step = () => {
      throw new WebAssembly.RuntimeError('unreachable');
    };
    byId(stage).box.impulse('0 1 0');
    expect(stage.step(5)).to.equal(5);
    expectWarnings('the physics engine failed');
    expect(events.types).to.eql(BOTH);
    stage.restart();
    stage.step(90);
    expect(stage.hash()).to.equal(hash);
  });

  it('a small body is stopped by a thin wall at 100 m/s with ccd', async () => {
    const wall = '<rigid-body mass="1000" position="10 0 0" size="0.05 9 9"></rigid-body>';
    const { stage, body } = await bodyWith('shape="sphere" size="0.1" velocity="100 0 0" ccd', SPACE, wall);
    stage.step(20);
    expect(body.position.x).to.be.within(9, 10.1);
  });

  it('a body that falls off the world is out of bounds once, costs nothing more, and comes back when it is placed', async () => {
    const { stage, body } = await bodyWith('', 'fall-limit="10"', '');
    const events = listen(stage, 'out-of-bounds');
    stage.step(300);
    expect([events.targets, body.outOfBounds]).to.eql([[body], true]);
    expect(body.position.y).to.be.within(-10.5, -10);
    expect(stage.stats).to.include({ bodies: 0, awake: 0 });
    body.position = '0 0 0';
    stage.step(30);
    expect(body.position.y).to.be.within(-1.4, -1.1);
  });
});
