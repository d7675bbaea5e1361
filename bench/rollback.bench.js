import { stageOf } from './measure.js';

const BODIES = 50;
const DEPTH = 8;
/** Steps in which the bodies land, before anything is timed. */
const LANDING = 120;

const wall = (position, size) => `<rigid-body type="fixed" position="${position}" size="${size}"></rigid-body>`;
const body = (_, i) =>
  `<rigid-body shape="${i % 2 ? 'box' : 'sphere'}" size="0.7" position="${(i % 5) - 2} ${2 + Math.floor(i / 25)} ${(Math.floor(i / 5) % 5) - 2}"></rigid-body>`;

/** A paddle stirs the bodies in a pen, so that they never sleep. */
const PEN = `
  <ground-plane></ground-plane>
  ${wall('-4 2 0', '1 4 9')}${wall('4 2 0', '1 4 9')}${wall('0 2 -4', '9 4 1')}${wall('0 2 4', '9 4 1')}
  <rigid-body type="kinematic" position="0 0.4 0" size="5 0.8 0.3" spin="0 60 0"></rigid-body>
  ${Array.from({ length: BODIES }, body).join('')}`;

function checkAwake({ stats }) {
  if (stats.awake < 0.9 * BODIES) throw new Error(`Only ${stats.awake} bodies were awake.`);
}

async function plainSteps() {
  const stage = await stageOf(PEN);
  stage.step(LANDING);
  return { reset: () => stage.step(DEPTH), run: () => stage.step(DEPTH), check: () => checkAwake(stage) };
}

/** Two peers. The packets of the far one come `DEPTH` steps late, and `deliver` delivers the oldest. */
async function match() {
  const markup = `${PEN}<net-session input-delay="0"></net-session>`;
  const [near, far] = [await stageOf(markup), await stageOf(markup)];
  const [session, other] = [near.lastElementChild, far.lastElementChild];
  const late = [];
  const deliver = () => session.transport.onmessage(late.shift());
  session.transport = { send: (bytes) => other.transport.onmessage?.(bytes) };
  other.transport = { send: (bytes) => late.push(bytes) };
  await Promise.all([near.settled, far.settled]);
  while (Math.min(near.tick, far.tick) < LANDING) {
    (near.tick < far.tick || !near.tick ? near : far).step();
    if (!far.tick) far.step();
    while (late.length) deliver();
  }
  while (near.tick < far.tick) near.step();
  while (far.tick < near.tick) far.step();
  while (late.length) deliver();
  for (let i = 1; i < DEPTH; i++) for (const stage of [far, near]) stage.step();
  return { near, far, session, deliver };
}

/** The full cost of a misprediction: reading the packet, restoring, taking a snapshot and resimulating. */
async function rollbacks() {
  const { near, far, session, deliver } = await match();
  let before;
  const play = () => {
    far.input.set('use', far.tick % 2 === 0);
    for (const stage of [far, near]) stage.step();
    deliver();
  };
  return {
    reset() {
      for (let i = 1; i < 2 * DEPTH; i++) {
        play();
        near.step(0);
      }
      play();
      before = session.stats.resimulated;
    },
    run() {
      near.step(0);
      return 1;
    },
    check() {
      const depth = session.stats.resimulated - before;
      if (depth !== DEPTH) throw new Error(`The rollback was of ${depth} steps.`);
      checkAwake(near);
    },
  };
}

/** A correctly predicted step: a packet each way, and a snapshot. */
async function predictedSteps() {
  const { near, far, deliver } = await match();
  const play = () => {
    far.step();
    deliver();
  };
  return {
    reset() {
      for (let i = 1; i < 2 * DEPTH; i++) {
        play();
        near.step();
      }
      play();
    },
    run: () => near.step(),
    check: () => checkAwake(near),
  };
}

export default [
  {
    title: 'A rollback of 8 steps, with 50 bodies / a plain step',
    limit: 12,
    subject: rollbacks,
    baseline: plainSteps,
  },
  { title: 'A step in a session, with 50 bodies / a plain step', subject: predictedSteps, baseline: plainSteps },
];
