import { HalfFloatType, Vector2, WebGLRenderTarget, type Fog, type Texture, type WebGLRenderer } from 'three';
import { ScreenPass } from '../renderer/screen-pass.js';
import type { View } from '../renderer/view.js';

/** The occlusion radius in metres, and its limit as a fraction of the picture's height. */
const REACH = { metres: 0.7, share: 0.12 };
const TAPS = 12;
/** A taller picture is shaded at this many pixels high. */
const MAX_HEIGHT = 720;

// After McGuire et al., "Scalable Ambient Obscurance". Each pixel of a 4 × 4 block rotates the taps differently.
const OCCLUDE = /* glsl */ `
  uniform highp sampler2D depths;
  uniform mat4 unproject;
  uniform vec2 fogRange;
  uniform float lens;
  uniform bool flatLens;

  vec3 pointAt(ivec2 pixel) {
    ivec2 size = textureSize(depths, 0);
    float depth = texelFetch(depths, clamp(pixel, ivec2(0), size - 1), 0).r;
    vec4 point = unproject * vec4(vec3((vec2(pixel) + 0.5) / vec2(size), depth) * 2.0 - 1.0, 1.0);
    return point.xyz / point.w;
  }

  // The position's derivative, taken toward the neighbour that is on the same surface.
  vec3 along(ivec2 pixel, vec3 here, ivec2 way) {
    vec3 after = pointAt(pixel + way) - here, before = here - pointAt(pixel - way);
    bool inside = all(lessThan(pixel + way, textureSize(depths, 0)));
    return any(lessThan(pixel, way)) || (inside && abs(after.z) < abs(before.z)) ? after : before;
  }

  void main() {
    vec2 size = vec2(textureSize(depths, 0));
    ivec2 pixel = ivec2(place * size);
    vec3 here = pointAt(pixel);
    gl_FragColor = vec4(0.0, -here.z, 0.0, 1.0);
    if (texelFetch(depths, pixel, 0).r >= 1.0) return;
    vec3 normal = normalize(cross(along(pixel, here, ivec2(1, 0)), along(pixel, here, ivec2(0, 1))));
    float sharePerMetre = 0.5 * lens / (flatLens ? 1.0 : -here.z);
    float reach = min(${REACH.metres}, ${REACH.share} / sharePerMetre);
    ivec2 block = ivec2(gl_FragCoord.xy) & 3;
    float own = (float((block.x * 4 + block.y) * 7 & 15) + 0.5) / 16.0;
    float shade = 0.0;
    for (int i = 0; i < ${TAPS}; i++) {
      float share = (float(i) + fract(own * 5.0)) / ${TAPS}.0, angle = float(i) * 2.39996 + own * 6.28319;
      ivec2 tap = pixel + ivec2(round(vec2(cos(angle), sin(angle)) * (1.0 + share * reach * sharePerMetre * size.y)));
      if (any(lessThan(tap, ivec2(0))) || any(greaterThanEqual(tap, ivec2(size)))) continue;
      vec3 toward = pointAt(tap) - here;
      float away = length(toward);
      float rise = (dot(toward, normal) + here.z * 0.0005) / (away + 1e-4);
      shade += max(rise - 0.12, 0.0) * (1.0 - smoothstep(0.6, 1.8, away / reach));
    }
    gl_FragColor.r = shade / ${TAPS}.0 * (1.0 - smoothstep(fogRange.x, fogRange.y, -here.z));
  }
`;

// A depth-aware blur over a 4 × 4 block.
const SMOOTH = /* glsl */ `
  uniform sampler2D rough;
  void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(rough, 0) - 1;
    float depth = texelFetch(rough, pixel, 0).g;
    vec2 sum = vec2(0.0);
    for (int x = -2; x < 2; x++) for (int y = -2; y < 2; y++) {
      vec2 other = texelFetch(rough, clamp(pixel + ivec2(x, y), ivec2(0), last), 0).rg;
      sum += vec2(other.r, 1.0) * max(1e-3, 1.0 - abs(other.g - depth) / (0.05 * abs(depth) + 0.01));
    }
    gl_FragColor = vec4(sum.x / sum.y);
  }
`;

/** The fog range to use when there is no fog. */
const NO_FOG = { near: 1e8, far: 1e9 };

/** Screen-space ambient occlusion (SSAO). It needs only the depth buffer. */
export class ContactShadows {
  readonly #passes = [new ScreenPass(OCCLUDE), new ScreenPass(SMOOTH)];
  readonly #targets = this.#passes.map(() => new WebGLRenderTarget(1, 1, { type: HalfFloatType, depthBuffer: false }));
  readonly #fogRange = new Vector2();

  /** Returns a texture whose red is 0 in the open, and about 0.25 in a right-angled corner. */
  shade(three: WebGLRenderer, { width, height, depthTexture }: WebGLRenderTarget, { eye, scene }: View): Texture {
    const [rough, smooth] = this.#targets;
    const step = Math.ceil(height / MAX_HEIGHT);
    for (const target of this.#targets) target.setSize(Math.ceil(width / step), Math.ceil(height / step));
    const { near, far } = (scene.fog as Fog | null) ?? NO_FOG;
    this.#passes[0].run(three, rough, {
      depths: depthTexture,
      unproject: eye.projectionMatrixInverse,
      lens: eye.projectionMatrix.elements[5],
      flatLens: 'isOrthographicCamera' in eye,
      fogRange: this.#fogRange.set(near, far),
    });
    this.#passes[1].run(three, smooth, { rough: rough.texture });
    return smooth.texture;
  }

  dispose(): void {
    for (const owned of [...this.#passes, ...this.#targets]) owned.dispose();
  }
}
