import { Vector3 } from 'three';
import { rgba } from '../../core/attributes/color.js';
import type { StageEffects } from './stage-effects.js';

/**
 * Colour grading and the vignette, on a premultiplied sRGB pixel. Saturation and contrast match the CSS filters. The
 * vignette also shades the page behind a transparent stage.
 */
export const GRADE = /* glsl */ `
  uniform float saturation, contrast, vignette;
  uniform vec3 tint;
  vec4 graded(vec4 pixel, vec2 at) {
    vec3 color = mix(vec3(dot(pixel.rgb, vec3(0.213, 0.715, 0.072))), pixel.rgb, saturation);
    color = mix(vec3(0.5 * pixel.a), color, contrast);
    // A glow over a transparent stage may be brighter than its alpha.
    color = clamp(color, vec3(0.0), max(pixel.rgb, pixel.a)) * tint;
    float shade = vignette * smoothstep(0.25, 0.72, distance(at, vec2(0.5)));
    color *= 1.0 - shade;
    if (shade > 0.0) color += (rand(at) - 0.5) / 255.0;
    return vec4(color, mix(pixel.a, 1.0, shade));
  }
`;

const filter = new Vector3();

export function isGraded({ saturation, contrast, tint, vignette }: StageEffects): boolean {
  return saturation !== 1 || contrast !== 1 || Boolean(vignette) || (tint !== null && rgba(tint)[3] > 0);
}

export function gradeUniforms({ saturation, contrast, tint, vignette }: StageEffects): Record<string, unknown> {
  const [red, green, blue, strength] = rgba(tint ?? 'white');
  filter.set(red, green, blue).subScalar(1).multiplyScalar(strength).addScalar(1);
  return { saturation, contrast, tint: filter, vignette: vignette ?? 0 };
}
