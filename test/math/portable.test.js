import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { atan2, cos, sin } from '../../src/index.js';
import { compose, relative, toWorld } from '../../src/math/pose.js';
import { Random } from '../../src/math/random.js';
import { fromEuler, toEuler } from '../../src/math/rotation.js';

const RADIANS = Math.PI / 180;
const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
const vector = (min, max) => fc.record({ x: between(min, max), y: between(min, max), z: between(min, max) });
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 300 });
const threeTurn = ({ x, y, z }) =>
  new Quaternion().setFromEuler(new Euler(x * RADIANS, y * RADIANS, z * RADIANS, 'YXZ'));
const alignment = (a, b) => Math.abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);

describe('portable math', () => {
  it("agrees with the engine's trigonometry", () => {
    check(between(-2000, 2000), between(-9, 9), between(-9, 9), (angle, y, x) => {
      expect(sin(angle)).to.be.closeTo(Math.sin(angle * RADIANS), 1e-14);
      expect(cos(angle)).to.be.closeTo(Math.cos(angle * RADIANS), 1e-14);
      expect(atan2(y, x)).to.be.closeTo(Math.atan2(y, x) / RADIANS, 1e-12);
    });
  });

  it('is exact at right angles', () => {
    expect([0, 90, 180, 270, -90].map(sin)).to.eql([0, 1, 0, -1, -1]);
    expect([0, 90, 180, 270].map(cos)).to.eql([1, 0, -1, 0]);
  });

  it("rotates as three's YXZ order does, and back, also straight up", () => {
    const angles = fc.oneof(
      vector(-360, 360),
      vector(-180, 180).map((v) => ({ ...v, x: 90 })),
    );
    check(angles, (euler) => {
      expect(alignment(fromEuler(euler), threeTurn(euler))).to.be.closeTo(1, 1e-12);
      expect(alignment(fromEuler(toEuler(fromEuler(euler))), threeTurn(euler))).to.be.closeTo(1, 1e-10);
    });
  });

  it('composes poses as matrices do, and takes them apart again', () => {
    const pose = fc
      .tuple(vector(-9, 9), vector(-180, 180), between(1, 3))
      .map(([position, angles, s]) => ({ position, rotation: fromEuler(angles), scale: { x: s, y: s, z: s } }));
    const matrix = ({ position, rotation: { x, y, z, w }, scale }) =>
      new Matrix4().compose(position, new Quaternion(x, y, z, w), scale);
    check(pose, pose, vector(-2, 2), (parent, local, point) => {
      const world = compose(parent, local);
      const expected = new Vector3().copy(point).applyMatrix4(matrix(parent).multiply(matrix(local)));
      expect(expected.distanceTo(toWorld(world, point))).to.be.below(1e-10);
      expect(new Vector3().copy(local.position).distanceTo(relative(parent, world).position)).to.be.below(1e-10);
    });
  });

  it('gives uniform random numbers', () => {
    const random = new Random(1);
    const tenths = Array(10).fill(0);
    for (let i = 0; i < 20000; i++) tenths[Math.floor(random.next() * 10)]++;
    for (const count of tenths) expect(count).to.be.within(1850, 2150);
  });
});
