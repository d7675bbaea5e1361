import { Color, Vector2, Vector4, type IUniform, type Material, type Texture, type Vector3 } from 'three';
import { patchMaterial } from '../../../render/materials/shader-patches.js';
import { beforeMain, replaceInShader } from '../../../render/materials/shader-source.js';
import type { Layer } from './layers.js';

/** What the shader reads before each draw. */
export interface Shading {
  /** The normal at each corner of the grid, so that light and layers do not change with the level of detail. */
  readonly normals: Texture | null;
  /** Turns x and z into a place in `normals`: two factors, and then two offsets. */
  readonly toNormals: Vector4;
  readonly scale: Vector3;
  readonly layers: readonly Layer[];
}

const DECLARATIONS = /* glsl */ `
  varying vec3 vLandPosition;
  uniform sampler2D landNormals;
  uniform vec4 landToNormals;
  uniform vec3 landScale;
  uniform mat3 normalMatrix;

  float landWithin(float value, vec2 limits, float fade) {
    return smoothstep(-0.5, 0.5, min(value - limits.x, limits.y - value) / fade);
  }

  // From all three axes, so that an image is not stretched on a cliff.
  vec3 landImage(sampler2D image, vec3 at, vec3 shares, vec2 tile) {
    return shares.x * texture2D(image, at.zy / tile).rgb + shares.y * texture2D(image, vec2(at.x, -at.z) / tile).rgb +
      shares.z * texture2D(image, at.xy / tile).rgb;
  }
`;

const PREPARE = /* glsl */ `
  vec3 landNormal = texture2D(landNormals, vLandPosition.xz * landToNormals.xy + landToNormals.zw).xyz * 2.0 - 1.0;
  vec3 landViewNormal = normalMatrix * landNormal;
  vec3 landAt = vLandPosition * landScale, landFacing = normalize(landNormal / landScale);
  float landSlope = degrees(atan(length(landFacing.xz), landFacing.y)), landCover;
  vec3 landShares = landFacing * landFacing;
  landShares *= landShares * landShares;
  landShares /= dot(landShares, vec3(1.0));
  #define vNormal landViewNormal
  #include <normal_fragment_begin>
  #undef vNormal
`;

const declarationsOf = (i: number, textured: boolean): string => /* glsl */ `
  uniform vec4 layerLimits${i}, layerSizes${i}, layerColor${i};
  uniform vec3 layerGlow${i};
  uniform vec2 layerFinish${i};
  ${textured ? `uniform sampler2D layerImage${i};` : ''}
`;

const paintOf = (i: number, textured: boolean): string => /* glsl */ `
  landCover = layerColor${i}.a * landWithin(landSlope, layerLimits${i}.xy, layerSizes${i}.x) *
    landWithin(landAt.y, layerLimits${i}.zw, layerSizes${i}.y);
  diffuseColor.rgb = mix(diffuseColor.rgb,
    layerColor${i}.rgb${textured ? ` * landImage(layerImage${i}, landAt, landShares, layerSizes${i}.zw)` : ''}, landCover);
  roughnessFactor = mix(roughnessFactor, layerFinish${i}.x, landCover);
  metalnessFactor = mix(metalnessFactor, layerFinish${i}.y, landCover);
  totalEmissiveRadiance = mix(totalEmissiveRadiance, layerGlow${i}, landCover);
`;

const BLACK = new Color(0);

function live<T>(read: () => T): IUniform<T> {
  return {
    get value() {
      return read();
    },
  };
}

/** A layer's material follows its `<stage-material>` by itself, so these read it before each draw. */
function uniformsOf(shading: Shading, i: number): Record<string, IUniform> {
  const [color, glow, finish] = [new Vector4(), new Color(), new Vector2()];
  const material = (): Layer['paint']['material'] => shading.layers[i].paint.material;
  return {
    [`layerLimits${i}`]: live(() => shading.layers[i].limits),
    [`layerSizes${i}`]: live(() => shading.layers[i].sizes),
    [`layerColor${i}`]: live(() => {
      const { color: { r, g, b } = BLACK, opacity } = material();
      return color.set(r, g, b, opacity);
    }),
    [`layerGlow${i}`]: live(() =>
      glow.copy(material().emissive ?? BLACK).multiplyScalar(material().emissiveIntensity ?? 1),
    ),
    [`layerFinish${i}`]: live(() => finish.set(material().roughness ?? 1, material().metalness ?? 0)),
    [`layerImage${i}`]: live(() => material().map),
  };
}

/**
 * Adds the land's normals and its layers to a standard material.
 * @param textured - For each layer, whether it has an image.
 */
export function shadeAsLand(material: Material, shading: Shading, textured: readonly boolean[]): void {
  patchMaterial(material, `land ${textured.join(' ')}`, (shader) => {
    const each = (code: typeof paintOf): string => textured.map((has, i) => code(i, has)).join('');
    Object.assign(
      shader.uniforms,
      {
        landNormals: live(() => shading.normals),
        landToNormals: { value: shading.toNormals },
        landScale: { value: shading.scale },
      },
      ...textured.map((_, i) => uniformsOf(shading, i)),
    );
    shader.vertexShader = replaceInShader(
      beforeMain(shader.vertexShader, 'varying vec3 vLandPosition;'),
      '#include <begin_vertex>',
      '#include <begin_vertex>\nvLandPosition = position;',
    );
    shader.fragmentShader = replaceInShader(
      beforeMain(shader.fragmentShader, DECLARATIONS + each(declarationsOf)),
      '#include <normal_fragment_begin>',
      PREPARE + each(paintOf),
    );
  });
}
