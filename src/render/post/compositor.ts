import { DepthTexture, HalfFloatType, SRGBColorSpace, Vector4, WebGLRenderTarget, type WebGLRenderer } from 'three';
import { ScreenPass } from '../renderer/screen-pass.js';
import type { PostProcessor, View } from '../renderer/view.js';
import { Bloom } from './bloom.js';
import { ContactShadows } from './contact-shadows.js';
import { GLOW } from './glow.js';
import type { StageEffects } from './stage-effects.js';

const SAMPLES = 4;
/** At strength 1, a right-angled corner keeps about e^(−this / 4) of its brightness. */
const CONTACT_DARKNESS = 2.4;

// The colours are premultiplied, so that shade and glow also show over the page behind a transparent stage.
const COMBINE = /* glsl */ `
  #include <common>
  uniform sampler2D picture, shade, halo;
  uniform float darkness;
  uniform bool blooms;
  void main() {
    vec4 pixel = textureLod(picture, place, 0.0);
    float open = exp(-darkness * textureLod(shade, place, 0.0).r * saturate(2.0 - pixel.a));
    pixel = saturate(pixel);
    pixel = vec4(pixel.rgb * open, 1.0 - (1.0 - pixel.a) * open);
    if (blooms) {
      vec3 light = sRGBTransferEOTF(pixel).rgb, added = 1.0 - exp(-textureLod(halo, place, 0.0).rgb);
      vec3 shown = sRGBTransferOETF(vec4(light + (1.0 - light) * added, 1.0)).rgb;
      shown += (rand(gl_FragCoord.xy) - 0.5) / 255.0 * saturate(max3(added) * 1000.0);
      pixel = vec4(shown, min(1.0, pixel.a + max3(max(shown - pixel.rgb, 0.0))));
    }
    gl_FragColor = pixel;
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

/** Draws each pane into a target, and from there to the canvas with its contact shadows and bloom. */
export class Compositor implements PostProcessor {
  effects: Pick<StageEffects, 'bloom' | 'contactShadows'> = { bloom: 0, contactShadows: 0 };
  readonly #view: View;
  /** One per pane, since panes differ in size and resizing a target is slow. */
  readonly #buffers: PaneBuffers[] = [];
  readonly #combine = new ScreenPass(COMBINE);

  constructor(view: View) {
    this.#view = view;
    view.shading.add(GLOW);
  }

  paint(three: WebGLRenderer, paintScene: () => void): void {
    const view = this.#view;
    const [bloom, contactShadows] = [this.effects.bloom ?? 0, this.effects.contactShadows ?? 0];
    for (const unused of this.#buffers.splice(view.panes.length)) unused?.dispose();
    const buffers = (this.#buffers[view.panes.indexOf(view.pane)] ??= new PaneBuffers());
    const { picture } = buffers;
    const { width, height } = three.getViewport(viewport);
    picture.setSize(width, height);
    three.setRenderTarget(picture);
    paintScene();
    this.#combine.run(three, null, {
      picture: picture.texture,
      shade: contactShadows ? buffers.contactShadows.shade(three, picture, view) : null,
      darkness: contactShadows * CONTACT_DARKNESS,
      halo: bloom ? buffers.bloom.spread(three, picture, bloom) : null,
      blooms: bloom > 0,
    });
  }

  dispose(): void {
    this.#view.shading.delete(GLOW);
    this.#combine.dispose();
    this.#buffers.forEach((buffers) => buffers.dispose());
  }
}
