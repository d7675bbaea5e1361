import { stageOf } from './measure.js';
import { drain, timeScriptOnly } from './script-only.js';

const BOXES = 200;
const PARTICLES = 50_000;
/** By then the boxes are landing and tumbling, and a stream has as many deaths as births. */
const LEAD_IN_STEPS = 120;
const FRAMES = 15;

let shared = null;

function fallingBoxes() {
  timeScriptOnly();
  const boxes = Array.from({ length: BOXES }, (_, i) => {
    const position = [(i % 8) * 0.8 + (i % 3) * 0.1, 15 + Math.floor(i / 40), (Math.floor(i / 8) % 5) * 0.8];
    return `<rigid-body size="0.5" position="${position.join(' ')}"></rigid-body>`;
  });
  return stageOf(`<ground-plane></ground-plane>${boxes.join('')}
    <particle-emitter manual position="3 6 2" size="0.03" speed="1..6" turbulence="1"></particle-emitter>`);
}

async function frames(properties) {
  const stage = await (shared ??= fallingBoxes());
  const emitter = stage.querySelector('particle-emitter');
  stage.style.width = '160px';
  stage.quality = 'low';
  let particles = 0;
  return {
    reset() {
      stage.restart();
      if (properties) Object.assign(emitter, properties).play();
      stage.step(LEAD_IN_STEPS);
      drain(stage);
      ({ particles } = stage.stats);
    },
    repeats: FRAMES,
    run() {
      stage.advance(1 / 60);
      return 1;
    },
    check() {
      const { awake } = stage.stats;
      if (awake < BOXES) throw new Error(`Only ${awake} boxes were awake.`);
      if (properties ? particles < PARTICLES : particles) throw new Error(`There were ${particles} particles.`);
    },
  };
}

export default [
  {
    title: 'A frame of 200 falling boxes with a burst of 50,000 particles in the air / without',
    limit: 1.1,
    subject: () => frames({ burst: PARTICLES, life: 5 }),
    baseline: () => frames(null),
  },
  {
    title: 'A frame of 200 falling boxes with a stream that keeps 50,000 particles in the air / without',
    limit: 1.1,
    subject: () => frames({ rate: PARTICLES / 2, life: 2 }),
    baseline: () => frames(null),
  },
];
