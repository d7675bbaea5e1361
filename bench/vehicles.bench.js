import { stageOf } from './measure.js';

const STEPS = 120;

const box = (_, i) =>
  `<rigid-body position="${(i % 5) * 1.3 + (i % 3) / 10} ${1 + Math.floor(i / 25) * 1.3} ${(Math.floor(i / 5) % 5) * 1.3}"></rigid-body>`;
const rival = (_, i) => `<vehicle-body position="${i % 2 ? 38 : 42} 1 ${-20 + 7 * (i >> 1)}" speed="${18 + i}">
  <actor-brain><steer-follow path="road" offset="${i % 2 ? 2 : -2}"></steer-follow></actor-brain></vehicle-body>`;

/** 200 boxes that fall into a pile, and rivals that race around it. */
async function race(vehicles) {
  const stage = await stageOf(`<ground-plane></ground-plane>
    <scene-path id="road" closed smooth points="40 0 -30; 40 0 30; 0 0 50; -40 0 30; -40 0 -30; 0 0 -50"></scene-path>
    ${Array.from({ length: 200 }, box).join('')}${Array.from({ length: vehicles }, rival).join('')}`);
  return {
    reset() {
      stage.restart();
      stage.step(2);
    },
    run: () => stage.step(STEPS),
    check() {
      const moving = [...stage.querySelectorAll('vehicle-body')].filter((car) => car.grounded && car.forwardSpeed > 5);
      if (moving.length !== vehicles) throw new Error(`Only ${moving.length} of ${vehicles} vehicles were driving.`);
    },
  };
}

export default [
  {
    title: 'A step of 200 falling boxes with 8 rivals on a path / without them',
    limit: 1.5,
    subject: () => race(8),
    baseline: () => race(0),
  },
];
