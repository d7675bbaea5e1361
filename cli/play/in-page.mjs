// These functions run in the page, so each stands alone.

/** Takes over the clock of the page's first stage, before its first step. */
export function holdStage() {
  const hold = (/** @type {any} */ event) => {
    window.stage = Object.assign(event.composedPath()[0], { manual: true });
  };
  window.addEventListener('stage-start', hold, { capture: true, once: true });
}

/** @param {any} stage */
export async function whenSettled(stage) {
  await window.customElements.whenDefined('hybrid-stage');
  await stage.ready;
  await stage.settled;
}

/**
 * @param {Record<string, unknown>} actions
 * @param {number} player
 */
export function setActions(actions, player) {
  for (const [name, value] of Object.entries(actions)) window.stage.input.set(name, value, player);
}

/**
 * @param {string[]} names
 * @returns {string[]} A problem for each name that is not one of the game's actions.
 */
export function unknownActions(names) {
  const { stage } = window;
  const known = new Set([
    ...stage.input.bindings.actions.map((/** @type {{ name: string }} */ { name }) => name),
    ...[...stage.querySelectorAll('touch-button, touch-stick')].map(({ action }) => action),
  ]);
  return names
    .filter((name) => !known.has(name))
    .map(
      (name) =>
        `the input holds "${name}", but no <input-action> has that name; the actions are ${[...known].join(', ')}.`,
    );
}

/**
 * Steps for a tenth of a second at most, and stops at a pause.
 * @param {number} count
 * @returns {Promise<{ taken: number, paused: boolean }>}
 */
export async function takeSteps(count) {
  const { stage, performance } = window;
  let taken = 0;
  for (const end = performance.now() + 100; taken < count && !stage.paused && performance.now() < end;) {
    if (stage.step(1)) taken++;
    else await stage.settled;
  }
  return { taken, paused: stage.paused };
}

/**
 * @param {string} base64
 * @returns {Promise<number>} The recording's length.
 */
export async function startReplay(base64) {
  const bytes = Uint8Array.from(window.atob(base64), (/** @type {string} */ byte) => byte.charCodeAt(0));
  window.playback = await window.stage.replay(bytes);
  return window.playback.length;
}

/** @returns {boolean} Whether the replay has played its last step. A page can stop one before that. */
export function isReplayed() {
  return window.playback.position === window.playback.length;
}

/** @returns {import('./index.mjs').Result} */
export function stateOfStage() {
  const { stage, playback } = window;
  const problems = stage.problems.map((/** @type {Error} */ { message }) => message);
  if (playback?.forgery) problems.push(playback.forgery);
  const named = (/** @type {string} */ _key, /** @type {any} */ value) =>
    value instanceof window.Element ? `<${value.localName}${value.id && ` id="${value.id}"`}>` : value;
  const vars = JSON.parse(JSON.stringify({ ...stage.vars }, named));
  return { tick: stage.tick, hash: stage.hash(), vars, problems, paused: stage.paused };
}

/** Draws as a player would see it now, with the camera caught up. */
export async function draw() {
  await window.stage.settled;
  window.stage.draw();
  // The first frame may ask for the code of an effect.
  await window.stage.settled;
  window.stage.draw();
}
