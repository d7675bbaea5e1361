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
  /** Colours that replace those of a model's materials, by the material's name. */
  readonly recolor?: ReadonlyMap<string, string>;
}

/** Matt enough to read as painted wood or plastic, with a hint of a highlight. */
const ROUGHNESS = 0.65;

const scratch = new Color();

export function toColor(css: string | null, out = new Color()): Color {
  const [red, green, blue] = css === null ? [1, 1, 1] : rgba(css);
  return out.setRGB(red, green, blue, SRGBColorSpace);
}

function recolorOf(base: Material | null, { recolor }: Paint): string | null {
  return (base && recolor?.get(base.name)) ?? null;
}

/** The colour of a mesh: its material's own or the one that replaces it, tinted by the element's. */
export function colorOf(base: Material | null, paint: Paint, out = new Color()): Color {
  const replaced = recolorOf(base, paint);
  const own = replaced === null ? (base as Partial<MeshStandardMaterial> | null)?.color : toColor(replaced, scratch);
  toColor(paint.color, out);
  return own ? out.multiply(own) : out;
}

/** How opaque a mesh is: `opacity`, times the alpha of each colour that it has. */
export function opacityOf(base: Material | null, paint: Paint): number {
  const alpha = (css: string | null): number => (css === null ? 1 : rgba(css)[3]);
  // glTF says to ignore the alpha of an opaque material.
  const own = base?.transparent ? base.opacity : 1;
  return own * paint.opacity * alpha(paint.color) * alpha(recolorOf(base, paint));
}

export function isSeeThrough(base: Material | null, paint: Paint): boolean {
  return base?.transparent === true || opacityOf(base, paint) < 1;
}

/** What two meshes must share to be drawn with one material: all but the colour and the opacity. */
export function kindOf(
  base: Material | null,
  { texture, metalness, roughness, emissive }: Paint,
  flat: boolean,
): string {
  return [base?.uuid, texture?.uuid, metalness, roughness, emissive, flat].join();
}

/** A new material of a kind. It is white, since each instance brings its whole colour. */
export function createMaterial(base: Material | null, paint: Paint, flat: boolean): Material {
  const material = base?.clone() ?? new MeshStandardMaterial({ roughness: ROUGHNESS });
  const standard = material as MeshStandardMaterial;
  (material as Partial<MeshStandardMaterial>).color?.setScalar(1);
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
  if (color) colorOf(base, paint, color);
  material.opacity = opacityOf(base, paint);
  const transparent = isSeeThrough(base, paint);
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
