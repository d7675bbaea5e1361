import { expect } from '@open-wc/testing';
import { addressOf, glb } from '../models/gltf-files.js';
import { byId, expectNear, expectWarnings, stageOf } from '../support/page.js';
import { isBlue, isGreen, region } from '../support/pixels.js';
import { GROUND, headingOf, tiltOf } from './fleet.js';

const wheel = (name, x, z, color = [0, 0, 0, 1]) => ({ name, translation: [x, 0.4, z], scale: [0.2, 0.8, 0.8], color });
/** Its wheels are square, so that a picture shows them turn. */
const CART = addressOf(
  glb([
    { name: 'body', translation: [0, 1, 0], scale: [1.4, 1, 4] },
    wheel('Wheel_FL', 1, 1.4, [0, 1, 0, 1]),
    wheel('Wheel_FR', -1, 1.4),
    wheel('tyre.rear.l', 1, -1.4, [0, 0, 1, 1]),
    wheel('tyre.rear.r', -1, -1.4),
    { name: 'SpareWheel', translation: [0, 1.9, 0], scale: [0.2, 0.8, 0.8] },
  ]),
);

async function cartWith(attributes, inside = '', level = GROUND) {
  const stage = await stageOf(`${level}<vehicle-body id="car" ${attributes}>${inside}</vehicle-body>`);
  stage.step(90);
  return { stage, ...byId(stage) };
}

describe('wheels', () => {
  for (const [how, attributes] of [
    ['instanced', ''],
    ['drawn one by one', 'opacity="0.99"'],
  ])
    it(`of a model are found by name, and turn, steer and hang when ${how}`, async () => {
      const { stage, car } = await cartWith(
        `src="${CART}" ${attributes}`,
        '<stage-camera position="5 0.4 3" look-at="#car"></stage-camera>',
      );
      const seen = (test) => {
        const { top, bottom, left, right } = region(stage.capture(), test);
        return { width: right - left, height: bottom - top, top };
      };
      expect(car.position.y).to.be.closeTo(0, 0.002);
      const [front, rear] = [seen(isGreen), seen(isBlue)];
      car.steering = -1;
      stage.step(20);
      expect(Math.abs(seen(isGreen).width - front.width)).to.be.above(3);
      expect(seen(isBlue)).to.eql(rear);
      car.steering = 0;
      car.position = '0 30 0';
      stage.step(1);
      expect(seen(isBlue).top - rear.top).to.be.above(4);
      car.reset();
      car.throttle = 0.02;
      while (car.position.z < (0.4 * Math.PI) / 4) stage.step();
      expect(seen(isBlue).height / rear.height).to.be.above(1.2);
    });

  it('that name no node give one problem, and the vehicle still drives', async () => {
    const { stage, car, good } = await cartWith(
      `src="${CART}" throttle="0.3"`,
      '<vehicle-wheel node="Wheel_FX"></vehicle-wheel><vehicle-wheel id="good" node="tyre rear l"></vehicle-wheel>',
    );
    car.grip = 3;
    stage.step(60);
    expectWarnings(/vehicle-wheel.*the model has no node "Wheel_FX".*did you mean/);
    expect([car.forwardSpeed > 7, tiltOf(car) < 0.5]).to.eql([true, true]);
    expectNear(good.position, [1, 0.4, -1.4], 0.01);
  });

  it('can be placed by tags: a motorbike stays up, and a forklift steers at the back', async () => {
    const at = (x, z, more = '') => `<vehicle-wheel position="${x} -0.5 ${z}" radius="0.3" ${more}></vehicle-wheel>`;
    for (const [size, wheels] of [
      ['0.4 0.8 2', at(0, 0.8) + at(0, -0.8)],
      ['1.2 1 2', at(0.6, 0.7, 'steers="false"') + at(-0.6, 0.7, 'steers="false"') + at(0, -0.7, 'steers')],
    ]) {
      const { stage, car } = await cartWith(`size="${size}" position="0 0.8 0" speed="10" throttle="1"`, wheels);
      car.steering = 1;
      stage.step(30);
      expect(headingOf(car)).to.be.within(-90, -15);
      stage.step(200);
      expect([tiltOf(car) < 10, car.forwardSpeed > 8], size).to.eql([true, true]);
    }
  });

  it('that are not driven roll freely, so a trailer can be towed', async () => {
    const at = (x) => `<vehicle-wheel position="${x} -0.55 -0.3" radius="0.36" drives="false"></vehicle-wheel>`;
    const { stage, car, trailer } = await cartWith(
      'position="0 0.91 0" throttle="0.5"',
      '',
      `${GROUND}<vehicle-body id="trailer" mass="400" size="1.8 1.1 3" position="0 0.91 -4.5">${at(0.9)}${at(-0.9)}
        <body-joint type="ball" to="#car" anchor="0 -0.4 2.3"></body-joint></vehicle-body>`,
    );
    stage.step(90);
    car.steering = 0.3;
    stage.step(120);
    expect([trailer.forwardSpeed > 12, tiltOf(trailer) < 8, Math.abs(headingOf(trailer) - headingOf(car)) < 20]).to.eql(
      [true, true, true],
    );
  });

  it('draw the shapes inside them, which are no part of the bodywork', async () => {
    const at = (x, z) => `<vehicle-wheel position="${x} -0.6 ${z}">
      <mesh-shape shape="cylinder" size="1.2 0.3 1.2" rotation="0 0 90"></mesh-shape></vehicle-wheel>`;
    const { stage, car } = await cartWith('position="0 2 0"', at(1, 1.3) + at(-1, 1.3) + at(1, -1.3) + at(-1, -1.3));
    expect(car.position.y).to.be.closeTo(1.2, 0.01);
    expect(stage.raycast('1 0.3 9', '0 0 -1')).to.equal(null);
  });

  it('ride a moving platform, slide on ice, and drop when the ground goes', async () => {
    const { stage, car, floor } = await cartWith(
      'position="0 1.5 0"',
      '',
      '<rigid-body id="floor" type="kinematic" size="400 1 400"></rigid-body>',
    );
    floor.velocity = '2 0.5 1';
    stage.step(90);
    expectNear(car.velocity, [2, 0.5, 1], 0.02);
    floor.velocity = '0 0 0';
    floor.friction = 0.05;
    stage.step(20);
    expect(car.velocity.x).to.be.above(1);
    stage.step(200);
    expect(car.sleeping).to.equal(true);
    floor.remove();
    stage.step(30);
    expect(car.velocity.y).to.be.below(-4);
  });

  it('tip a seesaw, and are not thrown by loose crates', async () => {
    const crates = Array.from(
      { length: 12 },
      (_, i) => `<rigid-body size="0.3" position="${(i % 3) * 0.8 - 0.8} 0.15 ${40 + i}"></rigid-body>`,
    );
    const { stage, car, plank } = await cartWith(
      'position="0 1 0"',
      '',
      `${GROUND}${crates.join('')}<rigid-body id="plank" size="4 0.2 12" mass="600" position="20 1 0">
        <body-joint type="hinge" axis="1 0 0"></body-joint></rigid-body>`,
    );
    car.throttle = 1;
    const tilts = Array.from({ length: 260 }, () => (stage.step(), tiltOf(car)));
    expect([Math.max(...tilts) < 6, car.forwardSpeed > 23]).to.eql([true, true]);
    Object.assign(car, { throttle: 0, position: '20 2.1 3', rotation: '0 0 0', velocity: '0 0 0' });
    stage.step(200);
    expect(plank.forward.y).to.be.below(-0.12);
    expect([car.grounded, Math.abs(car.position.z - 3) < 0.5]).to.eql([true, true]);
  });
});
