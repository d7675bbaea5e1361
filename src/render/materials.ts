import { Color, DoubleSide, MeshStandardMaterial, SRGBColorSpace, type Material, type Texture } from 'three';
import { Cache, type Lease } from '../assets/cache.js';
import { rgba } from '../core/color.js';

/** How an element's surface looks. Null leaves a model's own value. */
export interface Paint {
  readonly color: string | null;
  readonly opacity: number;
  readonly texture: Texture | null;
  readonly metalness: number | null;
  readonly roughness: number | null;
  readonly emissive: string | null;
}

/** Matt enough to read as painted wood or plastic, with a hint of a highlight. */
const ROUGHNESS = 0.65;

export function toColor(css: string | null, out = new Color()): Color {
  const [red, green, blue] = css === null ? [1, 1, 1] : rgba(css);
  return out.setRGB(red, green, blue, SRGBColorSpace);
}

/** `opacity`, times the alpha of the colour. */
export function opacityOf({ color, opacity }: Paint): number {
  return color === null ? opacity : opacity * rgba(color)[3];
}

/** What two meshes must share to be drawn with one material: all but the colour and the opacity. */
export function kindOf(
  base: Material | null,
  { texture, metalness, roughness, emissive }: Paint,
  flat: boolean,
): string {
  return [base?.uuid, texture?.uuid, metalness, roughness, emissive, flat].join();
}

/** A new material of a kind, with no tint. */
export function createMaterial(base: Material | null, paint: Paint, flat: boolean): Material {
  const material = base?.clone() ?? new MeshStandardMaterial({ roughness: ROUGHNESS });
  const standard = material as MeshStandardMaterial;
  if (flat) material.side = DoubleSide;
  if (paint.texture) standard.map = paint.texture;
  // An image's clear parts are cut out, which needs no sorting and so keeps the mesh in its batch.
  if (paint.texture && !material.transparent) material.alphaTest = 0.01;
  if ('isMeshStandardMaterial' in material) {
    standard.metalness = paint.metalness ?? standard.metalness;
    standard.roughness = paint.roughness ?? standard.roughness;
    if (paint.emissive !== null) toColor(paint.emissive, standard.emissive);
  }
  return material;
}

/** Sets the colour and the opacity of a material that one element has to itself. */
export function tint(material: Material, base: Material | null, paint: Paint): void {
  const { color } = material as Partial<MeshStandardMaterial>;
  const own = (base as Partial<MeshStandardMaterial> | null)?.color;
  if (color) toColor(paint.color, color);
  if (color && own) color.multiply(own);
  material.opacity = (base?.opacity ?? 1) * opacityOf(paint);
  const transparent = material.opacity < 1 || base?.transparent === true;
  if (transparent !== material.transparent) material.needsUpdate = true;
  material.transparent = transparent;
  material.depthWrite = !transparent;
}

const shared = new Cache<Material>((material) => material.dispose());

/**
 * A material for instances, which bring their own colours.
 * @param use - Kinds of mesh need different shaders, and three switches slowly between them on one material.
 */
export function takeMaterial(base: Material | null, paint: Paint, flat: boolean, use = 'instances'): Lease<Material> {
  return shared.take(`${use} ${kindOf(base, paint, flat)}`, () => createMaterial(base, paint, flat));
}
