import { byId, stageOf } from '../support/page.js';

export const NAV = '<nav-mesh></nav-mesh>';
export const YARD = '<ground-plane size="20 20"></ground-plane>';

export const block = (position, size, more = '') =>
  `<rigid-body type="fixed" position="${position}" size="${size}" ${more}></rigid-body>`;

/** A wall across the yard at x = 0, with a gap of `width` at z = 5. */
export function wallWithGap(width) {
  const [near, far] = [15 - width / 2, 5 - width / 2];
  return block(`0 1 ${near / 2 - 10}`, `0.5 2 ${near}`) + block(`0 1 ${10 - far / 2}`, `0.5 2 ${far}`);
}

export const actor = (position, rules, more = '', brain = '') =>
  `<character-body position="${position}" ${more}><actor-brain ${brain}>${rules}</actor-brain></character-body>`;

export const goTo = (point, more = '') => `<steer-to point="${point}" ${more}></steer-to>`;

export async function level(markup, attributes) {
  const stage = await stageOf(markup, attributes);
  return { stage, ...byId(stage) };
}

export const gap = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

export const lengthOf = (path) => path.slice(1).reduce((sum, point, i) => sum + gap(point, path[i]), 0);
