import { stageOf } from './measure.js';

/** The boxes fall, land and tumble in this many steps, and none is asleep yet. */
const STEPS = 90;

const FLAT = '<ground-plane size="400"></ground-plane>';
const HILLS = `${FLAT}<height-field size="120 6 140" position="100 0 0" noise="3">`;
const road = (more) =>
  `<scene-path id="road" closed smooth ${more} points="40 -30; 40 30; 0 50; -40 30; -40 -30; 0 -50"></scene-path>`;

const box = (_, i) => {
  const position = [(i % 8) * 0.8 + (i % 3) * 0.1, 2 + Math.floor(i / 40), (Math.floor(i / 8) % 5) * 0.8];
  return `<rigid-body size="0.5" position="${position.join(' ')}"></rigid-body>`;
};
const car = (i) =>
  `<vehicle-body position="${20 + 5 * i} 1 -60" velocity="0 0 15" throttle="1" steering="0.1"></vehicle-body>`;
const rival =
  (x) =>
  (i) => `<vehicle-body position="${x + (i % 2 ? 38 : 42)} 1 ${-20 + 7 * (i >> 1)}" velocity="0 0 15" speed="${18 + i}">
  <actor-brain><steer-follow path="road" offset="${i % 2 ? 2 : -2}"></steer-follow></actor-brain></vehicle-body>`;

async function scene(level, vehicle) {
  const vehicles = Array.from({ length: vehicle ? 8 : 0 }, (_, i) => vehicle(i));
  const stage = await stageOf(level + Array.from({ length: 200 }, box).join('') + vehicles.join(''));
  return {
    reset() {
      stage.restart();
      stage.step();
    },
    run: () => stage.step(STEPS),
    check() {
      const { length } = [...stage.querySelectorAll('vehicle-body')].filter(({ forwardSpeed }) => forwardSpeed > 5);
      if (length !== vehicles.length) throw new Error(`Only ${length} of ${vehicles.length} vehicles were driving.`);
    },
  };
}

export default [
  ['8 vehicles', FLAT, car, 1.5],
  ['8 rivals that follow a path', FLAT + road(''), rival(0)],
  ['8 rivals on a road over terrain', `${HILLS}${road('width="10"')}</height-field>`, rival(100)],
].map(([what, level, vehicle, limit]) => ({
  title: `A step of 200 falling boxes with ${what} / without`,
  limit,
  subject: () => scene(level, vehicle),
  baseline: () => scene(level),
}));
