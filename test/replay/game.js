import { byId, stageOf } from '../support/page.js';

/** The page of the recordings in fixtures/, which must keep playing on it. Change nothing that they target. */
export const GAME = `
  <stage-camera position="0 12 0.01" look-at="0 0 0"></stage-camera>
  <ground-plane size="200"></ground-plane>
  <character-body id="hero" position="0 1 3" speed="4"><player-control></player-control></character-body>
  <rigid-body id="crate" position="-3 3 0"></rigid-body>
  <mesh-shape id="target" position="3 0.5 0" size="2"></mesh-shape>
  <button id="off" commandfor="crate" command="--disable">Off</button>
  <template id="ball"><rigid-body shape="sphere" size="0.4"></rigid-body></template>`;

/** Each `use` drops a ball at a random place, and each click on the target drops one there. */
export async function gameOf(attributes = '', markup = GAME) {
  const stage = await stageOf(markup, attributes);
  stage.addEventListener('step', () => {
    if (stage.input.pressed('use')) stage.spawn('ball', { position: [stage.random() * 4 - 2, 4, -2] });
  });
  stage.addEventListener('click', ({ point, target }) => {
    if (target.id === 'target') stage.spawn('ball', { position: [point.x, 4, point.z] });
  });
  return stage;
}

/** Sends a pointer's events to where a point in the world is drawn. */
export function pointAt(stage, point, ...types) {
  const { left, top } = stage.getBoundingClientRect();
  const { x, y } = stage.project(point);
  for (const type of types) stage.dispatchEvent(new PointerEvent(type, { clientX: left + x, clientY: top + y }));
}

/** Plays 400 steps with every kind of input. It returns the hash at each position, from 0. */
export function play(stage) {
  const { input } = stage;
  const moves = {
    10: () => input.set('move', [1, 0]),
    70: () => input.set('move', false),
    80: () => (input.set('jump', true), input.set('jump', false)),
    100: () => (input.set('use', true), input.set('use', false)),
    150: () => pointAt(stage, [3, 1.5, 0], 'pointerdown', 'pointerup'),
    200: () => byId(stage).off.click(),
    320: () => (input.set('use', true, 2), input.set('use', true)),
    330: () => (input.set('use', false, 2), input.set('use', false)),
  };
  return hashesOf(stage, 400, (step) => moves[step]?.());
}

export function hashesOf(stage, steps, before) {
  const hashes = [stage.hash()];
  for (let step = 0; step < steps; step++) {
    before?.(step);
    stage.step();
    hashes.push(stage.hash());
  }
  return hashes;
}

/** Records what `act` does, and returns the file with what it returned. */
export async function recorded(stage, act = play) {
  const recording = stage.record();
  await stage.settled;
  const hashes = await act(stage);
  return { file: await recording.stop(), hashes };
}
