import type { IUniform, Material, WebGLProgramParametersWithUniforms } from 'three';
import { patchShadowFilters } from '../shadows/shadow-filters.js';

/** Code that a stage adds to the fragment shader of each of the kit's materials. */
export interface ShaderPart {
  /** Parts with one key patch alike. */
  readonly key: string;
  /** By name; read before each picture. */
  readonly uniforms: Readonly<Record<string, unknown>>;
  patch(fragment: string): string;
}

/** Stages share materials and draw in turn, so these are of the stage that is being drawn. */
let parts: readonly ShaderPart[] = [];
let partsKey = '';
/** Never emptied: three gives all of a material's shaders the uniforms of the one that it compiled last. */
const uniforms: Record<string, IUniform> = {};
/** The kit's hooks, by which its materials are known. A page may put its own in their place. */
const hooks = new WeakSet<object>();

/** Sets the parts with which the kit's materials are drawn from now on. */
export function useShading(wanted: ReadonlySet<ShaderPart>): void {
  parts = [...wanted].sort((a, b) => (a.key < b.key ? -1 : 1));
  partsKey = parts.map(({ key }) => key).join();
  for (const part of parts) {
    for (const [name, value] of Object.entries(part.uniforms)) (uniforms[name] ??= { value }).value = value;
  }
}

/**
 * Makes a material one of the kit's. three's own chunks stay as they are, since the page may use three too.
 * @param key - Names what `edit` does to its shaders.
 */
export function patchMaterial(
  material: Material,
  key = '',
  edit?: (shader: WebGLProgramParametersWithUniforms) => void,
): void {
  let drawnWith = partsKey;
  material.customProgramCacheKey = () => `hybrid-stage ${key} ${partsKey}`;
  material.onBeforeRender = () => {
    if (drawnWith !== partsKey) material.needsUpdate = true;
    drawnWith = partsKey;
  };
  const hook = (shader: WebGLProgramParametersWithUniforms): void => {
    shader.fragmentShader = parts.reduce((code, part) => part.patch(code), patchShadowFilters(shader.fragmentShader));
    Object.assign(shader.uniforms, uniforms);
    edit?.(shader);
  };
  hooks.add((material.onBeforeCompile = hook));
}

/** Whether a material is a page's own and takes light, in which case it knows only of three's lights. */
export function needsPlainLights(material: Material): boolean {
  const { onBeforeCompile } = material as { onBeforeCompile: object };
  if (hooks.has(onBeforeCompile)) return false;
  return 'emissive' in material || 'isShadowMaterial' in material || isLitShader(material);
}

function isLitShader(material: Material): boolean {
  return 'lights' in material && material.lights === true;
}

/** Puts declarations after all of three's. */
export function beforeMain(fragment: string, code: string): string {
  return fragment.replace('void main() {', `${code}\nvoid main() {`);
}
