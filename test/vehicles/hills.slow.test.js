import { expect } from '@open-wc/testing';
import { byId, stageOf } from '../support/page.js';
import { FLEET, GROUND, fleetOn, slideOf, tiltOf } from './fleet.js';

const LAND = `<height-field size="300 26 300" noise="3"><scene-path id="road" closed smooth width="10"
  points="-60 -60; -70 40; -30 90; 20 70; 10 20; 70 10; 90 -50; 20 -90"></scene-path></height-field>`;

describe('vehicles in hard conditions', () => {
  it('race over hills, and keep to the road and on their wheels', async () => {
    const rival = (speed, i) => `<vehicle-body speed="${speed}" position="-60 4 ${-60 + 6 * i}">
      <actor-brain><steer-follow path="road" offset="${i % 2 ? 1.5 : -1.5}"></steer-follow></actor-brain></vehicle-body>`;
    const stage = await stageOf(LAND + [32, 28, 25, 22, 20, 18].map(rival).join(''));
    const { road } = byId(stage);
    const cars = [...stage.querySelectorAll('vehicle-body')];
    const heights = [0, 100, 200, 300, 400].map((metres) => road.positionAt(metres).y);
    expect(Math.max(...heights) - Math.min(...heights)).to.be.above(4);
    for (const car of cars) car.recover(road);
    for (let i = 0; i < 400; i++) {
      stage.step(6);
      for (const car of cars) {
        const { x, z } = road.positionAt(road.distanceOf(car.position));
        expect(Math.hypot(x - car.position.x, z - car.position.z), `${car.speed} at ${stage.tick}`).to.be.below(5);
        expect(tiltOf(car)).to.be.below(45);
      }
    }
    for (const car of cars) expect(car.querySelector('steer-follow').progress).to.be.above(road.length);
  });

  for (const conditions of ['rate="30"', 'rate="120"', 'gravity="0 -25 0"', 'gravity="0 -3 0"'])
    it(`neither roll nor spin under wild steering with ${conditions}`, async () => {
      const { set, each, most } = await fleetOn(FLEET, GROUND, conditions);
      set({ throttle: 1 });
      most(240, tiltOf);
      for (let turn = 0; turn < 10; turn++) {
        set({ steering: turn % 4 ? Math.sign((turn % 3) - 0.5) : 0, handbrake: turn % 5 > 1 });
        const worst = most(40, (car) => Math.max(tiltOf(car) / 15, slideOf(car) / 70));
        each((car, is, k, i) => is(worst[i]).to.be.below(1));
      }
    });
});
