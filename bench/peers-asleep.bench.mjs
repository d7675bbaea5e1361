import { prepareContenders } from './peers/contenders.mjs';
import { enter } from './peers/entrant.mjs';

const BOXES = 1000;
const ROUNDS = 31;
const STEPS = 500;
const MAX_SETTLING_STEPS = 3000;

/** Runs in either contender's page. Returns the milliseconds per step. */
async function timeSteps(steps) {
  const stage = document.querySelector('hybrid-stage');
  const { frame } = await window.contender;
  const start = performance.now();
  if (stage) stage.step(steps);
  else for (let i = 0; i < steps; i++) frame();
  return (performance.now() - start) / steps;
}

export default async function* (bench) {
  await prepareContenders();
  const [kit, rapier] = [await enter(bench, 'kit', BOXES), await enter(bench, 'rapier', BOXES)];
  for (const { page } of [kit, rapier]) await page.evaluate(timeSteps, MAX_SETTLING_STEPS);
  const stats = () => kit.page.$eval('hybrid-stage', (stage) => (stage.advance(1 / 60), stage.stats));
  if ((await stats()).awake) kit.fail('did not fall asleep');
  if (!(await rapier.page.evaluate(async () => (await window.contender).asleep()))) rapier.fail('did not fall asleep');
  const { frames } = await stats();
  const [subject, baseline] = [[], []];
  for (let round = 0; round < (bench.rounds ?? ROUNDS); round++) {
    subject.push(await kit.page.evaluate(timeSteps, STEPS));
    baseline.push(await rapier.page.evaluate(timeSteps, STEPS));
    if ((await stats()).frames !== frames) kit.fail('drew a frame while all slept');
  }
  for (const entrant of [kit, rapier]) await entrant.close();
  yield { title: 'A step of 1,000 sleeping boxes / bare Rapier', limit: 1.5, subject, baseline };
}
