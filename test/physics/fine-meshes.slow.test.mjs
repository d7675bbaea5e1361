// Bodies on meshes whose triangles are much smaller than they are.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { BODIES } from './flush-layouts.mjs';
import { DT, kit, modelled, primitive, Rig } from './level-rig.mjs';

const { NO_ROTATION, RIGHT, aboutAxis, vec3 } = kit;
const cube = (side) => primitive('box', vec3(side, side, side));

/** A square of `2 × cells²` triangles around the origin. */
function ground(side, cells, heightAt = () => 0) {
  const at = (i, j) => [(i / cells - 0.5) * side, heightAt(i, j), (j / cells - 0.5) * side];
  const triangles = Array.from({ length: cells * cells }, (_, n) => {
    const [i, j] = [n % cells, Math.floor(n / cells)];
    return [
      [at(i, j), at(i, j + 1), at(i + 1, j + 1)],
      [at(i, j), at(i + 1, j + 1), at(i + 1, j)],
    ];
  });
  return modelled('mesh', triangles.flat());
}

/** Steps, and returns how often Rapier asked the level about a pair in the last step. */
function questionsIn(rig, steps) {
  const step = rig.world.step.bind(rig.world);
  let count;
  rig.world.step = (events, hooks) => {
    count = 0;
    step(events, { ...hooks, filterContactPair: (...pair) => (count++, hooks.filterContactPair(...pair)) });
  };
  rig.step(steps);
  return count;
}

const FLAT = ground(12, 80);
const SIDES = {
  front: [FLAT],
  back: [FLAT, { rotation: aboutAxis(RIGHT, 180) }],
  'mirror image': [{ ...FLAT, size: vec3(-1, 1, 1) }],
};

describe('a fine mesh', () => {
  for (const [side, floor] of Object.entries(SIDES))
    it(`has no seams on its ${side}, nor where it meets a box, and stops a shot`, () => {
      for (const [name, { shape, rest, lies }] of Object.entries(BODIES)) {
        const rig = new Rig();
        rig.add('fixed', ...floor);
        rig.add('fixed', primitive('box', vec3(6, 1, 6)), { position: vec3(9, -0.5, 0) });
        const rotation = lies ? aboutAxis(RIGHT, 90) : NO_ROTATION;
        const body = rig.add('dynamic', shape, { position: vec3(2, rest, 0.37), rotation, friction: 0 });
        body.setLinvel(vec3(5, 0, 0.4), true);
        for (let i = 0; i < 65; i++) {
          rig.step();
          assert.ok(Math.abs(body.translation().y - rest) < 0.003, `${name} at ${JSON.stringify(body.translation())}`);
        }
        assert.ok(Math.abs(body.translation().x - (2 + 5 * 65 * DT)) < 0.02, `${name} was held back`);
        const shot = rig.add('dynamic', shape, { position: vec3(-2, 9, -2) });
        shot.setLinvel(vec3(0, -200, 0), true);
        rig.step(10);
        assert.ok(shot.translation().y > 0, `${name} went through`);
        rig.free();
      }
    });

  it('lets bodies come to rest on its bumps', () => {
    const rig = new Rig();
    rig.add(
      'fixed',
      ground(12, 36, (i, j) => 0.03 * Math.sin(i / 1.5) * Math.sin(j)),
    );
    const bodies = Array.from({ length: 16 }, (_, i) =>
      rig.add('dynamic', cube(0.7), { position: vec3((i % 4) * 1.3, 0.6, (i >> 2) * 1.3) }),
    );
    rig.step(200);
    assert.ok(bodies.every((body) => body.isSleeping()));
    rig.free();
  });

  it('has a solid rim', () => {
    const rig = new Rig();
    rig.add('fixed', FLAT);
    const crate = rig.add('dynamic', cube(1), { position: vec3(8, 0.2, 0) });
    crate.setGravityScale(0, true);
    crate.lockRotations(true, true);
    crate.setLinvel(vec3(-3, 0, 0), true);
    rig.step(60);
    assert.ok(crate.translation().x > 6.49 && Math.abs(crate.translation().y - 0.2) < 0.01);
    rig.free();
  });

  it('costs a crate a few colliders, and the filter nothing', () => {
    const rig = new Rig();
    rig.add('fixed', FLAT);
    rig.add('dynamic', cube(1), { position: vec3(1, 0.5, 1) });
    assert.equal(questionsIn(rig, 5), 0);
    assert.ok(rig.world.colliders.len() < 15);
    rig.free();
  });

  it('holds a body that covers 12,800 triangles with far fewer colliders, smooth or rough', () => {
    for (const mesh of [FLAT, ground(12, 80, (i, j) => -0.07 * ((i + j * j) % 3))]) {
      const rig = new Rig();
      rig.add('fixed', mesh);
      const crate = rig.add('dynamic', cube(20), { position: vec3(0, 10, 0) });
      const questions = questionsIn(rig, 15);
      assert.ok(Math.max(questions, rig.world.colliders.len()) < 600, `${questions}, ${rig.world.colliders.len()}`);
      assert.ok(Math.abs(crate.translation().y - 10) < 0.02);
      rig.free();
    }
  });
});
