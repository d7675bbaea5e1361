import { Color, ShaderMaterial } from 'three';
import type { Panorama } from './panorama.js';
import { BEHIND_ALL } from './sky.js';
import type { StageSky } from './stage-sky.js';

/** Fog is no brighter than this, in linear light, so that it keeps its hue. */
const MAX_FOG_BRIGHTNESS = 0.85;

// Alpha above 1 is the amount of glow; see post/glow.ts. A canvas clamps it.
const FRAGMENT = /* glsl */ `
  #include <common>
  #include <dithering_pars_fragment>
  uniform sampler2D picture;
  uniform float brightness, turn, haze;
  uniform vec3 hazeColor;
  varying vec3 ray;
  void main() {
    vec3 toward = normalize(ray);
    vec3 light = textureLod(picture, equirectUv(toward) + vec2(turn, 0.0), 0.0).rgb * brightness;
    gl_FragColor = vec4(light, 1.0);
    #include <tonemapping_fragment>
    float hidden = haze * (1.0 - smoothstep(0.0, 0.16, toward.y));
    gl_FragColor.rgb = mix(gl_FragColor.rgb, hazeColor, hidden);
    gl_FragColor.a += clamp(max3(light) * 0.5 - 1.5, 0.0, 2.0) * (1.0 - hidden);
    #include <colorspace_fragment>
    #include <dithering_fragment>
  }
`;

/** A panorama as one stage's sky. */
export class Backdrop {
  readonly panorama: Panorama;
  readonly material: ShaderMaterial;
  readonly #uniforms = {
    brightness: { value: 1 },
    turn: { value: 0 },
    haze: { value: 0 },
    hazeColor: { value: new Color() },
  };

  constructor(panorama: Panorama) {
    this.panorama = panorama;
    this.material = new ShaderMaterial({
      ...BEHIND_ALL,
      uniforms: { ...this.#uniforms, picture: { value: panorama.texture } },
      fragmentShader: FRAGMENT,
      toneMapped: panorama.hdr,
    });
  }

  /** Sets `out` to the fog colour that matches the horizon. */
  horizonColor(intensity: number, out: Color): void {
    const { r, g, b } = out.copy(this.panorama.horizon);
    out.multiplyScalar(Math.min(intensity, MAX_FOG_BRIGHTNESS / Math.max(r, g, b)));
  }

  /** The approximate perceived lightness at a given brightness, from 0 to 1. */
  lightness(brightness: number): number {
    const { r, g, b } = this.panorama.behind;
    return Math.sqrt((0.3 * r + 0.6 * g + 0.1 * b) * brightness);
  }

  /** @param fog - The horizon fades into this colour, as the far ground does. */
  update({ intensity, angle }: StageSky, exposure: number, fog: Color | null): void {
    const { brightness, turn, haze, hazeColor } = this.#uniforms;
    brightness.value = this.panorama.hdr ? intensity : intensity * exposure;
    turn.value = angle / 360;
    haze.value = fog ? 1 : 0;
    if (fog) hazeColor.value.copy(fog);
  }

  dispose(): void {
    this.material.dispose();
  }
}
