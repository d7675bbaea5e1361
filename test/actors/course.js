import { byId, stageOf } from '../support/page.js';

export const GROUND = '<ground-plane id="ground"></ground-plane>';

/** A stage with a character of the usual size, `hero`, whose feet are 0.9 m below its position. */
export async function course(markup, hero = 'position="0 0.9 0"', attributes = '') {
  const stage = await stageOf(`${markup}<character-body id="hero" ${hero}></character-body>`, attributes);
  return { stage, ...byId(stage) };
}

export const block = (position, size, more = '') =>
  `<rigid-body type="fixed" position="${position}" size="${size}" ${more}></rigid-body>`;

/** A ramp 4 m high that rises toward −Z from z = −1. */
export function ramp(degrees, more = '') {
  const run = 4 / Math.tan((degrees * Math.PI) / 180);
  return block(`0 2 ${-1 - run / 2}`, `6 4 ${run}`, `shape="ramp" ${more}`);
}

/** The value of `read` after each of `steps` steps. */
export function trace(stage, steps, read) {
  return Array.from({ length: steps }, () => {
    stage.step();
    return read();
  });
}

export const spread = (values) => Math.max(...values) - Math.min(...values);
