import { NoBlending, ShaderMaterial, type WebGLRenderTarget, type WebGLRenderer } from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';

/** Covers the viewport with a 2 × 2 rectangle, whatever the camera. */
export const SCREEN_VERTEX = /* glsl */ `
  varying vec2 place;
  void main() {
    place = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }
`;

/** A full-screen fragment shader. Its varying `place` is the UV coordinate, from 0 to 1. */
export class ScreenPass {
  readonly #material: ShaderMaterial;
  readonly #quad: FullScreenQuad;

  constructor(fragment: string) {
    this.#material = new ShaderMaterial({
      vertexShader: SCREEN_VERTEX,
      fragmentShader: `varying vec2 place;\n${fragment}`,
      blending: NoBlending,
      depthTest: false,
      depthWrite: false,
      toneMapped: false,
    });
    this.#quad = new FullScreenQuad(this.#material);
  }

  /** Draws the pass. Every call must give the same uniform names. */
  run(three: WebGLRenderer, target: WebGLRenderTarget | null, values: Record<string, unknown>): void {
    const { uniforms } = this.#material;
    for (const [name, value] of Object.entries(values)) (uniforms[name] ??= { value }).value = value;
    three.setRenderTarget(target);
    this.#quad.render(three);
  }

  dispose(): void {
    this.#material.dispose();
    this.#quad.dispose();
  }
}
