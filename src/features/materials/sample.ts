import type { Material } from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import type { FileKind, LoadAttempt } from '../../assets/cache/file-slot.js';
import { addressFrom } from '../../assets/formats/markup-files.js';
import type { FittedModel } from '../../assets/geometry/model-fit.js';
import { textureFiles } from '../../assets/images/textures.js';
import { resolve } from '../../core/elements/references.js';
import { fillIn, parameterIn, parametersOf } from '../../scene/prefabs/template.js';
import type { CustomMaterial, MaterialParams } from '../../scene/shapes/appearance.js';
import { assignmentsIn, isReference, pairsIn } from './assignments.js';
import { basesOf } from './binding.js';
import { MaterialDefinition, STAND_INS } from './definition.js';
import type MaterialLibrary from './library.js';
import { shaderFiles } from './shaders/shader-files.js';
import type { StageMaterial } from './stage-material.js';
import { SurfaceMaterial } from './surface-material.js';

/** What a tag in a `<template>` asks of the materials. */
export interface TemplateUse {
  readonly material: string | null;
  readonly tiled: boolean;
  readonly hasPageTexture: boolean;
}

/** Loads the files of the materials that a tag in a `<template>` names, and makes stand-ins that have their shaders. */
export class MaterialSample {
  /** Settles when the files have. */
  readonly ready: Promise<unknown>;
  readonly #use: TemplateUse;
  readonly #plain: MaterialDefinition;
  readonly #definitions = new Map<string, MaterialDefinition>();
  readonly #leases: Lease<LoadAttempt<unknown>>[] = [];

  /** @param base - The address of the file that the template came from, if any. */
  constructor(library: MaterialLibrary, use: TemplateUse, template: HTMLTemplateElement, base: string | undefined) {
    const { stage } = library.runtime;
    const defaults = parametersOf(template);
    const inside = template.content.firstElementChild ?? template;
    this.#use = use;
    this.#plain = library.plain;
    const loading = pairsIn(use.material ?? '').flatMap(([, reference]) => {
      const found =
        isReference(reference) && [inside, template, stage].map((from) => resolve(from, reference)).find(Boolean);
      if (!found || found.localName !== 'stage-material') return [];
      // A copy that is off the page has parsed attributes, and reports no problems.
      const copy = document.importNode(found, true) as StageMaterial;
      for (const each of copy.attributes) each.value = fillIn(each.value, (name) => parameterIn(defaults, name));
      const definition = new MaterialDefinition(copy, library);
      this.#definitions.set(reference, definition);
      const load = <T>(files: FileKind<T>, address: string | null): LoadAttempt<T> | null => {
        if (!address || /^#|{/.test(address)) return null;
        const lease = files.acquire(found.isConnected ? address : addressFrom(base, address), stage.baseURI);
        this.#leases.push(lease);
        return lease.value;
      };
      const prepare = (): Promise<unknown> => {
        definition.update();
        return Promise.all(definition.addresses.flatMap((address) => load(textureFiles, address)?.done ?? []));
      };
      const file = load(shaderFiles, copy.src);
      if (!file) return prepare();
      return file.done.then(() => {
        definition.shaderText = file.value;
        return this.#leases.length ? prepare() : null;
      });
    });
    this.ready = Promise.all(loading);
  }

  /** The parameters that an instance would be drawn with, as far as they decide its shaders. */
  apply(materialParams: MaterialParams, fittedModel: FittedModel): MaterialParams {
    const { material, tiled, hasPageTexture } = this.#use;
    const texture = hasPageTexture ? STAND_INS.white : materialParams.texture;
    const bases = basesOf(fittedModel);
    const referenceOf = assignmentsIn(
      material ?? '',
      bases[0] && bases.map((base) => base?.name ?? ''),
      () => undefined,
    );
    const own = { color: null, opacity: materialParams.opacity, tileSize: null, shape: fittedModel.shape };
    const custom = new Map<Material | null, CustomMaterial>();
    for (const base of bases) {
      const needsPlain = texture && (tiled || (hasPageTexture && base));
      const definition = this.#definitions.get(referenceOf(base?.name) ?? '') ?? (needsPlain ? this.#plain : null);
      if (definition) custom.set(base, new SurfaceMaterial(definition, base, own));
    }
    return { ...materialParams, texture, custom };
  }

  release(): void {
    for (const lease of this.#leases.splice(0)) lease.release();
  }
}
