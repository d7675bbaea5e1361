import { expect } from '@open-wc/testing';
import { vec } from '../../src/index.js';
import { byId, expectNear, expectWarnings, stageOf } from '../support/page.js';

describe('directions and points', () => {
  const NESTED =
    '<scene-group position="10 0 0" rotation="0 90 0" scale="2"><scene-group id="ship" position="0 0 1"></scene-group></scene-group>';

  it('are in the world, through turned and scaled parents', async () => {
    const { ship } = byId(await stageOf(NESTED));
    expectNear(ship.forward, [1, 0, 0]);
    expectNear(ship.up, [0, 1, 0]);
    expectNear(ship.right, [0, 0, 1]);
    expectNear(ship.quaternion, [0, Math.SQRT1_2, 0]);
    expectNear(ship.toWorld('0 1 1'), [14, 2, 0]);
    expectNear(ship.toLocal([14, 2, 0]), [0, 1, 1]);
  });

  it('has a camera and a light face where they look', async () => {
    const stage = await stageOf(`<scene-group id="hero" position="4 0 0"></scene-group>
      <stage-camera id="view" mode="follow" target="hero" offset="-5 0 0"></stage-camera>
      <stage-light id="lamp" type="spot" position="0 3 0" look-at="0 3 9"></stage-light>`);
    const { view, lamp } = byId(stage);
    expectNear(view.forward, [1, 0, 0]);
    expectNear(view.right, [0, 0, 1]);
    expectNear(lamp.forward, [0, 0, 1]);
  });

  it('report a write and a bad point', async () => {
    const { ship } = byId(await stageOf(NESTED));
    ship.quaternion = { x: 0, y: 0, z: 0, w: 1 };
    ship.toWorld('here');
    expectWarnings('it is read-only (set "rotation"', 'toWorld(here): expected');
    expectNear(ship.quaternion, [0, Math.SQRT1_2, 0]);
  });

  it('let a force at a point do what its impulse does', async () => {
    const stage = await stageOf(
      '<rigid-body id="a"></rigid-body><rigid-body id="b" position="0 5 0"></rigid-body>',
      'gravity="0"',
    );
    const { a, b } = byId(stage);
    a.force([0, 0, 60], a.toWorld([0.5, 0, 0]));
    b.impulse([0, 0, 1], b.toWorld([0.5, 0, 0]));
    stage.step();
    expect(a.spin.y).to.be.below(-100);
    expectNear(a.spin, Object.values(b.spin), 1e-3);
  });
});

describe('vec', () => {
  it('takes objects and arrays', () => {
    const [a, b] = [{ x: 3, y: 0, z: 4 }, [1, 2, 2]];
    const results = [vec.add(a, b), vec.sub(a, b), vec.scale(b, 2), vec.cross(a, b), vec.normalize(a)];
    expect([...results, vec.lerp(a, b, 0.5), vec.normalize([0, 0, 0])].map((v) => Object.values(v).join())).to.eql([
      '4,2,6',
      '2,-2,2',
      '2,4,4',
      '-8,-2,6',
      '0.6,0,0.8',
      '2,1,3',
      '0,0,0',
    ]);
    expect([vec.dot(a, b), vec.length(a), vec.distance(a, [3, 1, 4])]).to.eql([11, 5, 1]);
  });

  it('throws for anything else', () => {
    for (const bad of [null, [1, 2], { x: 1, y: 2 }, '1 2 3']) expect(() => vec.length(bad)).to.throw('vec: expected');
  });
});
