import { STEP } from '../scene.js';

const scene = document.querySelector('a-scene');
const boxes = [...scene.querySelectorAll('[dynamic-body]')];
const until = async (test) => {
  while (!test()) await new Promise((resolve) => setTimeout(resolve));
};

// The scene's own loop must take no step, since the benchmark is its clock.
const { tick, tock } = Object.getPrototypeOf(scene);
scene.tick = scene.tock = () => {};

window.contender = until(() => scene.renderStarted && boxes.every((box) => box.body?.world)).then(() => {
  scene.renderer.setAnimationLoop(null);
  let time = 0;
  return {
    frame() {
      time += STEP * 1000;
      tick.call(scene, time, STEP * 1000);
      scene.renderer.render(scene.object3D, scene.camera);
      tock.call(scene, time, STEP * 1000, scene.camera);
    },
    heights: () => boxes.map((box) => box.object3D.position.y),
  };
});
