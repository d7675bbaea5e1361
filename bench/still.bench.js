import { stageOf } from './measure.js';
import { drain, timeScriptOnly } from './script-only.js';

const MOVING = 10;
const FRAMES = 20;

const stillShape = (i) =>
  `<mesh-shape size="0.3" position="${(i % 100) / 2 - 25} 0.15 ${Math.floor(i / 100) / 2 - 25}"></mesh-shape>`;
const ball = (i) => `<rigid-body shape="sphere" bounce="1" position="${i * 2 - MOVING} ${3 + i / 4} 0"></rigid-body>`;
const many = (count, tag) => Array.from({ length: count }, (_, i) => tag(i)).join('');

async function frames(shapes, camera) {
  timeScriptOnly();
  const stage = await stageOf(`<ground-plane></ground-plane>${camera}${many(MOVING, ball)}
    ${many(shapes, stillShape)}`);
  stage.style.width = '160px';
  let drawn = 0;
  return {
    reset() {
      stage.step(2);
      drain(stage);
      drawn = -stage.stats.frames;
    },
    run() {
      for (let i = 0; i < FRAMES; i++) stage.advance(1 / 60);
      drawn += stage.stats.frames;
      return FRAMES;
    },
    check() {
      if (drawn !== FRAMES || stage.stats.awake !== MOVING) throw new Error(`${drawn} frames were drawn.`);
    },
  };
}

const FIXED = '<stage-camera position="0 20 40" look-at="0 0 0"></stage-camera>';
const FOLLOWING = '<stage-camera mode="follow" target="rigid-body" offset="0 20 40"></stage-camera>';

export default [
  {
    title: 'A frame of 10 moving bodies among 10,000 still shapes / among 1,000',
    limit: 2,
    subject: () => frames(10_000, FIXED),
    baseline: () => frames(1000, FIXED),
  },
  {
    title: 'The same with a camera that moves in every frame',
    limit: 2,
    subject: () => frames(10_000, FOLLOWING),
    baseline: () => frames(1000, FOLLOWING),
  },
];
