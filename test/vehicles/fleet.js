import { expect } from '@open-wc/testing';
import { stageOf } from '../support/page.js';

export const GROUND = '<ground-plane size="2000"></ground-plane>';

/** A toy, a car of 1 kg, a car and a lorry. `k` is the length in cars, and speeds scale with its root. */
export const FLEET = [
  { name: 'toy', k: 0.1, attributes: 'size="0.18 0.11 0.4" mass="0.5" speed="8"' },
  { name: 'paper car', k: 1, attributes: 'mass="1" drive="front"' },
  { name: 'car', k: 1, attributes: '' },
  { name: 'tall lorry', k: 3, attributes: 'size="3 4 12" mass="30000" drive="rear"' },
];

export const degrees = (radians) => (radians * 180) / Math.PI;
export const headingOf = ({ forward }) => degrees(Math.atan2(forward.x, forward.z));
export const tiltOf = ({ up }) => degrees(Math.atan2(Math.hypot(up.x, up.z), up.y));
export const speedOf = ({ velocity: { x, y, z } }) => Math.hypot(x, y, z);
export const slideOf = (car) => degrees(Math.acos(Math.min(1, car.forwardSpeed / speedOf(car))));
export const radiusOf = (car) => speedOf(car) / Math.abs((car.spin.y * Math.PI) / 180);

/** Puts a fleet on one stage, each vehicle in a layer of its own so that they never meet. */
export async function fleetOn(fleet, level = GROUND, stageAttributes = '') {
  const markup = fleet.map(
    (kind, i) =>
      `<vehicle-body ${kind.attributes} layer="v${i}" collides-with="default only${i}" position="0 ${kind.k} 0">${kind.inside ?? ''}</vehicle-body>`,
  );
  const scenery =
    typeof level === 'string'
      ? level
      : GROUND + fleet.map((kind, i) => level(kind, `layer="only${i}" collides-with="v${i}"`)).join('');
  const stage = await stageOf(scenery + markup.join(''), stageAttributes);
  const cars = [...stage.querySelectorAll('vehicle-body')];
  stage.step(90);
  return {
    stage,
    cars,
    set: (values) => cars.forEach((car) => Object.assign(car, values)),
    /** Calls `check(car, is, k, i)` for each vehicle; `is(value)` is `expect` with the vehicle's name. */
    each: (check) => cars.map((car, i) => check(car, (value) => expect(value, fleet[i].name), fleet[i].k, i)),
    /** Steps, and returns the highest value of a measure for each vehicle. */
    most(steps, measure) {
      const highest = cars.map(() => -Infinity);
      for (let step = 0; step < steps; step++) {
        stage.step();
        cars.forEach((car, i) => (highest[i] = Math.max(highest[i], measure(car, i))));
      }
      return highest;
    },
  };
}
