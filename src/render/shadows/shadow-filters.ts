import { replaceInShader } from '../materials/shader-source.js';

// three's filter rotates five samples by a random angle per pixel, which shows as grain. This one takes nine samples in
// a fixed pattern. It uses a receiver-plane depth bias, so a wide filter causes no acne, and the constant bias can be
// small enough for shadows to touch their casters.
const SOFT_SHADOWS = /* glsl */ `
#include <shadowmap_pars_fragment>
// The fraction of the cascaded sun's light that arrives. three's shadow mask does not include it.
float cascadeLight = 1.0;
#if defined(USE_SHADOWMAP) && defined(SHADOWMAP_TYPE_PCF)
  // A tent five texels wide, from three bilinear samples each way.
  float tentFilter(sampler2DShadow map, vec2 size, vec3 at, vec2 slope) {
    at.z -= dot(abs(slope), 1.0 / size);
    vec2 corner = floor(at.xy * size + 0.5), part = at.xy * size + 0.5 - corner;
    vec2 weights[3] = vec2[](4.0 - 3.0 * part, vec2(7.0), 1.0 + 3.0 * part);
    vec2 steps[3] = vec2[]((3.0 - 2.0 * part) / weights[0] - 2.0, (3.0 + part) / 7.0, part / weights[2] + 2.0);
    float light = 0.0;
    for (int i = 0; i < 3; i++) for (int j = 0; j < 3; j++) {
      vec2 tap = (corner - 0.5 + vec2(steps[i].x, steps[j].y)) / size;
      light += weights[i].x * weights[j].y * textureLod(map, vec3(tap, at.z + dot(tap - at.xy, slope)), 0.0);
    }
    return light / 144.0;
  }

  float tentShadow(sampler2DShadow map, vec2 size, float strength, float bias, float radius, vec4 coord) {
    vec3 at = coord.xyz / coord.w;
    vec3 plane = cross(dFdx(at) * size.x, dFdy(at) * size.x);
    vec2 slope = abs(plane.z) > 1e-12 ? clamp(-plane.xy / plane.z, -4.0, 4.0) : vec2(0.0);
    vec2 fromMiddle = abs(at.xy - 0.5) * 2.0;
    float rim = max(fromMiddle.x, fromMiddle.y);
    if (rim > 1.0 || at.z > 1.0) return 1.0;
    // Only a sun has w = 1. Its map ends somewhere in the view, so its shadows fade out and are not cut off.
    float fade = abs(coord.w - 1.0) < 1e-4 ? smoothstep(0.8, 1.0, rim) : 0.0;
    return mix(1.0, tentFilter(map, size, vec3(at.xy, at.z + bias), slope), strength * (1.0 - fade));
  }
  #define getShadow tentShadow

  #if NUM_POINT_LIGHT_SHADOWS > 0
    float cubeDepth(vec3 ray) { return max(max(abs(ray.x), abs(ray.y)), abs(ray.z)); }

    float tentPointShadow(samplerCubeShadow map, vec2 size, float strength, float bias, float radius, vec4 coord, float near, float far) {
      vec3 ray = coord.xyz;
      vec3 facing = normalize(cross(dFdx(ray), dFdy(ray)));
      float depth = cubeDepth(ray), texel = 2.0 * depth / size.x;
      if (depth < near || depth > far) return 1.0;
      ray -= facing * sign(dot(facing, ray)) * texel * 1.5;
      vec3 across = normalize(cross(ray, abs(ray.x) > abs(ray.z) ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
      vec3 up = normalize(cross(ray, across));
      float light = 0.0;
      for (float x = -1.0; x < 2.0; x++) for (float y = -1.0; y < 2.0; y++) {
        vec3 tap = ray + (across * x + up * y) * texel;
        tap *= clamp(dot(facing, ray) / dot(facing, tap), 0.8, 1.25);
        light += texture(map, vec4(tap, far * (1.0 - near / cubeDepth(tap)) / (far - near) + bias));
      }
      return mix(1.0, light / 9.0, strength);
    }
    #define getPointShadow tentPointShadow
  #endif
#endif
`;

/** Gives a fragment shader the kit's filters in place of three's. */
export function patchShadowFilters(fragment: string): string {
  return replaceInShader(fragment, '#include <shadowmap_pars_fragment>', SOFT_SHADOWS);
}
