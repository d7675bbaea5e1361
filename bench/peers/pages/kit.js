import { STEP } from '../scene.js';

const stage = document.querySelector('hybrid-stage');

window.contender = stage.ready.then(() => {
  const boxes = [...stage.querySelectorAll('rigid-body')];
  window.contacts = { count: 0, hardest: 0 };
  const heard = 'listening' in document.body.dataset ? ['collision-start', 'collision-end'] : [];
  for (const type of heard) {
    stage.addEventListener(type, ({ detail }) => {
      window.contacts.count++;
      window.contacts.hardest = Math.max(window.contacts.hardest, detail.speed);
    });
  }
  // Half a step ahead, so that every frame is interpolated.
  let lead = STEP / 2;
  return {
    frame() {
      stage.advance(STEP + lead);
      lead = 0;
    },
    heights: () => boxes.map((box) => box.position.y),
  };
});
