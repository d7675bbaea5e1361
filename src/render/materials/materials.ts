import {
  Color,
  DoubleSide,
  FrontSide,
  MeshStandardMaterial,
  SRGBColorSpace,
  type Material,
  type Mesh,
  type Texture,
} from 'three';
import { Cache, type Lease } from '../../assets/cache/cache.js';
import { ROUGHNESS } from '../../assets/shapes/shapes.js';
import { rgba } from '../../core/attributes/color.js';
import type { MaterialParams } from '../../scene/shapes/appearance.js';
import { patchMaterial } from './shader-patches.js';
import { replaceInShader } from './shader-source.js';

/** The alpha test threshold for textures. */
export const CUTOFF = 0.5;

const scratch = new Color();

export function toColor(css: string | null, out = new Color()): Color {
  const [red, green, blue] = css === null ? [1, 1, 1] : rgba(css);
  return out.setRGB(red, green, blue, SRGBColorSpace);
}

function recolorOf(base: Material | null, { recolor, custom }: MaterialParams): string | null {
  return (base && recolor?.get(base.name)) ?? custom?.get(base)?.color ?? null;
}

/** The colour of a mesh: its material's own or the one that replaces it, tinted by the element's. */
export function colorOf(base: Material | null, materialParams: MaterialParams, out = new Color()): Color {
  const replaced = recolorOf(base, materialParams);
  const own = replaced === null ? (base as Partial<MeshStandardMaterial> | null)?.color : toColor(replaced, scratch);
  toColor(materialParams.color, out);
  return own ? out.multiply(own) : out;
}

/** How opaque a mesh is: `opacity`, times the alpha of each colour that it has. */
export function opacityOf(base: Material | null, materialParams: MaterialParams): number {
  const alpha = (css: string | null): number => (css === null ? 1 : rgba(css)[3]);
  // glTF says to ignore the alpha of an opaque material.
  const own = materialParams.custom?.get(base)?.opacity ?? (base?.transparent ? base.opacity : 1);
  return own * materialParams.opacity * alpha(materialParams.color) * alpha(recolorOf(base, materialParams));
}

export function isTransparent(base: Material | null, materialParams: MaterialParams): boolean {
  return (
    materialParams.custom?.get(base)?.sorted ?? (base?.transparent === true || opacityOf(base, materialParams) < 1)
  );
}

/**
 * A key that is equal for meshes that can share a material. It covers everything except colour and opacity.
 * With no `base`, it covers all of an element's custom materials.
 */
export function kindOf(
  base: Material | null,
  { texture, metalness, roughness, emissive, custom }: MaterialParams,
  flat: boolean,
): string {
  const customKey = base ? custom?.get(base)?.key : custom && [...custom.values()].map(({ key }) => key);
  return [base?.uuid, texture?.uuid, metalness, roughness, emissive, flat, customKey].join();
}

/** Textures use an alpha test, which needs no sorting and so keeps the mesh in its batch. */
function cutoffOf(base: Material | null, materialParams: MaterialParams): number {
  return materialParams.texture && !base?.transparent ? CUTOFF : (base?.alphaTest ?? 0);
}

/** A clone of a texture for UVs that start at the top. It is disposed of with `user`. */
function flipped(texture: Texture, user: Material): Texture {
  const view = texture.clone();
  view.repeat.y = -1;
  user.addEventListener('dispose', () => view.dispose());
  return view;
}

/** Reads glossiness from the roughness map's alpha, where KHR_materials_pbrSpecularGlossiness stores it. */
export function readGlossiness(shader: { fragmentShader: string }): void {
  shader.fragmentShader = replaceInShader(
    shader.fragmentShader,
    '#include <roughnessmap_fragment>',
    /* glsl */ `#include <roughnessmap_fragment>
    #ifdef USE_ROUGHNESSMAP
      roughnessFactor = 1.0 - (1.0 - roughness) * texelRoughness.a;
    #endif`,
  );
}

/** Creates a material. It is white, since each instance supplies its full colour. */
export function createMaterial(base: Material | null, materialParams: MaterialParams, flat: boolean): Material {
  const custom = materialParams.custom?.get(base);
  if (custom) return custom.create(materialParams, flat);
  const material = base?.clone() ?? new MeshStandardMaterial({ roughness: ROUGHNESS });
  const standard = material as MeshStandardMaterial;
  (material as Partial<MeshStandardMaterial>).color?.setScalar(1);
  if (base?.userData.glossinessInAlpha) patchMaterial(material, 'glossiness', readGlossiness);
  else patchMaterial(material);
  if (flat) material.side = DoubleSide;
  // three's default, the back faces, leaks light where a mesh meets the floor. A model may be open, so it needs both
  // sides.
  material.shadowSide = flat || base ? DoubleSide : FrontSide;
  if (materialParams.texture)
    standard.map = base?.userData.imagesFromTop ? flipped(materialParams.texture, material) : materialParams.texture;
  material.alphaTest = cutoffOf(base, materialParams);
  if ('isMeshStandardMaterial' in material) {
    standard.metalness = materialParams.metalness ?? standard.metalness;
    standard.roughness = materialParams.roughness ?? standard.roughness;
    if (materialParams.emissive !== null) toColor(materialParams.emissive, standard.emissive);
  }
  return material;
}

/** Sets the colour and opacity of a material that is not shared. */
export function tint(material: Material, base: Material | null, materialParams: MaterialParams): void {
  const custom = materialParams.custom?.get(base);
  if (custom) return custom.tint(material, materialParams);
  const { color } = material as Partial<MeshStandardMaterial>;
  if (color) colorOf(base, materialParams, color);
  material.opacity = opacityOf(base, materialParams);
  material.alphaTest = cutoffOf(base, materialParams) * material.opacity;
  const transparent = isTransparent(base, materialParams);
  if (transparent !== material.transparent) material.needsUpdate = true;
  material.transparent = transparent;
  material.depthWrite = !transparent;
}

/** The properties that a mesh needs to cast the right shadow, for the materials that change its outline. */
export const shadowSettings = new WeakMap<object, Partial<Mesh>>();

/** Makes a mesh cast the shadow of its material: with the same moved vertices and holes, or none if it adds light. */
export function fitShadows(mesh: Mesh): void {
  Object.assign(mesh, shadowSettings.get(mesh.material));
}

const shared = new Cache<Material>((material) => material.dispose());

/**
 * Leases a shared material for instances, which supply their own colours.
 * @param use - Separates kinds of mesh that need different shaders, which three switches between slowly on one
 * material.
 */
export function acquireMaterial(
  base: Material | null,
  materialParams: MaterialParams,
  flat: boolean,
  use = 'instances',
): Lease<Material> {
  return shared.acquire(`${use} ${kindOf(base, materialParams, flat)}`, () =>
    createMaterial(base, materialParams, flat),
  );
}
