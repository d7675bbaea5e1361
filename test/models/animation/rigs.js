import { Vector3 } from 'three';
import { addressOf, glb } from '../gltf-files.js';

export const HERO = '/demo/terminal/hero.glb';
export const FEET = '<ik-chain root="Thigh.L" tip="Foot.L" ground></ik-chain><ik-chain tip="Foot.R" ground></ik-chain>';

const TYPES = { translation: 'VEC3', scale: 'VEC3', rotation: 'VEC4' };

/**
 * The address of a file of unit cubes, each inside the one before. Its clips are by name, each a list of tracks:
 * `{node, path, times, values, interpolation}`.
 */
export function animated(clips, parts = [{ name: 'Box', material: 'paint' }]) {
  const bytes = glb(parts, (json) => {
    const accessor = (type, numbers) => {
      const data = new Uint8Array(new Float32Array(numbers.flat()).buffer);
      const { byteLength } = data;
      const uri = `data:application/octet-stream;base64,${btoa(String.fromCharCode(...data))}`;
      const bufferView = json.bufferViews.push({ buffer: json.buffers.push({ uri, byteLength }) - 1, byteLength }) - 1;
      return json.accessors.push({ bufferView, componentType: 5126, count: numbers.length, type }) - 1;
    };
    json.scenes[0].nodes = [0];
    json.nodes.slice(0, -1).forEach((node, i) => (node.children = [i + 1]));
    json.animations = Object.entries(clips).map(([name, tracks]) => ({
      name,
      channels: tracks.map(({ node = 0, path = 'translation' }, sampler) => ({ sampler, target: { node, path } })),
      samplers: tracks.map(({ path = 'translation', times = [0, 1], values, interpolation }) => ({
        input: accessor('SCALAR', times),
        output: accessor(TYPES[path], values),
        interpolation,
      })),
    }));
  });
  return addressOf(bytes);
}

/** A clip that takes the first cube from one place to another in a second. */
export const slide = (from, to) => [{ values: [from, to] }];

/** The middle of a model as it is drawn. */
export function middleOf({ bounds: { min, max } }) {
  return new Vector3().addVectors(min, max).divideScalar(2);
}

/** Where a node is drawn in the world. */
export function drawnAt(model, name) {
  return model.findNode(name).getWorldPosition(new Vector3());
}

/** The hero as a character that stands at a place. */
export function heroAt(position, { body = '', model = '', inside = '' } = {}) {
  return `<character-body id="hero" position="${position}" ${body}>
    <gltf-model id="suit" src="${HERO}" position="0 -0.9 0" ${model}>${inside}</gltf-model>
  </character-body>`;
}

/** The share of a character's travel by which the toe that moves least in each step has moved. */
export function slipOf(stage, model, toes, steps) {
  const start = model.worldPosition;
  let last = toes.map((toe) => drawnAt(model, toe));
  const slips = [];
  for (let i = 0; i < steps; i++) {
    stage.step();
    const now = toes.map((toe) => drawnAt(model, toe));
    slips.push(Math.min(...now.map((at, toe) => Math.hypot(at.x - last[toe].x, at.z - last[toe].z))));
    last = now;
  }
  const stride = new Vector3().subVectors(model.worldPosition, start).length() / steps;
  // A run has both feet in the air for half of the time.
  return slips.sort((a, b) => a - b)[Math.floor(steps / 3)] / stride;
}

/** Delays the response to each download whose address has `part` in it, until the result is called. */
export function holdDownloads(part) {
  const { fetch } = window;
  const { promise, resolve } = Promise.withResolvers();
  window.fetch = (address, ...rest) =>
    String(address.url ?? address).includes(part)
      ? promise.then(() => fetch(address, ...rest))
      : fetch(address, ...rest);
  return () => {
    window.fetch = fetch;
    resolve();
  };
}
