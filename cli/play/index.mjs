// The package's `hybrid-stage/play`. index.d.mts describes it.
import { readInput, stepsOf } from './input.mjs';
import { HeadlessGame } from './game.mjs';

const DEFAULT_STEPS = 600;

/** @type {typeof import('./index.mjs').openGame} */
export const openGame = (page, options = {}) => HeadlessGame.open(page, options);

/** @type {typeof import('./index.mjs').play} */
export async function play(page, { steps, input, replay, screenshot, ...options } = {}) {
  if (input && replay) throw new Error('a recording has its own input, so give one of the two.');
  const entries = readInput(input ?? []);
  const [wanted] = readInput([{ steps: steps ?? (input ? 0 : DEFAULT_STEPS) }]);
  const rest = { steps: Math.max(0, wanted.steps - stepsOf(entries)) };
  const game = await openGame(page, options);
  try {
    await (replay ? game.replay(replay, steps) : game.input(...entries, rest));
    if (screenshot) await game.screenshot(screenshot);
    return await game.result();
  } finally {
    await game.close();
  }
}
