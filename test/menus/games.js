import { byId, nextTask, stageOf } from '../support/page.js';

export const PAD = { a: 0, b: 1, x: 2, y: 3, start: 9, up: 12, down: 13, left: 14, right: 15 };

/** Each press of `use` scores 10, and the best score is kept. */
export const scoring = (persist = 'persist') => `
  <flow-var name="score" value="0"></flow-var>
  <flow-var id="best" name="best" value="0" ${persist}></flow-var>
  <flow-activator event="action-press" test="event.action == 'use'">
    <flow-set name="score" value="score + 10"></flow-set>
    <flow-set name="best" value="max(best, score)"></flow-set>
  </flow-activator>`;

export async function gameOf(markup, attributes = 'id="game"') {
  const stage = await stageOf(markup, attributes);
  stage.draw();
  return { stage, ...byId(stage) };
}

/** Removes a stage, and opens its page again. */
export async function revisit(stage, markup, attributes) {
  stage.remove();
  await nextTask();
  return gameOf(markup, attributes);
}

export function score(stage, times, step = () => stage.step()) {
  for (let i = 0; i < 2 * times; i++) {
    stage.input.set('use', i % 2 === 0);
    step();
  }
}

/** Pushes a gamepad's buttons in turn, each for one frame. */
export async function pushButtons(stage, pad, ...names) {
  for (const name of names) {
    for (const value of [1, 0]) {
      pad.push(PAD[name], value);
      stage.advance(1 / 60);
      await nextTask();
    }
  }
}

export const stored = () => Object.fromEntries(Object.entries(localStorage));
