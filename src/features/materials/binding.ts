import type { Material, Texture } from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import type { FittedModel } from '../../assets/geometry/model-fit.js';
import type { Model } from '../../assets/geometry/model.js';
import { runtimeOf } from '../../core/runtime/runtime.js';
import { LightSystem } from '../../render/lights/light-system.js';
import { isThreeMaterial, type MaterialBinding, type MaterialUser } from '../../render/materials/material-slot.js';
import { needsPlainLights } from '../../render/materials/page-materials.js';
import type { CustomMaterial, CustomMaterials } from '../../scene/shapes/appearance.js';
import { assignmentsIn } from './assignments.js';
import type { MaterialDefinition } from './definition.js';
import type MaterialLibrary from './library.js';
import { PageImageSlot } from './page-images.js';
import { PageMaterial } from './page-material.js';
import { acquireSubdivided } from './subdivision.js';
import { SurfaceMaterial, alphaOf, type OwnPaint } from './surface-material.js';

/** The attributes that only some users have. */
interface User extends MaterialUser {
  readonly opacity?: number;
  readonly src?: string | null;
  readonly recolor?: Readonly<Record<string, string>> | null;
}

/** A model's materials, each once. A shape has one, which is null. */
export function basesOf(fittedModel: FittedModel | null): (Material | null)[] {
  return [...new Set(fittedModel?.model.meshes.map(({ material }) => material) ?? [null])];
}

/** Links one element to the materials and the canvas or video that it names. */
export class Binding implements MaterialBinding {
  readonly element: User;
  custom: CustomMaterials | undefined;
  readonly #library: MaterialLibrary;
  readonly #definitions = new Set<MaterialDefinition>();
  #subdivided: Lease<Model> | null = null;
  #pageImage: PageImageSlot | null = null;

  constructor(element: User, library: MaterialLibrary) {
    this.element = element;
    this.#library = library;
    library.bindings.set(element, this);
  }

  get pageTexture(): Texture | null {
    return this.#pageImage?.texture ?? null;
  }

  get subdivided(): Model | null {
    return this.#subdivided?.value ?? null;
  }

  update(fittedModel: FittedModel | null, tilesItself: boolean): void {
    const { element } = this;
    const { material, texture, color = null, opacity = 1, tileSize = null } = element;
    const { plain, pageImages, clock, runtime } = this.#library;
    this.#leaveDefinitions();
    const onPage = texture?.startsWith('#') ? texture : null;
    if (onPage) this.#pageImage ??= new PageImageSlot(element, 'texture', pageImages);
    this.#pageImage?.point(onPage);

    const recolors = Object.values(element.recolor ?? {}).map(alphaOf);
    const own: OwnPaint = {
      color,
      opacity: opacity * alphaOf(color) * Math.min(1, ...recolors),
      tileSize,
      shape: fittedModel?.shape ?? null,
    };
    const bases = basesOf(fittedModel);
    const definitionOf = this.#definitionsFor(bases, fittedModel);
    const custom = new Map<Material | null, CustomMaterial>();
    for (const base of bases) {
      // Without a `material`, a model's image would be a flipped copy, which does not follow a canvas.
      const needsPlain = texture && ((tileSize && !tilesItself) || (onPage && base));
      const definition = definitionOf(base) ?? (needsPlain ? plain : null);
      if (isThreeMaterial(material)) custom.set(base, new PageMaterial(material, base, own, clock));
      else if (definition) custom.set(base, new SurfaceMaterial(definition, base, own));
    }
    this.custom = custom.size ? custom : undefined;
    const old = this.#subdivided;
    const isBuiltIn = fittedModel && !bases[0] && (fittedModel.shape || tilesItself);
    const parts = [...this.#definitions].at(0)?.element.subdivisions ?? 1;
    this.#subdivided = isBuiltIn && parts > 1 ? acquireSubdivided(fittedModel.model, parts) : null;
    old?.release();
    if (isThreeMaterial(material) && needsPlainLights(material)) runtime.system(LightSystem).usePlainLights();
  }

  release(): void {
    this.#leaveDefinitions();
    this.#subdivided?.release();
    this.#pageImage?.point(null);
    this.#library.bindings.delete(this.element);
  }

  #definitionsFor(
    bases: readonly (Material | null)[],
    fittedModel: FittedModel | null,
  ): (base: Material | null) => MaterialDefinition | undefined {
    const { element } = this;
    const { material } = element;
    if (!material || isThreeMaterial(material)) return () => undefined;
    if (typeof material !== 'string') return () => this.#join(material);
    const standsIn = element.src && fittedModel?.shape;
    const names = standsIn ? undefined : bases[0] && bases.map((base) => base?.name ?? '');
    const referenceOf = assignmentsIn(material, names, (diagnostic) => element.elementRecord.report(diagnostic));
    return (base) => {
      const reference = referenceOf(base?.name);
      return reference ? this.#join(element.find('material', reference)) : undefined;
    };
  }

  #join(found: Element | null): MaterialDefinition | undefined {
    const { element } = this;
    const { definitions, waiting, runtime } = this.#library;
    const definition = found ? definitions.get(found) : undefined;
    if (definition) {
      this.#definitions.add(definition);
      definition.users.add(element);
      return definition;
    }
    waiting.add(element);
    const report = (cause: string): void =>
      element.elementRecord.report({ attribute: 'material', value: element.material, text: `${cause}; ignoring it.` });
    if (found && found.localName !== 'stage-material')
      report(`expected a <stage-material>, but that is a <${found.localName}>`);
    else if (found?.isConnected && runtimeOf(found) !== runtime) report('that material is not in this stage');
    return undefined;
  }

  #leaveDefinitions(): void {
    for (const { users } of this.#definitions) users.delete(this.element);
    this.#definitions.clear();
    this.#library.waiting.delete(this.element);
  }
}
