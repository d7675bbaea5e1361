import { Color, SRGBColorSpace, Triangle, Vector2, type Texture } from 'three';
import { pictureOf } from '../../assets/images/pictures.js';
import type { Faces } from './shard.js';

/** Faces, with the colour and texture that they are drawn with. */
interface Patch {
  readonly faces: Faces;
  readonly color: Color;
  readonly map: Texture | null;
}

/** An image is read from a copy that is this many pixels wide and high. */
const SIDE = 128;
/** About this many triangles of a patch are sampled. */
const SAMPLES = 64;

const copies = new WeakMap<object, Uint8ClampedArray | undefined>();
const [triangle, uv, texel] = [new Triangle(), new Vector2(), new Color()];

/** Undefined for a compressed texture, which only the GPU can read. */
function pixelsOf(map: Texture): Uint8ClampedArray | undefined {
  if (!copies.has(map.source) && !('isCompressedTexture' in map || 'isDataTexture' in map)) {
    const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
    const context = canvas.getContext('2d', { willReadFrequently: true });
    context?.drawImage(pictureOf(map), 0, 0, SIDE, SIDE);
    copies.set(map.source, context?.getImageData(0, 0, SIDE, SIDE).data);
  }
  return copies.get(map.source);
}

/** The colour in the middle of the triangle that starts at a vertex. */
function colorAt({ faces, color, map }: Patch, vertex: number): Color {
  const middle = (values: Float32Array, size: number, part: number): number =>
    [0, 1, 2].reduce((sum, corner) => sum + values[(vertex + corner) * size + part] / 3, 0);
  const result = color.clone();
  const tints = faces.color;
  if (tints) result.multiply(texel.fromArray([0, 1, 2].map((channel) => middle(tints, 3, channel))));
  const pixels = map && pixelsOf(map);
  if (!pixels) return result;
  map.updateMatrix();
  map.transformUv(uv.set(middle(faces.uv, 2, 0), middle(faces.uv, 2, 1)));
  const [column, row] = [uv.x, uv.y].map((share) => Math.min(Math.floor(share * SIDE) || 0, SIDE - 1));
  const at = 4 * (row * SIDE + column);
  return result.multiply(texel.setRGB(pixels[at] / 255, pixels[at + 1] / 255, pixels[at + 2] / 255, SRGBColorSpace));
}

/** The area-weighted mean colour of some patches, including their textures and vertex colours. */
export function meanColorOf(patches: readonly Patch[]): Color {
  const sum = new Color(0, 0, 0);
  let total = 0;
  for (const patch of patches) {
    const { position } = patch.faces;
    const stride = Math.ceil(position.length / 9 / SAMPLES);
    for (let i = 0; i < position.length; i += 9 * stride) {
      [triangle.a, triangle.b, triangle.c].forEach((corner, n) => corner.fromArray(position, i + 3 * n));
      const area = stride * triangle.getArea();
      sum.add(colorAt(patch, i / 3).multiplyScalar(area));
      total += area;
    }
  }
  return sum.multiplyScalar(1 / (total || 1));
}
