import { CustomToneMapping, ShaderChunk, type WebGLRenderer } from 'three';
import { TONE_MAPPINGS, type StageEffects } from './stage-effects.js';

type Curve = StageEffects['toneMapping'];

/** three's functions, without their common ending. */
const FUNCTIONS: Record<Curve, string> = {
  neutral: 'Neutral',
  aces: 'ACESFilmic',
  agx: 'AgX',
  reinhard: 'Reinhard',
  none: 'Linear',
};
const CURVE_BITS = 0b111;

const ALL_CURVES = /* glsl */ `
#define CustomToneMapping placeholderToneMapping
${ShaderChunk.tonemapping_pars_fragment}
#undef CustomToneMapping
vec3 CustomToneMapping(vec3 color) {
  int curve = floatBitsToInt(toneMappingExposure) & ${CURVE_BITS};
  ${TONE_MAPPINGS.map((name, i) => `if (curve == ${i}) return ${FUNCTIONS[name]}ToneMapping(color);`).join('\n')}
  return color;
}
`;

const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

/**
 * Draws with a curve. three would compile every material again for each curve, so these shaders have them all. The
 * exposure is the one uniform that three gives every material, a page's too, and its last three bits choose the curve.
 * three's chunk is replaced only during the call, since the page may use three too.
 */
export function withToneMapping(three: WebGLRenderer, curve: Curve, paint: () => void): void {
  const { toneMapping, toneMappingExposure } = three;
  const chunk = ShaderChunk.tonemapping_pars_fragment;
  float[0] = toneMappingExposure;
  bits[0] = (bits[0] & ~CURVE_BITS) | TONE_MAPPINGS.indexOf(curve);
  Object.assign(three, { toneMapping: CustomToneMapping, toneMappingExposure: float[0] });
  ShaderChunk.tonemapping_pars_fragment = ALL_CURVES;
  try {
    paint();
  } finally {
    ShaderChunk.tonemapping_pars_fragment = chunk;
    Object.assign(three, { toneMapping, toneMappingExposure });
  }
}
