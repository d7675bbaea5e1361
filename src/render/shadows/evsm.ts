import {
  BufferGeometry,
  FloatType,
  Mesh,
  MeshBasicMaterial,
  NearestFilter,
  WebGLRenderTarget,
  type Object3D,
  type WebGLRenderer,
} from 'three';
import { ScreenPass } from '../renderer/screen-pass.js';
import { CASCADE_UNIFORMS, HALF_DEPTH } from './cascade-shader.js';
import type { ShadowFilter } from './cascades.js';

/** The largest exponent whose squared warp fits in a float. */
const EXPONENT = '40.0';
/** The blur's standard deviation, in texels of the moments. */
const BLUR = 1.1;
/** Light bleeding reduction: light up to this fraction, which leaks where shadows overlap, is removed. */
const LEAK = 0.25;

const BLURRING = /* glsl */ `
  ${CASCADE_UNIFORMS}
  uniform highp sampler2D source;
  float deviation() { return max(${BLUR} * sunSoftness, 0.4); }
  float bell(float texels) { return exp(-0.5 * texels * texels / (deviation() * deviation())); }
`;

// Planes cast no shadows and so are not in the map. The third channel is the fraction of a texel that has a caster.
const WARP_AND_BLUR_ACROSS = /* glsl */ `
  ${BLURRING}
  void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * 2;
    vec4 cascade = cascades[corner.x / int(atlasSize.y)];
    int reach = int(ceil(deviation() * 4.5));
    vec4 sum = vec4(0.0);
    for (int x = 1 - reach; x <= reach; x++) for (int y = 0; y < 2; y++) {
      float stored = texelFetch(source, ivec2(clamp(corner.x + x, 0, int(atlasSize.x) - 1), corner.y + y), 0).r;
      float height = (atlasDepth.x - (1.0 - stored) * atlasDepth.y - cascade.z) / (cascade.w * ${HALF_DEPTH}.0);
      float warped = exp(-${EXPONENT} * clamp(height, -1.0, 1.0));
      sum += bell((float(x) - 0.5) * 0.5) * vec4(stored < 1.0 ? vec3(warped, warped * warped, 1.0) : vec3(0.0), 1.0);
    }
    gl_FragColor = sum / sum.w;
  }
`;

const BLUR_UP = /* glsl */ `
  ${BLURRING}
  void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    int reach = int(ceil(deviation() * 2.2)), last = int(atlasSize.y) / 2 - 1;
    vec4 sum = vec4(0.0);
    for (int y = -reach; y <= reach; y++) sum += bell(float(y)) * texelFetch(source, ivec2(at.x, clamp(at.y + y, 0, last)), 0);
    gl_FragColor = sum / sum.w;
  }
`;

function momentsTarget(): WebGLRenderTarget {
  const filters = { minFilter: NearestFilter, magFilter: NearestFilter };
  return new WebGLRenderTarget(1, 1, { ...filters, type: FloatType, depthBuffer: false });
}

/** Exponential variance shadow maps (Lauritzen, 2008): the map itself is blurred, so a pixel reads it only once. */
export class Evsm implements ShadowFilter {
  readonly name = 'evsm';
  readonly readsDepth = true;
  readonly coarseness = 2;
  // Not every GPU can filter floats, so the shader does.
  readonly code = /* glsl */ `
    #define NORMAL_BIAS (1.0 + sunSoftness)
    uniform highp sampler2D atlasMoments;

    float filterSun(vec3 at, vec2 slope, float texel, float height) {
      vec2 place = at.xy * atlasSize * 0.5 - 0.5, part = fract(place);
      ivec2 corner = ivec2(place);
      vec3 moments = mix(
        mix(texelFetch(atlasMoments, corner, 0), texelFetch(atlasMoments, corner + ivec2(1, 0), 0), part.x),
        mix(texelFetch(atlasMoments, corner + ivec2(0, 1), 0), texelFetch(atlasMoments, corner + ivec2(1, 1), 0), part.x),
        part.y
      ).xyz;
      if (moments.z < 1e-4) return 1.0;
      // Relative to the surface's own warped depth, which keeps the squares within a float's range.
      float own = exp(-${EXPONENT} * height);
      float mean = moments.x / moments.z / own, meanSquare = moments.y / moments.z / own / own;
      if (mean >= 1.0) return 1.0;
      float variance = max(meanSquare - mean * mean, 1e-6);
      float bound = variance / (variance + pow2(1.0 - mean));
      return mix(1.0, saturate((bound - ${LEAK}) / (1.0 - ${LEAK})), moments.z);
    }
  `;
  readonly #passes = [new ScreenPass(WARP_AND_BLUR_ACROSS), new ScreenPass(BLUR_UP)];
  readonly #targets = [momentsTarget(), momentsTarget()];
  /** An empty mesh whose `onBeforeRender` runs after the shadow maps are drawn and before anything reads them. */
  readonly #hook = new Mesh(new BufferGeometry(), new MeshBasicMaterial());

  constructor(scene: Object3D) {
    this.#hook.frustumCulled = false;
    this.#hook.renderOrder = Number.MIN_SAFE_INTEGER;
    scene.add(this.#hook);
  }

  prepare(atlas: WebGLRenderTarget, uniforms: Record<string, unknown>): void {
    for (const target of this.#targets) target.setSize(atlas.width / 2, atlas.height / 2);
    uniforms.atlasMoments = this.#targets[1].texture;
    this.#hook.onBeforeRender = (three) => this.#blur(three, atlas, uniforms);
  }

  dispose(): void {
    const { geometry, material } = this.#hook.removeFromParent();
    for (const owned of [...this.#passes, ...this.#targets, geometry, material]) owned.dispose();
  }

  #blur(three: WebGLRenderer, atlas: WebGLRenderTarget, uniforms: Record<string, unknown>): void {
    if (!uniforms.cascadeCount) return;
    const picture = three.getRenderTarget();
    const [halfway, moments] = this.#targets;
    this.#passes[0].run(three, halfway, { ...uniforms, source: atlas.texture });
    this.#passes[1].run(three, moments, { ...uniforms, source: halfway.texture });
    three.setRenderTarget(picture);
  }
}
