import { Matrix3, Matrix4, Quaternion, Vector2, Vector3, Vector4, type WebGLRenderTarget } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import { SHADOW_TEXELS, type LightProxy } from '../lights/light-proxy.js';
import type { ShadowFilterName } from '../lights/stage-light.js';
import type { ShaderPart } from '../materials/shader-patches.js';
import { RenderSystem } from '../render-system.js';
import { View } from '../renderer/view.js';
import { AtlasLight } from './cascade-atlas.js';
import { CascadeFit } from './cascade-fit.js';
import { HALF_DEPTH, MAX_CASCADES, patchCascades } from './cascade-shader.js';
import { createFilter } from './soft-filters.js';
import { DEPTH, snapToTexels } from './sun-shadow.js';

/** How a sun's shadow maps are read. */
export interface ShadowFilter {
  readonly name: ShadowFilterName;
  /** See `patchCascades`. */
  readonly code: string;
  /** Whether the filter needs depth values, and not only depth comparisons. */
  readonly readsDepth: boolean;
  /** Divides the maps' resolution. The maps also snap to multiples of this many texels. */
  readonly coarseness: number;
  /** Called when the cascades have been fitted, to add its own uniforms. */
  prepare?(atlas: WebGLRenderTarget, uniforms: Record<string, unknown>): void;
  dispose?(): void;
}

const PCF: ShadowFilter = {
  name: 'pcf',
  readsDepth: false,
  coarseness: 1,
  code: /* glsl */ `
    #define NORMAL_BIAS 1.0
    float filterSun(vec3 at, vec2 slope, float texel, float height) { return tentFilter(atlas, atlasSize, at, slope); }
  `,
};

const toSun = new Quaternion();
const quaternion = new Quaternion();
const matrix = new Matrix4();
const eyePosition = new Vector3();

/** Cascaded shadow maps for one sun. */
export class Cascades implements ShaderPart {
  readonly uniforms = {
    cascades: Array.from({ length: MAX_CASCADES }, () => new Vector4()),
    cascadeCount: 0,
    atlas: null as unknown,
    atlasSize: new Vector2(),
    atlasDepth: new Vector2(),
    viewToSun: new Matrix3(),
    sunSoftness: 1,
  };
  readonly #view: View;
  readonly #fitting: CascadeFit;
  readonly #caster = new AtlasLight();
  #filter = PCF;
  #sun: LightProxy | null = null;

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    this.#fitting = new CascadeFit(this.#view, runtime.system(RenderSystem));
    this.#view.scene.add(this.#caster);
    this.#view.shading.add(this);
  }

  get key(): string {
    return `cascades ${this.#filter.name}`;
  }

  patch(fragment: string): string {
    return patchCascades(fragment, this.#filter.code);
  }

  /** Takes over the shadows of a sun that is in the scene. */
  serve(sun: LightProxy): void {
    const { light, element } = (this.#sun = sun);
    const { scene, renderer } = this.#view;
    light.castShadow = false;
    // The shader identifies this sun by its index among the lights.
    scene.children.unshift(...scene.children.splice(scene.children.indexOf(light), 1));

    const name = element.shadowFilter;
    if (name === this.#filter.name) return;
    this.#filter.dispose?.();
    this.#filter = PCF;
    if (name === 'pcf' || !renderer) return;
    if (renderer.three.extensions.has('EXT_color_buffer_float')) this.#filter = createFilter(name, scene);
    else
      element.elementRecord.report({
        attribute: 'shadow-filter',
        value: name,
        text: 'this GPU cannot draw it; using pcf.',
      });
  }

  /** @param share - The fraction of the maps' full resolution. */
  fit(share: number): void {
    if (!this.#sun) return;
    const { light, element } = this.#sun;
    const { uniforms } = this;
    const { eye, renderer } = this.#view;
    const { shadow } = this.#caster;
    const { coarseness, readsDepth } = this.#filter;
    const widest = (renderer?.three.capabilities.maxTextureSize ?? Infinity) / MAX_CASCADES;
    const texels = Math.min((SHADOW_TEXELS.sun * share) / coarseness, widest);

    toSun.copy(light.quaternion).invert();
    const cascades = this.#fitting.fit(toSun, element.cascades ?? 1);
    for (const { centre, radius } of cascades) snapToTexels(centre, (2 * radius * coarseness) / texels);
    const top = Math.max(...cascades.map(({ centre, radius }) => centre.z + radius * DEPTH));
    const depth = top - Math.min(...cascades.map(({ centre, radius }) => centre.z - radius * HALF_DEPTH));
    const atlas = shadow.reserve(texels, cascades.length, readsDepth);
    shadow.aim(cascades, light.quaternion, top, depth);
    shadow.autoUpdate = light.intensity > 0;

    // Positions are relative to the camera, so that they stay precise in 32-bit floats far from the origin.
    const { x, y, z } = eyePosition.copy(eye.position).applyQuaternion(toSun);
    cascades.forEach(({ centre, radius }, i) =>
      uniforms.cascades[i].set(centre.x - x, centre.y - y, centre.z - z, radius),
    );
    uniforms.cascadeCount = shadow.autoUpdate ? cascades.length : 0;
    uniforms.atlas = atlas.depthTexture;
    uniforms.atlasSize.set(atlas.width, atlas.height);
    uniforms.atlasDepth.set(top - z, depth);
    uniforms.viewToSun.setFromMatrix4(
      matrix.makeRotationFromQuaternion(quaternion.multiplyQuaternions(toSun, eye.quaternion)),
    );
    uniforms.sunSoftness = element.softness;
    this.#filter.prepare?.(atlas, uniforms);
  }

  dispose(): void {
    this.#view.shading.delete(this);
    this.#caster.removeFromParent().shadow.dispose();
    this.#filter.dispose?.();
  }
}
