import { DepthTexture, HalfFloatType, SRGBColorSpace, Vector2, Vector4, WebGLRenderTarget } from 'three';
import type { Texture, WebGLRenderer } from 'three';
import { ScreenPass } from '../renderer/screen-pass.js';
import type { PostProcessor, View } from '../renderer/view.js';
import { Bloom } from './bloom.js';
import { ContactShadows } from './contact-shadows.js';
import { GLOW } from './glow.js';
import { GRADE, gradeUniforms, isGraded } from './grade.js';
import type { StageEffects } from './stage-effects.js';
import { withToneMapping } from './tone-mapping.js';

const SAMPLES = 4;
/** At strength 1, a right-angled corner keeps about e^(−this / 4) of its brightness. */
const CONTACT_DARKNESS = 2.4;

// The colours are premultiplied, so that shade and glow also show over the page behind a transparent stage.
const COMBINE = /* glsl */ `
  #include <common>
  uniform sampler2D picture, shade, halo;
  uniform float darkness;
  uniform bool blooms;
  uniform vec2 blocks;
  ${GRADE}
  void main() {
    // Every block is a whole number of pixels. What does not fit is cut off at the edges.
    vec2 size = vec2(textureSize(picture, 0));
    vec2 at = (floor(place * blocks + (size - blocks) * 0.499) + 0.5) / size;
    vec4 pixel = textureLod(picture, at, 0.0);
    float open = exp(-darkness * textureLod(shade, at, 0.0).r * saturate(2.0 - pixel.a));
    pixel = saturate(pixel);
    pixel = vec4(pixel.rgb * open, 1.0 - (1.0 - pixel.a) * open);
    if (blooms) {
      vec3 light = sRGBTransferEOTF(pixel).rgb, added = 1.0 - exp(-textureLod(halo, at, 0.0).rgb);
      vec3 shown = sRGBTransferOETF(vec4(light + (1.0 - light) * added, 1.0)).rgb;
      shown += (rand(gl_FragCoord.xy) - 0.5) / 255.0 * saturate(max3(added) * 1000.0);
      pixel = vec4(shown, min(1.0, pixel.a + max3(max(shown - pixel.rgb, 0.0))));
    }
    gl_FragColor = graded(pixel, at);
  }
`;

/** The render target and effect passes of one pane. */
class PaneBuffers {
  readonly picture = new WebGLRenderTarget(1, 1, {
    type: HalfFloatType,
    colorSpace: SRGBColorSpace,
    samples: SAMPLES,
    depthTexture: new DepthTexture(1, 1),
  });
  readonly bloom = new Bloom();
  readonly contactShadows = new ContactShadows();

  constructor() {
    // This makes three tone map and encode as it does for the canvas, with the same shaders. The background, the sky,
    // sprites and blending therefore have the same colours as without effects.
    Object.assign(this.picture, { isXRRenderTarget: true });
  }

  dispose(): void {
    for (const owned of [this.picture, this.bloom, this.contactShadows]) owned.dispose();
  }
}

const viewport = new Vector4();
const blocks = new Vector2();

/** Draws each pane into a target, and from there to the canvas with its effects. */
export class Compositor implements PostProcessor {
  effects: StageEffects;
  readonly #view: View;
  /** One per pane, since panes differ in size and resizing a target is slow. */
  readonly #buffers: PaneBuffers[] = [];
  readonly #combine = new ScreenPass(COMBINE);
  #compiled = false;

  constructor(view: View, effects: StageEffects) {
    this.effects = effects;
    this.#view = view;
    view.shading.add(GLOW);
  }

  paint(three: WebGLRenderer, paintScene: () => void): void {
    const view = this.#view;
    const { effects } = this;
    const [bloom, contactShadows] = [effects.bloom ?? 0, effects.contactShadows ?? 0];
    const { width, height } = three.getViewport(viewport);
    const pixelRatio = height / (view.height * view.pane.viewport.height);
    const block = effects.pixelate ? Math.max(1, Math.round(effects.pixelate * pixelRatio)) : 1;
    const [across, up] = [width, height].map((pixels) => Math.ceil(pixels / block));
    const combine = (picture: Texture | null, shade: Texture | null, halo: Texture | null): void =>
      this.#combine.run(three, null, {
        picture,
        shade,
        darkness: contactShadows * CONTACT_DARKNESS,
        halo,
        blooms: bloom > 0,
        blocks: blocks.set(width / block, height / block),
        ...gradeUniforms(effects),
      });

    if (!bloom && !contactShadows && block === 1 && !isGraded(effects)) {
      // An effect that is switched on during play must not stall a frame. The scene covers what this draws.
      if (!this.#compiled) {
        combine(null, null, null);
        three.info.reset();
      }
      this.#compiled = true;
      withToneMapping(three, effects.toneMapping, paintScene);
      return;
    }

    for (const unused of this.#buffers.splice(view.panes.length)) unused?.dispose();
    const buffers = (this.#buffers[view.panes.indexOf(view.pane)] ??= new PaneBuffers());
    const { picture } = buffers;
    // Antialiasing would blur the blocks.
    const samples = block > 1 ? 0 : SAMPLES;
    if (picture.samples !== samples) picture.dispose();
    picture.samples = samples;
    picture.setSize(across, up);
    three.setRenderTarget(picture);
    withToneMapping(three, effects.toneMapping, paintScene);
    combine(
      picture.texture,
      contactShadows ? buffers.contactShadows.shade(three, picture, view) : null,
      bloom ? buffers.bloom.spread(three, picture, bloom) : null,
    );
  }

  dispose(): void {
    this.#view.shading.delete(GLOW);
    this.#combine.dispose();
    this.#buffers.forEach((buffers) => buffers.dispose());
  }
}
