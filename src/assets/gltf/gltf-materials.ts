import { SRGBColorSpace, Texture, type Material } from 'three';
import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

export const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';

/** three has four sets of texture coordinates. */
export const LAST_UV_SET = 3;

/** At this index of refraction a surface reflects nearly all light, which leaves its reflectance to the specular colour. */
const MIRROR_IOR = 1000;

interface TextureInfo {
  readonly index: number;
}

interface SpecularGlossiness {
  readonly diffuseFactor?: readonly number[];
  readonly diffuseTexture?: TextureInfo;
  readonly specularFactor?: readonly number[];
  readonly glossinessFactor?: number;
  readonly specularGlossinessTexture?: TextureInfo;
}

interface MaterialJson {
  pbrMetallicRoughness?: object;
  extensions?: { [SPECULAR_GLOSSINESS]?: SpecularGlossiness; [name: string]: unknown };
}

/** Rewrites a material as a metallic-roughness one that reflects the same light. */
function convert(material: MaterialJson): void {
  const source = material.extensions?.[SPECULAR_GLOSSINESS];
  if (!source) return;
  material.pbrMetallicRoughness = {
    baseColorFactor: source.diffuseFactor,
    baseColorTexture: source.diffuseTexture,
    metallicFactor: 0,
    roughnessFactor: 1 - (source.glossinessFactor ?? 1),
  };
  material.extensions = {
    ...material.extensions,
    KHR_materials_ior: { ior: MIRROR_IOR },
    KHR_materials_specular: {
      specularColorFactor: source.specularFactor,
      specularColorTexture: source.specularGlossinessTexture,
    },
  };
}

/** Reads the specular-glossiness materials of older files, which three's loader no longer does. */
export function specularGlossiness(parser: GLTFParser): GLTFLoaderPlugin {
  const { materials = [] } = parser.json as { materials?: MaterialJson[] };
  materials.forEach(convert);
  return {
    name: SPECULAR_GLOSSINESS,
    async extendMaterialParams(index, parameters) {
      const map = materials[index].extensions?.[SPECULAR_GLOSSINESS]?.specularGlossinessTexture;
      // render/materials/materials.ts reads this flag.
      if (map && (await parser.assignTexture(parameters, 'roughnessMap', map, SRGBColorSpace)))
        parameters.userData = { glossinessInAlpha: true };
    },
  };
}

/** Corrects the loader's materials. */
export function finishMaterials(parser: GLTFParser): GLTFLoaderPlugin {
  return {
    name: 'finish materials',
    async loadMaterial(index): Promise<Material> {
      const material = await parser.loadMaterial(index);
      // Tone mapping would change the colours that the artist chose for an unlit material.
      material.toneMapped = !('isMeshBasicMaterial' in material);
      // A UV set that three lacks would keep the shader from compiling.
      for (const map of Object.values(material))
        if (map instanceof Texture && map.channel > LAST_UV_SET) map.channel = 0;
      return material;
    },
  };
}
