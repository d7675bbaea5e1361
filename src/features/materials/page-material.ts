import { Color, DoubleSide, Material, type MeshStandardMaterial } from 'three';
import { colorOf, opacityOf, toColor } from '../../render/materials/materials.js';
import { adoptMaterial } from '../../render/materials/page-materials.js';
import type { CustomMaterial, MaterialParams } from '../../scene/shapes/appearance.js';
import type { MaterialClock } from './clock.js';
import type { OwnPaint } from './surface-material.js';

/**
 * A material that inherits every value from `source`, and so follows the page's changes. The kit patches, tints and
 * disposes of this one, and leaves the page's as it is.
 */
function followerOf(source: Material): Material {
  const { id, uuid } = new Material() as Material & { id: number };
  let changes = 0;
  return Object.create(source, {
    id: { value: id },
    uuid: { value: uuid },
    _listeners: { value: {} },
    version: { get: () => source.version + changes, set: (version: number) => (changes = version - source.version) },
  }) as Material;
}

/** A three.js material of the page's, as one element uses it for one of its model's materials. */
export class PageMaterial implements CustomMaterial {
  readonly key: string;
  /** The page's material has the colour, and instances multiply it. */
  readonly color = 'white';
  readonly opacity = 1;
  readonly sorted: boolean;
  readonly hasOwnCode: boolean;
  readonly movesVertices = false;
  readonly texture = null;
  readonly #source: Material;
  readonly #base: Material | null;
  readonly #clock: MaterialClock;
  readonly #hasOwnColor: boolean;

  constructor(source: Material, base: Material | null, own: OwnPaint, clock: MaterialClock) {
    this.#source = source;
    this.#base = base;
    this.#clock = clock;
    this.#hasOwnColor = own.color !== null;
    this.key = [source.uuid, clock.id, base?.uuid, this.#hasOwnColor].join(' ');
    this.hasOwnCode = 'isShaderMaterial' in source || Object.hasOwn(source, 'onBeforeCompile');
    this.sorted = this.hasOwnCode || source.transparent || own.opacity < 1;
  }

  create({ texture, metalness, roughness, emissive }: MaterialParams, flat: boolean): Material {
    const source = this.#source;
    const material = followerOf(source);
    const own: Partial<Record<keyof MeshStandardMaterial, unknown>> = {
      color: this.#hasOwnColor ? new Color() : null,
      emissive: emissive && toColor(emissive),
      side: flat ? DoubleSide : null,
      shadowSide: source.shadowSide ?? (flat || this.#base ? DoubleSide : source.side),
      map: texture,
      metalness,
      roughness,
    };
    for (const [name, value] of Object.entries(own))
      if (value !== null && name in source) Reflect.set(material, name, value);
    material.onBeforeRender = (...args) => {
      this.#clock.notePageObject();
      source.onBeforeRender(...args);
    };
    adoptMaterial(material);
    return material;
  }

  tint(material: Material, materialParams: MaterialParams): void {
    if (Object.hasOwn(material, 'color')) colorOf(this.#base, materialParams, (material as MeshStandardMaterial).color);
    const wasTransparent = material.transparent;
    const opacity = opacityOf(this.#base, materialParams);
    const faded = { opacity: opacity * this.#source.opacity, transparent: true, depthWrite: false };
    if (opacity < 1) Object.assign(material, faded);
    else for (const name of Object.keys(faded)) Reflect.deleteProperty(material, name);
    if (material.transparent !== wasTransparent) material.needsUpdate = true;
  }
}
