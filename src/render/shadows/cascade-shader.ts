import { beforeMain, replaceInShader } from '../materials/shader-source.js';
import { FADE_FROM } from './cascade-fit.js';

export const MAX_CASCADES = 4;
/** A cascade shades what is within this many of its radii of its centre, along the sun's rays. */
export const HALF_DEPTH = 3;

/** All positions are in metres from the camera, with the sun along +Z. */
export const CASCADE_UNIFORMS = /* glsl */ `
  // The centre and the radius of each.
  uniform vec4 cascades[${MAX_CASCADES}];
  uniform int cascadeCount;
  uniform vec2 atlasSize;
  // Where the maps' depth begins, and how far it goes.
  uniform vec2 atlasDepth;
  uniform float sunSoftness;
`;

// three sorts shadow-casting suns first, and the cascaded sun is the first after them.
const declarations = (filter: string): string => /* glsl */ `
#if defined(RE_Direct) && defined(USE_SHADOWMAP) && NUM_DIR_LIGHTS > 0
  #define CASCADES
  ${CASCADE_UNIFORMS}
  uniform sampler2DShadow atlas;
  uniform mat3 viewToSun;
  ${filter}

  float readCascades(vec3 place, vec3 normal) {
    vec3 plane = cross(dFdx(place), dFdy(place));
    vec2 rise = abs(plane.z) > 1e-20 ? clamp(-plane.xy / plane.z, -12.0, 12.0) : vec2(0.0);
    float light = 0.0, left = 1.0;
    for (int i = 0; i < cascadeCount && left > 0.0; i++) {
      vec4 cascade = cascades[i];
      float texel = 2.0 * cascade.w / atlasSize.y;
      vec3 lifted = place + normal * texel * NORMAL_BIAS;
      vec3 within = (lifted - cascade.xyz) / (cascade.w * vec3(1.0, 1.0, ${HALF_DEPTH}));
      float share = left * (1.0 - smoothstep(${FADE_FROM}, 0.95, max3(abs(within))));
      if (share <= 0.0) continue;
      vec2 at = (within.xy * 0.5 + 0.5 + vec2(i, 0)) * atlasSize.y / atlasSize;
      vec2 slope = -rise * texel * atlasSize / atlasDepth.y;
      light += share * filterSun(vec3(at, (atlasDepth.x - lifted.z) / atlasDepth.y), slope, texel, within.z);
      left -= share;
    }
    return light + left;
  }

  int sunsSeen = 0;
  void getCascadedLightInfo(const in DirectionalLight sun, out IncidentLight light) {
    getDirectionalLightInfo(sun, light);
    if (sunsSeen++ == NUM_DIR_LIGHT_SHADOWS) light.color *= cascadeLight;
  }
  #define getDirectionalLightInfo getCascadedLightInfo
#endif
`;

const SHADING = /* glsl */ `
#ifdef CASCADES
  if (receiveShadow) cascadeLight = readCascades(viewToSun * -vViewPosition, viewToSun * nonPerturbedNormal);
#endif
#include <lights_fragment_begin>
`;

/**
 * @param filter - GLSL that defines NORMAL_BIAS, in texels, and `float filterSun(vec3 at, vec2 slope, float texel,
 * float height)`. That returns the light at a point in the atlas, given the surface's slope, a texel's size in metres,
 * and the height in the cascade.
 */
export function patchCascades(fragment: string, filter: string): string {
  return replaceInShader(beforeMain(fragment, declarations(filter)), '#include <lights_fragment_begin>', SHADING);
}
