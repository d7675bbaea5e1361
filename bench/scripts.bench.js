import { stageOf } from './measure.js';

const SCRIPTS = 1000;
const BOXES = 200;
/** The boxes fall, land and tumble in this many steps, and none is asleep yet. */
const FALLING_STEPS = 90;
const WAITING_STEPS = 600;

const repeat = (count, markup) => Array.from({ length: count }, (_, i) => markup(i)).join('');

async function fallingBoxes() {
  const box = (i) => {
    const position = [(i % 8) * 0.8 + (i % 3) * 0.1, 2 + Math.floor(i / 40), (Math.floor(i / 8) % 5) * 0.8];
    return `<rigid-body size="0.5" position="${position.join(' ')}"></rigid-body>`;
  };
  const stage = await stageOf(`<ground-plane></ground-plane>${repeat(BOXES, box)}`);
  return {
    reset() {
      stage.restart();
      stage.step();
    },
    run: () => stage.step(FALLING_STEPS),
    check() {
      if (stage.stats.awake < BOXES) throw new Error(`Only ${stage.stats.awake} boxes were awake.`);
    },
  };
}

/** The whole step of a stage that has only these scripts, so an empty step's cost counts against them. */
async function waitingScripts(waits) {
  const script = (i) => `<flow-script><flow-start>${waits[i % waits.length]}</flow-start></flow-script>`;
  const stage = await stageOf(`
    <flow-var name="score" value="0"></flow-var>
    <scene-group id="door"><object-activator manual-feedback></object-activator></scene-group>
    ${repeat(SCRIPTS, script)}`);
  stage.step(2);
  return {
    run: () => stage.step(WAITING_STEPS),
    check() {
      const waiting = stage.querySelectorAll('flow-start:state(running)').length;
      if (waiting !== SCRIPTS) throw new Error(`Only ${waiting} scripts were waiting.`);
    },
  };
}

export default [
  {
    title: '1,000 scripts that wait for a time, an event, a variable or an object / 200 falling boxes',
    limit: 0.05,
    subject: () =>
      waitingScripts([
        '<flow-wait seconds="100000"></flow-wait>',
        '<flow-wait event="zone-enter" from="#door"></flow-wait>',
        '<flow-wait until="score >= 10"></flow-wait>',
        '<flow-activate target="#door" feedback></flow-activate>',
      ]),
    baseline: fallingBoxes,
  },
  {
    title: '1,000 scripts that test the time in every step / 200 falling boxes',
    subject: () => waitingScripts(['<flow-wait until="time > 100000"></flow-wait>']),
    baseline: fallingBoxes,
  },
];
