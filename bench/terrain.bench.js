import { stageOf } from './measure.js';
import { drain, timeScriptOnly } from './script-only.js';

const STEPS = 120;
const SNAPSHOTS = 200;
const FRAMES = 60;

/** Two characters, a ball and a crate that go back and forth for ever, on hills of the same shape at any size. */
async function gameOn(cells, side, more = '') {
  const stage = await stageOf(`
    <height-field size="${side} 4 ${side}" resolution="${cells}" noise hill-size="50">
      <terrain-layer slope="10" color="gray"></terrain-layer>
    </height-field>
    <character-body class="walker" position="2 5 0"></character-body>
    <character-body class="walker" position="-2 5 0"></character-body>
    <rigid-body class="roller" shape="sphere" position="0 5 2"></rigid-body>
    <rigid-body class="roller" size="0.6" friction="0.1" position="0 5 -2"></rigid-body>${more}`);
  const [walkers, rollers] = ['.walker', '.roller'].map((name) => [...stage.querySelectorAll(name)]);
  stage.addEventListener('step', () => {
    const speed = stage.tick % 120 < 60 ? 2 : -2;
    for (const walker of walkers) walker.move([0, 0, speed / 2]);
    for (const roller of rollers) {
      const { x, z } = roller.position;
      roller.velocity = [speed - x, roller.velocity.y, Math.sign(z) * 2 - z];
    }
  });
  stage.step(STEPS);
  const field = stage.querySelector('height-field');
  const check = () => {
    for (const { position } of [...walkers, ...rollers]) {
      const above = position.y - field.heightAt(position.x, position.z);
      if (above < 0 || above > 1.5) throw new Error(`A body is ${above} m above the land.`);
    }
  };
  return { stage, check };
}

async function steps(cells, side) {
  const { stage, check } = await gameOn(cells, side);
  return { run: () => stage.step(STEPS), check };
}

async function snapshots(cells, side) {
  const { stage, check } = await gameOn(cells, side);
  return {
    reset: () => stage.step(7),
    run() {
      for (let i = 0; i < SNAPSHOTS; i++) stage.snapshot();
      return SNAPSHOTS;
    },
    check,
  };
}

/** The camera circles at 20 m/s, so the chunks keep changing. */
async function frames(cells, side) {
  timeScriptOnly();
  const { stage, check } = await gameOn(cells, side, '<stage-camera look-at="0 2 0"></stage-camera>');
  const camera = stage.querySelector('stage-camera');
  stage.style.width = '160px';
  let drawn = 0;
  return {
    reset() {
      drain(stage);
      drawn = -stage.stats.frames;
    },
    run() {
      for (let i = 0; i < FRAMES; i++) {
        const angle = (stage.time * 20) / 25;
        camera.position = [25 * Math.sin(angle), 8, 25 * Math.cos(angle)];
        stage.advance(1 / 60);
      }
      drawn += stage.stats.frames;
      return FRAMES;
    },
    check() {
      check();
      if (drawn !== FRAMES) throw new Error(`${drawn} frames were drawn.`);
    },
  };
}

const WORK = { 'A step': steps, 'A snapshot': snapshots, "A frame's script": frames };

export default Object.entries(WORK).flatMap(([name, work]) => [
  {
    title: `${name} on terrain of 1024² cells / of 64², with cells of 1 m`,
    limit: 1.5,
    subject: () => work(1024, 1024),
    baseline: () => work(64, 64),
  },
  {
    title: `${name} on terrain of 1024² cells / of 64², each 256 m across`,
    limit: 1.5,
    subject: () => work(1024, 256),
    baseline: () => work(64, 256),
  },
]);
