import { HalfFloatType, Vector2, WebGLRenderTarget, type Texture, type WebGLRenderer } from 'three';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import { ScreenPass } from '../renderer/screen-pass.js';

/** A taller picture is blurred at this many pixels high, so that halos are as wide and as cheap on any screen. */
const MAX_HEIGHT = 540;
const STRENGTH = 0.22;
/** From 0 to 1: the weight of the wide blurs against the narrow ones. */
const RADIUS = 0.35;

// Colours that additive blending pushes past white, such as sparks, also glow.
const GATHER = /* glsl */ `
  uniform sampler2D picture;
  uniform vec2 quarter;
  vec3 glowAt(vec2 at) {
    vec4 pixel = textureLod(picture, at, 0.0);
    vec3 light = sRGBTransferEOTF(clamp(pixel, 0.0, 2.0)).rgb;
    float peak = max(max(light.r, light.g), max(light.b, 1e-4));
    return light / peak * clamp(max(pixel.a, peak) - 1.0, 0.0, 3.0);
  }
  void main() {
    vec2 other = vec2(quarter.x, -quarter.y);
    gl_FragColor = vec4((glowAt(place + quarter) + glowAt(place - quarter) + glowAt(place + other) + glowAt(place - other)) / 4.0, 1.0);
  }
`;

/** The bloom pass: blurs the light of glowing pixels. */
export class Bloom {
  readonly #gather = new ScreenPass(GATHER);
  readonly #glow = new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false });
  readonly #blur = new UnrealBloomPass(new Vector2(1, 1), STRENGTH, RADIUS, 0);
  readonly #quarter = new Vector2();

  /** Returns linear light to add to the picture. */
  spread(three: WebGLRenderer, { width, height, texture }: WebGLRenderTarget, strength: number): Texture {
    const glow = this.#glow;
    const share = Math.min(1, MAX_HEIGHT / height);
    const [across, up] = [width, height].map((pixels) => Math.max(2, Math.round(pixels * share)));
    if (glow.width !== across || glow.height !== up) {
      glow.setSize(across, up);
      this.#blur.setSize(across, up);
    }
    this.#gather.run(three, glow, { picture: texture, quarter: this.#quarter.set(0.25 / across, 0.25 / up) });
    this.#blur.strength = STRENGTH * strength;
    this.#blur.render(three, glow, glow, 0, false);
    return this.#blur.renderTargetsHorizontal[0].texture;
  }

  dispose(): void {
    for (const owned of [this.#gather, this.#glow, this.#blur, this.#blur.materialHighPassFilter]) owned.dispose();
  }
}
