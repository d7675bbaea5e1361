import type { Material, Mesh, Object3D } from 'three';
import { pageRenderer } from '../renderer/page-renderer.js';
import { edits, hooks, patchMaterial } from './shader-patches.js';

/** The materials of three's whose shaders have all the code that the kit patches. */
const PATCHABLE = /^Mesh(Standard|Physical|Lambert|Phong|Toon|Basic)Material$/;

/** The materials whose own hook has replaced the patched shader with another. */
const rewritten = new WeakSet<Material>();

/**
 * Adds the kit's lights and shadows to a three.js material of the page's, around any hooks that it has. It is drawn as
 * before by a renderer of the page's own.
 */
export function adoptMaterial(material: Material): void {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- each is called with its `this`.
  const { onBeforeCompile, customProgramCacheKey, onBeforeRender } = material;
  if (hooks.has(onBeforeCompile) || !PATCHABLE.test(material.type)) return;
  // The kit's hooks go on a stand-in, which leaves the page's own in place to be called.
  const standIn = Object.create(material, {
    needsUpdate: { set: (needed: boolean) => (material.needsUpdate = needed) },
  }) as Material;
  patchMaterial(standIn);
  // Later edits, such as a floor's, go to the stand-in too.
  edits.set(material, edits.get(standIn) ?? new Map<string, undefined>());
  // By default three's key is the text of the hook, which is about to be replaced.
  const withOwnHook = Object.create(material, { onBeforeCompile: { value: onBeforeCompile } }) as Material;
  material.customProgramCacheKey = () =>
    `${standIn.customProgramCacheKey()} ${customProgramCacheKey.call(withOwnHook)}`;
  material.onBeforeRender = (...args) => {
    standIn.onBeforeRender(...args);
    onBeforeRender.apply(material, args);
  };
  const hook: Material['onBeforeCompile'] = (shader, renderer) => {
    onBeforeCompile.call(material, shader, renderer);
    // A page's hook may call the one that it replaced, which has then patched the shader.
    if (renderer !== pageRenderer()?.three || shader.fragmentShader.includes('cascadeLight')) return;
    const { vertexShader, fragmentShader } = shader;
    try {
      standIn.onBeforeCompile(shader, renderer);
    } catch {
      Object.assign(shader, { vertexShader, fragmentShader });
      rewritten.add(material);
    }
  };
  hooks.add((material.onBeforeCompile = hook));
  material.needsUpdate = true;
}

/** Whether a material has lighting code of its own, which sees only three.js lights. */
export function needsPlainLights(material: Material): boolean {
  return 'emissive' in material ? rewritten.has(material) : 'lights' in material && material.lights === true;
}

/** Adopts the materials at and below an object. Returns false if one of them needs plain lights. */
export function adoptMaterialsIn(root: Object3D): boolean {
  let adopted = true;
  root.traverse((object) => {
    const { material } = object as Partial<Mesh>;
    for (const each of Array.isArray(material) ? material : material ? [material] : []) {
      if ('emissive' in each) adoptMaterial(each);
      if (needsPlainLights(each)) adopted = false;
    }
  });
  return adopted;
}
