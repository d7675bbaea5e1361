import { stageOf } from './measure.js';
import { drain, timeScriptOnly } from './script-only.js';

const FRAMES = 101;
const BREAKING = { props: 50, parts: 600 };
/** By then every part has been thrown, and none has come to rest. */
const STEPS_TO_FLIGHT = 20;

const row = (count, tag, attributes = '') =>
  Array.from(
    { length: count },
    (_, i) => `<${tag} position="${(i % 32) * 2} 0.5 ${Math.floor(i / 32) * 2}" ${attributes}></${tag}>`,
  ).join('');

async function yardOf(markup) {
  timeScriptOnly();
  const stage = await stageOf(`<ground-plane size="300 300"></ground-plane>${markup}`);
  Object.assign(stage, { quality: 'low' }).style.width = '160px';
  return stage;
}

function frames(stage, count) {
  for (let i = 0; i < count; i++) {
    stage.step();
    stage.draw();
  }
  return count;
}

async function standing(tag, attributes) {
  const stage = await yardOf(row(1000, tag, attributes));
  return { reset: () => drain(stage), repeats: FRAMES, run: () => frames(stage, 1) };
}

/** @param timed - Returns the untimed setup and the timed work. */
async function breaking(timed, attributes) {
  const stage = await yardOf(row(BREAKING.props, 'destroyable-prop', attributes));
  const props = [...stage.querySelectorAll('destroyable-prop')];
  const { before, run } = timed(stage, () => props.forEach((prop) => prop.break()));
  return {
    reset() {
      stage.restart();
      stage.step();
      before?.();
      drain(stage);
    },
    run,
    check() {
      if (stage.stats.debris !== BREAKING.parts) throw new Error(`There were ${stage.stats.debris} parts.`);
    },
  };
}

const after = (steps, attributes) => () =>
  breaking(
    (stage, breakAll) => ({ before: () => (breakAll(), stage.step(steps)), run: () => frames(stage, 3) }),
    attributes,
  );

export default [
  {
    title: 'A frame with 1,000 intact props / with 1,000 fixed bodies',
    limit: 1.1,
    subject: () => standing('destroyable-prop'),
    baseline: () => standing('rigid-body', 'type="fixed"'),
  },
  {
    title: 'The frame in which 50 props break / a later one, with their 600 parts moving',
    limit: 2,
    subject: () => breaking((stage, breakAll) => ({ run: () => (breakAll(), frames(stage, 1)) })),
    baseline: after(STEPS_TO_FLIGHT),
  },
  {
    title: 'A frame with 600 frozen parts / with 600 moving',
    subject: after(30, 'debris-sleep="0.1"'),
    baseline: after(STEPS_TO_FLIGHT),
  },
];
