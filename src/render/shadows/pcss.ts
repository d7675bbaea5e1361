import type { ShadowFilter } from './cascades.js';

/** Half the penumbra's width per metre from the caster. This is a hazy sun, five times as wide as the real one. */
const SPREAD = 0.025;
/** Half the widest penumbra, as a fraction of a map's width. It must fit in the margin that the cascades leave. */
const MAX_RADIUS = 0.012;
const TAPS = { search: 16, filter: 32 };

/** Points spread evenly over a disc of radius 1, on a sunflower's spiral. */
function disc(name: string, count: number): string {
  const points = Array.from({ length: count }, (_, i) => {
    const [radius, angle] = [Math.sqrt((i + 0.5) / count), i * Math.PI * (3 - Math.sqrt(5))];
    return `vec2(${(radius * Math.cos(angle)).toFixed(4)}, ${(radius * Math.sin(angle)).toFixed(4)})`;
  });
  return `const vec2 ${name}[${count}] = vec2[](${points.join()});`;
}

/** Percentage-closer soft shadows (Fernando, 2005): finds the distance to the casters, and blurs in proportion. */
export const PCSS: ShadowFilter = {
  name: 'pcss',
  readsDepth: true,
  coarseness: 1,
  prepare(atlas, uniforms) {
    uniforms.atlasHeights = atlas.texture;
  },
  code: /* glsl */ `
    #define NORMAL_BIAS 1.5
    uniform highp sampler2D atlasHeights;
    ${disc('SEARCH', TAPS.search)}
    ${disc('FILTER', TAPS.filter)}

    float filterSun(vec3 at, vec2 slope, float texel, float height) {
      at.z -= dot(abs(slope), 1.0 / atlasSize);
      // Texels of blur for each unit of the map's depth.
      float spread = ${SPREAD} * sunSoftness * atlasDepth.y / texel;
      float widest = clamp(${SPREAD} * sunSoftness * 10.0 / texel, 2.0, ${MAX_RADIUS} * atlasSize.y);
      float gap = 0.0, weights = 0.0;
      for (int i = 0; i < ${TAPS.search}; i++) {
        // Closer together in the middle, where the caster of a thin, sharp shadow is.
        vec2 texels = SEARCH[i] * length(SEARCH[i]) * widest, offset = texels / atlasSize;
        float stored = textureLod(atlasHeights, at.xy + offset, 0.0).r;
        float above = at.z + dot(offset, slope) - (1.0 - stored);
        if (stored >= 1.0 || above <= 0.0) continue;
        float weight = 1.0 / (1.0 + length(texels));
        gap += above * weight;
        weights += weight;
      }
      vec2 radius = clamp(gap / max(weights, 1e-6) * spread, 1.5, widest) / atlasSize;
      if (weights == 0.0) return textureLod(atlas, at, 0.0);
      float light = 0.0;
      for (int i = 0; i < ${TAPS.filter}; i++) {
        vec2 offset = FILTER[i] * radius;
        light += textureLod(atlas, at + vec3(offset, dot(offset, slope)), 0.0);
      }
      return light / ${TAPS.filter}.0;
    }
  `,
};
