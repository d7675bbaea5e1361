// The one scene that every contender builds.

export const CANVAS = { width: 160, height: 120 };
export const BOX = 0.5;
export const FLOOR = 200;
export const STEP = 1 / 60;
export const GRAVITY = 9.81;
export const BACKGROUND = 'black';
export const FLOOR_COLOR = 'gray';
export const COLORS = ['crimson', 'orange', 'gold', 'limegreen', 'teal', 'royalblue', 'orchid', 'peru'];
export const HAVOK_WASM = 'bench/peers/node_modules/@babylonjs/havok/lib/esm/HavokPhysics.wasm';

const LAYERS = 5;
const LOWEST = 3;
const JITTER = 0.48;

const sideFor = (count) => Math.ceil(Math.sqrt(count / LAYERS));

/** Five jittered layers, 3 to 7 m up. */
export function boxesOf(count) {
  const side = sideFor(count);
  let seed = 1;
  const jitter = () => ((seed = (seed * 16807) % 2147483647) / 2147483647 - 0.5) * JITTER;
  const across = (place) => Number((place - (side - 1) / 2 + jitter()).toFixed(3));
  return Array.from({ length: count }, (_, i) => {
    const cell = Math.floor(i / LAYERS);
    return {
      position: [across(cell % side), LOWEST + (i % LAYERS), across(Math.floor(cell / side))],
      color: COLORS[i % COLORS.length],
    };
  });
}

/** A camera that looks along −Z from the height of the middle layer, with every box in view. */
export function cameraOf(count) {
  return { fov: 50, position: [0, 5, sideFor(count) * 1.5 + 14] };
}
