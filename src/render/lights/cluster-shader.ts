import { beforeMain, replaceInShader } from '../materials/shader-source.js';

/** Slices along each world axis. The index wraps around, so the grid is unbounded. */
export const SLICES = 256;
/** A texel has one bit for each of this many lights. Two texels cover `MAX_LIGHTS`. */
export const LIGHTS_PER_TEXEL = 128;
/**
 * Rows of the light table that have a column per light. Before them come two rows per axis, with a column per slice.
 */
export const ROW = { place: 6, color: 7, axis: 8, up: 9, count: 10 };
/** The `w` of a light's colour texel. For a spot, it is instead the cosine of the inner cone angle. */
export const KIND = { point: -2, panel: 2 };

const DECLARATIONS = /* glsl */ `
#ifdef RE_Direct
  uniform highp usampler2D lampTable;
  uniform int lampCount;
  uniform float slicesPerMetre;

  uvec4 lampsIn(int slice, int row) { return texelFetch(lampTable, ivec2(slice, row), 0); }
  vec4 lampData(int lamp, int row) { return uintBitsToFloat(texelFetch(lampTable, ivec2(lamp, row), 0)); }
#endif
`;

// A cluster is where three slices cross, and its lights are those that reach all three.
const SHADING = /* glsl */ `
#include <lights_fragment_begin>
{
  #ifdef STANDARD
    // three computes this only when the scene has three.js lights.
    material.multiScatteringCompensation = 1.0 + material.specularColorBlended * (1.0 / (material.dfg.x + material.dfg.y) - 1.0);
  #endif
  #ifdef PANELS
    preparePanels(geometryNormal, geometryViewDir, material);
  #endif
  mat3 toView = mat3(viewMatrix);
  vec3 here = (geometryPosition - viewMatrix[3].xyz) * toView;
  ivec3 slice = ivec3(floor(here * slicesPerMetre)) & ${SLICES - 1};
  for (int page = 0; page * ${LIGHTS_PER_TEXEL} < lampCount; page++) {
    uvec4 bits = lampsIn(slice.x, page) & lampsIn(slice.y, 2 + page) & lampsIn(slice.z, 4 + page);
    int first = page * ${LIGHTS_PER_TEXEL};
    while (bits != uvec4(0u)) {
      for (; bits.x == 0u; first += 32) bits = uvec4(bits.yzw, 0u);
      uint lowest = bits.x & (~bits.x + 1u);
      bits.x ^= lowest;
      int lamp = first + int(floatBitsToUint(float(lowest)) >> 23) - 127;

      vec4 place = lampData(lamp, ${ROW.place});
      vec3 toLamp = place.xyz - here;
      float away2 = dot(toLamp, toLamp), window = 1.0 - pow2(away2 * place.w);
      if (window <= 0.0) continue;
      vec4 color = lampData(lamp, ${ROW.color});
      color.rgb *= window * window;
      #ifdef PANELS
        if (color.w > 1.5) {
          vec3 across = toView * lampData(lamp, ${ROW.axis}).xyz, up = toView * lampData(lamp, ${ROW.up}).xyz;
          shinePanel(toView * toLamp, across, up, color.rgb, geometryNormal, geometryViewDir, material.diffuseContribution, reflectedLight);
          continue;
        }
      #endif
      toLamp *= inversesqrt(max(away2, 1e-12));
      if (color.w > 1.5) {
        // For a material without area lights, a panel is a point that shines as its whole face does from afar.
        vec3 face = cross(lampData(lamp, ${ROW.axis}).xyz, lampData(lamp, ${ROW.up}).xyz);
        color.rgb *= 4.0 * max(dot(toLamp, face), 0.0);
      } else if (color.w > -1.5) {
        vec4 axis = lampData(lamp, ${ROW.axis});
        color.rgb *= smoothstep(axis.w, color.w, -dot(toLamp, axis.xyz));
      }
      directLight = IncidentLight(color.rgb / max(away2, 0.01), toView * toLamp, true);
      RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);
    }
  }
}
`;

export function patchClusters(fragment: string): string {
  return replaceInShader(beforeMain(fragment, DECLARATIONS), '#include <lights_fragment_begin>', SHADING);
}
