import type { MeshStandardMaterial, Texture } from 'three';
import { pictureOf } from '../../assets/images/pictures.js';
import type { Renderable } from '../../render/renderable.js';
import { blankCanvas } from '../overlay/canvas.js';

/** The size in pixels to which a texture is reduced to find its mean colour. */
const SAMPLE = 8;
const means = new WeakMap<Texture, string>();

function meanOf(image: CanvasImageSource): string {
  const context = blankCanvas(SAMPLE, SAMPLE, true);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, SAMPLE, SAMPLE);
  const sums = [0, 0, 0, 0];
  context.getImageData(0, 0, SAMPLE, SAMPLE).data.forEach((byte, i) => (sums[i % 4] += byte / (SAMPLE * SAMPLE)));
  return `rgb(${sums.slice(0, 3).map(Math.round).join(' ')})`;
}

/** The colour that represents a renderable on a minimap. */
export function colorOf({ appearance: { materialParams, fittedModel } }: Renderable): string {
  const { color, recolor } = materialParams;
  const custom = materialParams.custom?.get(fittedModel.model.meshes[0].material);
  const texture = materialParams.texture ?? custom?.texture;
  const given = color ?? recolor?.values().next().value ?? (texture ? null : custom?.color);
  if (given) return given;
  if (texture && !means.has(texture)) means.set(texture, meanOf(pictureOf(texture)));
  const own = (fittedModel.model.meshes[0].material as Partial<MeshStandardMaterial> | null)?.color;
  return (texture && means.get(texture)) ?? own?.getStyle() ?? 'white';
}
