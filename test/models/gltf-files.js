import { BoxGeometry } from 'three';

const GLB = { magic: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942 };
const FLOAT = 5126;

/**
 * The bytes of a .glb with one unit cube for each part: `{material, color, metallic, ...fields of a glTF node}`.
 * `change` may edit the JSON before it is written.
 */
export function glb(parts = [{}], change = () => undefined) {
  const { position, normal, uv } = new BoxGeometry().toNonIndexed().attributes;
  // glTF counts an image's rows from the top, and three from the bottom.
  const fromTop = uv.array.map((value, i) => (i % 2 ? 1 - value : value));
  const binary = new Float32Array([...position.array, ...normal.array, ...fromTop]);
  const accessor = { bufferView: 0, componentType: FLOAT, count: position.count, type: 'VEC3' };
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: parts.map((_, i) => i) }],
    nodes: parts.map(({ name, translation, scale }, mesh) => ({ mesh, name, translation, scale })),
    meshes: parts.map((_, material) => ({
      primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 }, material }],
    })),
    materials: parts.map(({ material, color = [1, 0, 0, 1], metallic = 0 }) => ({
      name: material,
      pbrMetallicRoughness: { baseColorFactor: color, metallicFactor: metallic },
    })),
    accessors: [
      { ...accessor, min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
      { ...accessor, byteOffset: position.array.byteLength },
      { ...accessor, type: 'VEC2', byteOffset: 2 * position.array.byteLength },
    ],
    bufferViews: [{ buffer: 0, byteLength: binary.byteLength }],
    buffers: [{ byteLength: binary.byteLength }],
  };
  change(json);
  const written = JSON.stringify(json);
  const text = new TextEncoder().encode(written.padEnd(Math.ceil(written.length / 4) * 4));
  const words = (...numbers) => new Uint8Array(new Uint32Array(numbers).buffer);
  return new Uint8Array([
    ...words(GLB.magic, 2, 28 + text.length + binary.byteLength, text.length, GLB.json),
    ...text,
    ...words(binary.byteLength, GLB.binary),
    ...new Uint8Array(binary.buffer),
  ]);
}

/** An address that serves these bytes or this text. */
export function addressOf(content, type = '') {
  return URL.createObjectURL(new Blob([content], { type }));
}
