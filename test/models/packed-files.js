import { addressOf, glb } from './gltf-files.js';

const words = (...numbers) => new Uint8Array(new Uint32Array(numbers).buffer);
const letters = (text) => new TextEncoder().encode(text);

/** Puts bytes into a file's JSON, and gives the index of their buffer view. */
export function addView(json, bytes) {
  const { byteLength } = bytes;
  const buffer = json.buffers.push({ uri: `data:;base64,${btoa(String.fromCharCode(...bytes))}`, byteLength }) - 1;
  return json.bufferViews.push({ buffer, byteLength }) - 1;
}

/** The address of a white cube with these images, of which it shows the first. */
export function textured(images, extension) {
  const file = glb([{ color: [1, 1, 1, 1] }], (json) => {
    json.images = images.map((image) =>
      typeof image === 'string'
        ? { uri: image }
        : { bufferView: addView(json, image), mimeType: extension ? 'image/ktx2' : 'image/png' },
    );
    json.textures = images.map((_, source) => (extension ? { extensions: { [extension]: { source } } } : { source }));
    json.materials[0].pbrMetallicRoughness.baseColorTexture = { index: 0 };
    if (extension) json.extensionsUsed = json.extensionsRequired = [extension];
  });
  return addressOf(file);
}

/** A KTX2 file that says it has this size, and holds one red block of UASTC. */
export function ktx2(width = 4, height = 4) {
  const [formatAt, formatBytes, blockAt] = [104, 44, 160];
  const file = new Uint8Array(blockAt + 16);
  file.set([0xab, ...letters('KTX 20'), 0xbb, ...letters('\r\n\x1a\n')]);
  file.set(words(0, 1, width, height, 0, 0, 1, 1, 0, formatAt, formatBytes, 0, 0, 0, 0, 0, 0), 12);
  file.set(words(blockAt, 0, 16, 0, 16, 0), 80);
  file.set(words(formatBytes, 0, 0x28_0002, 0x02_01a6, 0x0303, 16, 0, 0x7f_0000, 0, 0, 0xffff_ffff), formatAt);
  // Mode 8 is one colour: five bits for the mode, red, green, blue and alpha, and then the same as hints for ETC.
  file.set(words(0x17 | (255 << 5) | (7 << 29), 31 | (1 << 5) | (31 << 11)), blockAt);
  return file;
}

/** The address of one red triangle around the origin, in Draco's sequential form. */
export function dracoTriangle() {
  const corners = new Uint8Array(Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0).buffer);
  const header = [...letters('DRACO'), 2, 2, 1, 0, 0, 0];
  const oneFace = [1, 3, 1, 0, 1, 2];
  const floatPositions = [1, 1, 0, 9, 3, 0, 0, 0];
  const file = glb([{}], (json) => {
    const bufferView = addView(json, Uint8Array.of(...header, ...oneFace, ...floatPositions, ...corners));
    json.accessors = [{ componentType: 5126, count: 3, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] }];
    const attributes = { POSITION: 0 };
    json.meshes[0].primitives = [
      { attributes, material: 0, extensions: { KHR_draco_mesh_compression: { bufferView, attributes } } },
    ];
    json.extensionsUsed = json.extensionsRequired = ['KHR_draco_mesh_compression'];
  });
  return addressOf(file);
}

/** The first bytes of a PNG file of this size. */
export function pngHeader(width, height) {
  const header = Uint8Array.of(0x89, ...letters('PNG\r\n\x1a\n\0\0\0\rIHDR'), ...new Uint8Array(13));
  [width, height].forEach((size, i) => new DataView(header.buffer).setUint32(16 + 4 * i, size));
  return header;
}

/** Runs `act`, and gives the addresses that the page fetched meanwhile. */
export async function fetchedDuring(act) {
  const { fetch } = window;
  const addresses = [];
  window.fetch = (address, ...rest) => {
    addresses.push(new URL(address.url ?? address, location.href).href);
    return fetch(address, ...rest);
  };
  try {
    await act();
  } finally {
    window.fetch = fetch;
  }
  return addresses;
}
