import type { Material, Texture } from 'three';
import { FileSlot } from '../../assets/cache/file-slot.js';
import type { FittedModel } from '../../assets/geometry/model-fit.js';
import type { Model } from '../../assets/geometry/model.js';
import { textureFiles } from '../../assets/images/textures.js';
import { name, parser, type Parser } from '../../core/attributes/parsers.js';
import type { KitElement } from '../../core/elements/element.js';
import type { Point } from '../../math/vector.js';
import type { CustomMaterials } from '../../scene/shapes/appearance.js';

/** The text of a `material` attribute, a `<stage-material>`, or a three.js material. */
export type MaterialInput = string | Element | Material;

export function isThreeMaterial(value: unknown): value is Material {
  return (value as Partial<Material> | null)?.isMaterial === true;
}

export function materialInput(): Parser<MaterialInput | null> {
  return parser("a material's id, or as a property a three.js material", (input) =>
    isThreeMaterial(input) || (input as Partial<Element> | null)?.localName === 'stage-material'
      ? (input as MaterialInput)
      : name().parse(input),
  );
}

/** The options of every `material` attribute. No save can hold a three.js material, so one stays until it is replaced. */
export const MATERIAL_OPTIONS = { cosmetic: true, isSetting: isThreeMaterial };

/** The attributes that a `MaterialSlot` reads. */
export interface MaterialUser extends KitElement {
  readonly material: MaterialInput | null;
  readonly color?: string | null;
  readonly texture?: string | null;
  readonly tileSize?: Point | null;
}

/** What the materials plugin has found for one element. */
export interface MaterialBinding {
  readonly custom: CustomMaterials | undefined;
  /** The canvas or video that the element's `texture` names. */
  readonly pageTexture: Texture | null;
  /** The shape with more vertices, if the material asks for that. */
  readonly subdivided: Model | null;
  update(fittedModel: FittedModel | null, tilesItself: boolean): void;
  release(): void;
}

/** Set by the materials plugin. It returns null while its code loads, and edits the element when that has arrived. */
export const materialPlugin: { bind?: (element: MaterialUser) => MaterialBinding | null } = {};

/**
 * Holds what an element's `material`, `texture` and `tile-size` refer to. Put its `custom` and `texture` in the
 * element's `MaterialParams`. The element gets an `onEdit` whenever they change.
 */
export class MaterialSlot {
  readonly #element: MaterialUser;
  #image: FileSlot<Texture> | null = null;
  #binding: MaterialBinding | null = null;

  constructor(element: MaterialUser) {
    this.#element = element;
  }

  get texture(): Texture | null {
    return this.#image?.value ?? this.#binding?.pageTexture ?? null;
  }

  get custom(): CustomMaterials | undefined {
    return this.#binding?.custom;
  }

  /** The shape to draw: the given one, or a copy with the material's `subdivisions`. */
  drawn(fittedModel: FittedModel): FittedModel {
    const model = this.#binding?.subdivided;
    return model ? { ...fittedModel, model } : fittedModel;
  }

  /**
   * Call it when the element is enabled or edited.
   * @param fittedModel - What is drawn. Null for a geometry that has no named materials.
   * @param tilesItself - The element repeats a plain texture by itself.
   */
  update(fittedModel: FittedModel | null, tilesItself = false): void {
    const element = this.#element;
    const { material, texture = null, tileSize } = element;
    const onPage = texture?.startsWith('#');
    if (texture) this.#image ??= new FileSlot(element, 'texture', textureFiles);
    this.#image?.point(onPage ? null : texture);
    if (material || onPage || (tileSize && !tilesItself)) this.#binding ??= materialPlugin.bind?.(element) ?? null;
    this.#binding?.update(fittedModel, tilesItself);
  }

  /** Call it when the element is detached. */
  release(): void {
    this.#image?.point(null);
    this.#binding?.release();
    this.#binding = null;
  }
}
