import {
  DepthTexture,
  HalfFloatType,
  Scene,
  SRGBColorSpace,
  Vector4,
  WebGLRenderTarget,
  type Camera,
  type WebGLRenderer,
} from 'three';
import { ScreenPass } from '../../../render/renderer/screen-pass.js';

const SAMPLES = 4;
const COPY = 'uniform sampler2D picture; void main() { gl_FragColor = textureLod(picture, place, 0.0); }';

const viewport = new Vector4();
const nothing = new Scene();

function createTarget(samples: number): WebGLRenderTarget {
  const options = { type: HalfFloatType, colorSpace: SRGBColorSpace, samples, depthTexture: new DepthTexture(1, 1) };
  // As in the compositor, this gives the same colours and the same shaders as the canvas has.
  return Object.assign(new WebGLRenderTarget(1, 1, options), { isXRRenderTarget: true });
}

/**
 * A copy of the colour and the depth of one pane, taken just before its water is drawn. The scene is drawn only once.
 */
export class Backdrop {
  readonly copy = createTarget(0);
  /** The scene is drawn here if it would go straight to the canvas, whose depth cannot be read. */
  readonly #picture = createTarget(SAMPLES);
  readonly #pass = new ScreenPass(COPY);
  #taken = false;

  paint(three: WebGLRenderer, paintScene: () => void): void {
    this.#taken = false;
    if (three.getRenderTarget()) {
      paintScene();
      return;
    }
    const { width, height } = three.getViewport(viewport);
    this.#picture.setSize(width, height);
    three.setRenderTarget(this.#picture);
    paintScene();
    this.#pass.run(three, null, { picture: this.#picture.texture });
  }

  /** Copies what has been drawn so far. Only the first call for each picture does anything. */
  take(three: WebGLRenderer, camera: Camera): void {
    const target = three.getRenderTarget();
    if (this.#taken || !target?.depthTexture || !this.copy.depthTexture) return;
    this.#taken = true;
    const { autoClear } = three;
    three.autoClear = false;
    // three resolves a multisampled target at the end of each render.
    three.render(nothing, camera);
    this.copy.setSize(target.width, target.height);
    this.#pass.run(three, this.copy, { picture: target.texture });
    three.copyTextureToTexture(target.depthTexture, this.copy.depthTexture);
    three.setRenderTarget(target);
    three.autoClear = autoClear;
  }

  dispose(): void {
    for (const owned of [this.copy, this.#picture, this.#pass]) owned.dispose();
  }
}
