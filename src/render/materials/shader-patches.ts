import type { IUniform, Material, WebGLProgramParametersWithUniforms } from 'three';
import { patchShadowFilters } from '../shadows/shadow-filters.js';

/** Code that a stage adds to the fragment shader of the kit's materials. */
export interface ShaderPart {
  /** Identifies the patch in the program cache key. Parts with the same key must make the same change. */
  readonly key: string;
  /** Uniform values by name, read before each render. */
  readonly uniforms: Readonly<Record<string, unknown>>;
  /** Whether it also applies to unlit materials, whose shaders have no lighting code to patch. */
  readonly patchesUnlit?: boolean;
  patch(fragment: string): string;
}

/** The parts of the stage that is being drawn. Stages share materials and are drawn one after another. */
let parts: readonly ShaderPart[] = [];
let partsKey = '';
/** Never emptied: three gives all of a material's shaders the uniforms of the one that it compiled last. */
const uniforms: Record<string, IUniform> = {};
/** The kit's `onBeforeCompile` hooks, which identify its materials. A page may replace a hook with its own. */
export const hooks = new WeakSet<object>();

export type ShaderEdit = (shader: WebGLProgramParametersWithUniforms) => void;

/** Each material's edits by their keys, in the order that they run. */
export const edits = new WeakMap<Material, Map<string, ShaderEdit | undefined>>();

/** Sets the parts with which the kit's materials are drawn from now on. */
export function useShading(wanted: ReadonlySet<ShaderPart>): void {
  parts = [...wanted].sort((a, b) => (a.key < b.key ? -1 : 1));
  partsKey = parts.map(({ key }) => key).join();
  for (const part of parts) {
    for (const [name, value] of Object.entries(part.uniforms)) (uniforms[name] ??= { value }).value = value;
  }
}

/**
 * Adds the kit's shader patches to a material. three's global chunks are untouched, since the page may use three too.
 * @param key - Identifies `edit` in the program cache key. A later call adds its edit to the earlier ones.
 */
export function patchMaterial(material: Material, key = '', edit?: ShaderEdit): void {
  const known = edits.get(material);
  if (known?.set(key, edit)) return;
  const own = new Map([[key, edit]]);
  edits.set(material, own);
  let drawnWith = partsKey;
  material.customProgramCacheKey = () => `hybrid-stage ${[...own.keys()].join()} ${partsKey}`;
  material.onBeforeRender = () => {
    if (drawnWith !== partsKey) material.needsUpdate = true;
    drawnWith = partsKey;
  };
  const hook = (shader: WebGLProgramParametersWithUniforms): void => {
    const lit = isLit(material);
    if (lit) shader.fragmentShader = patchShadowFilters(shader.fragmentShader);
    for (const part of parts) if (lit || part.patchesUnlit) shader.fragmentShader = part.patch(shader.fragmentShader);
    Object.assign(shader.uniforms, uniforms);
    for (const each of own.values()) each?.(shader);
  };
  hooks.add((material.onBeforeCompile = hook));
}

function isLit(material: Material): boolean {
  return 'emissive' in material;
}
