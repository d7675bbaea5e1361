import {
  AdditiveBlending,
  DoubleSide,
  FrontSide,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  MeshStandardMaterial,
  Vector4,
  type IUniform,
  type Material,
  type Mesh,
  type MeshBasicMaterial,
  type Texture,
} from 'three';
import { ROUGHNESS, type ShapeName } from '../../assets/shapes/shapes.js';
import { rgba } from '../../core/attributes/color.js';
import type { Point } from '../../math/vector.js';
import {
  CUTOFF,
  colorOf,
  opacityOf,
  readGlossiness,
  shadowSettings,
  toColor,
} from '../../render/materials/materials.js';
import { patchMaterial } from '../../render/materials/shader-patches.js';
import type { CustomMaterial, MaterialParams } from '../../scene/shapes/appearance.js';
import { computedUniform } from './clock.js';
import type { MapName, MaterialDefinition } from './definition.js';
import { Tiling, keyOf, patchCaster, patchSurface, type SurfaceVariant } from './shaders/surface-shader.js';
import { variantOf } from './texture-variants.js';

const ROUND: Partial<Record<ShapeName, Tiling>> = {
  cylinder: Tiling.Cylinder,
  lathe: Tiling.Cylinder,
  sphere: Tiling.Sphere,
  capsule: Tiling.Sphere,
  cone: Tiling.Cone,
};

/** The paint attributes of the element that is drawn, which win over the material's. */
export interface OwnPaint {
  readonly color: string | null;
  readonly opacity: number;
  readonly tileSize: Point | null;
  readonly shape: ShapeName | null;
}

/** The materials that belong to one element, which sets their opacity. */
const tinted = new WeakSet<Material>();

export const alphaOf = (css: string | null): number => (css === null ? 1 : rgba(css)[3]);

/** A copy of a model's material that has the standard shaders. */
function standardCopyOf(base: Material): MeshStandardMaterial {
  if (base instanceof MeshStandardMaterial) return base.clone();
  const { name, map, vertexColors, side, alphaTest } = base as MeshBasicMaterial;
  return new MeshStandardMaterial({ name, map, vertexColors, side, alphaTest, roughness: ROUGHNESS });
}

/** Gives a material its own depth and distance materials, which are disposed of with it. */
function addCasters(material: Material, variant: SurfaceVariant, uniforms: () => Record<string, IUniform>): void {
  const casters = { customDepthMaterial: new MeshDepthMaterial(), customDistanceMaterial: new MeshDistanceMaterial() };
  const cast: SurfaceVariant = { ...variant, shading: 'standard', maps: variant.maps.filter((name) => name === 'map') };
  for (const caster of Object.values(casters)) {
    caster.customProgramCacheKey = () => keyOf(cast);
    caster.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, uniforms());
      patchCaster(shader, cast);
    };
    material.addEventListener('dispose', () => caster.dispose());
  }
  const settings: Partial<Mesh> = { ...casters };
  if (variant.additive) settings.castShadow = false;
  if (variant.program?.vertex) settings.frustumCulled = false;
  shadowSettings.set(material, settings);
}

/** A `<stage-material>` as one element uses it, for one of its model's materials. */
export class SurfaceMaterial implements CustomMaterial {
  readonly key: string;
  readonly color: string | null;
  readonly opacity: number;
  readonly sorted: boolean;
  readonly movesVertices: boolean;
  readonly texture: Texture | null;
  readonly #definition: MaterialDefinition;
  readonly #base: Material | null;
  /** The model's material, if this one is laid over it. */
  readonly #kept: Material | null;
  readonly #tileSize: Point | null;
  readonly #tiling: Tiling;
  /** Whether the alpha of its image is blended, and not cut out. */
  readonly #blendsAlpha: boolean;

  constructor(definition: MaterialDefinition, base: Material | null, own: OwnPaint) {
    const { element, paints, shaders } = definition;
    const kept = (this.#kept = paints ? null : base);
    this.#definition = definition;
    this.#base = base;
    this.#tileSize = own.tileSize;
    this.#tiling = (!base && own.shape && ROUND[own.shape]) || Tiling.Project;
    this.#blendsAlpha = element.blend !== 'normal' || kept?.transparent === true;
    this.key = [definition.key, base?.uuid, this.#tiling, own.tileSize?.x, own.tileSize?.y].join(' ');
    this.color = kept ? null : (own.color === null && element.color) || 'white';
    this.opacity = element.opacity * (kept?.transparent ? kept.opacity : 1);
    this.movesVertices = Boolean(shaders.program?.vertex);
    this.texture = definition.loaded('map');
    const faded = own.opacity * alphaOf(this.color) < 1;
    // Added light comes out the same in any order.
    this.sorted = faded || (element.blend !== 'add' && (this.#blendsAlpha || shaders.usesAlpha || this.opacity < 1));
  }

  create(materialParams: MaterialParams, flat: boolean): Material {
    const definition = this.#definition;
    const { element, shaders } = definition;
    const [base, kept] = [this.#base, this.#kept];
    const material = kept
      ? standardCopyOf(kept)
      : new MeshStandardMaterial({ name: base?.name ?? '', roughness: ROUGHNESS });
    const wasUnlit = kept !== null && !(kept instanceof MeshStandardMaterial);
    const variant: SurfaceVariant = {
      program: shaders.program,
      shading: wasUnlit && element.shading === 'standard' ? 'unlit' : element.shading,
      additive: element.blend === 'add',
      maps: [...new Set<MapName>([...(materialParams.texture ? ['map' as const] : []), ...definition.maps.keys()])],
    };
    material.color.setScalar(1);
    material.flatShading = variant.shading === 'flat' || (base as MeshStandardMaterial | null)?.flatShading === true;
    material.toneMapped = variant.shading !== 'unlit';
    // A model's leaves and cloth are often single faces.
    if (flat || element.doubleSided || base?.side === DoubleSide) material.side = DoubleSide;
    material.shadowSide = material.side === DoubleSide || base ? DoubleSide : FrontSide;
    material.alphaTest = this.#cutoffFor(materialParams);
    material.transparent = material.forceSinglePass = variant.additive;
    material.depthWrite = !variant.additive;
    if (variant.additive) material.blending = AdditiveBlending;

    const tiling = new Vector4();
    const own = {
      surfaceTiling: computedUniform(() => {
        const size = this.#tileSize ?? element.tileSize;
        return tiling.set(
          size?.x ?? 1,
          size?.y ?? 1,
          size ? this.#tiling : Tiling.None,
          base?.userData.imagesFromTop ? 1 : 0,
        );
      }),
      surfaceCutoff: { value: this.#blendsAlpha || shaders.usesAlpha ? CUTOFF : 0 },
    };
    const uniforms = (): Record<string, IUniform> => ({ ...own, ...definition.uniforms, ...shaders.uniforms });
    if (kept?.userData.glossinessInAlpha && !variant.maps.includes('roughnessMap'))
      patchMaterial(material, 'glossiness', readGlossiness);
    patchMaterial(material, keyOf(variant), (shader) => {
      Object.assign(shader.uniforms, uniforms());
      patchSurface(shader, variant);
    });
    addCasters(material, variant, uniforms);
    this.#follow(material, materialParams, variant);
    return material;
  }

  tint(material: Material, materialParams: MaterialParams): void {
    const { element, shaders } = this.#definition;
    const additive = element.blend === 'add';
    colorOf(this.#base, materialParams, (material as MeshStandardMaterial).color);
    material.opacity = opacityOf(this.#base, materialParams);
    tinted.add(material);
    material.alphaTest = this.#cutoffFor(materialParams) * Math.max(material.opacity, Number.EPSILON);
    const blended = additive || this.#blendsAlpha || material.opacity < 1;
    const transparent = blended || shaders.usesAlpha;
    if (transparent !== material.transparent) material.needsUpdate = true;
    material.transparent = transparent;
    // A shader's alpha is often 0 or 1, and then the solid parts must hide what is behind them.
    material.depthWrite = !blended;
  }

  #cutoffFor({ texture }: MaterialParams): number {
    if (this.#blendsAlpha) return 0;
    return texture || this.#definition.maps.has('map') ? CUTOFF : (this.#kept?.alphaTest ?? 0);
  }

  /** Keeps the values that need no other shader up to date. */
  #follow(material: MeshStandardMaterial, own: MaterialParams, { maps, additive }: SurfaceVariant): void {
    const definition = this.#definition;
    const { element } = definition;
    const { roughness, metalness, emissiveIntensity } = material;
    const [emissive, normalScale] = [material.emissive.clone(), material.normalScale.clone()];
    definition.keepCurrent(material, () => {
      for (const name of maps) material[name] = definition.maps.get(name) ?? material[name];
      if (own.texture) material.map = variantOf(own.texture, false, element.pixelated);
      material.roughness = own.roughness ?? element.roughness ?? (definition.loaded('roughnessMap') ? 1 : roughness);
      material.metalness = own.metalness ?? element.metalness ?? (definition.loaded('metalnessMap') ? 1 : metalness);
      const glow = own.emissive ?? element.emissive ?? (definition.loaded('emissiveMap') && 'white');
      if (glow) toColor(glow, material.emissive);
      else material.emissive.copy(emissive);
      // The stand-in for a map is white, and the whole surface must not glow while the map is on its way.
      const waiting = maps.includes('emissiveMap') && !definition.loaded('emissiveMap');
      material.emissiveIntensity = waiting ? 0 : element.emissiveIntensity * (glow ? 1 : emissiveIntensity);
      material.normalScale.set(Math.abs(element.normalScale), element.normalScale);
      if (!maps.includes('normalMap')) material.normalScale.multiply(normalScale);
      if (!tinted.has(material)) material.opacity = additive ? element.opacity : 1;
    });
  }
}
