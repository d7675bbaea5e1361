import { boxesOf } from '../scene.js';
import { createWorld } from './world.js';

window.contender = createWorld(boxesOf(Number(document.body.dataset.boxes))).then(({ world, bodies, heights }) => ({
  frame: () => world.step(),
  heights,
  asleep: () => bodies.every((body) => body.isSleeping()),
}));
