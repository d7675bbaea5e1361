import { Color, DataTexture, Vector2, type IUniform, type Material, type Texture } from 'three';
import { FileSlot } from '../../assets/cache/file-slot.js';
import { kebabCase } from '../../core/attributes/attribute.js';
import type { KitElement } from '../../core/elements/element.js';
import { toColor } from '../../render/materials/materials.js';
import { computedUniform, type MaterialClock } from './clock.js';
import { ImageSlot } from './image-slot.js';
import type { PageImages } from './page-images.js';
import { shaderFiles } from './shaders/shader-files.js';
import { MaterialShaders } from './shaders/shaders.js';
import type { StageMaterial } from './stage-material.js';
import { variantOf } from './texture-variants.js';

/** The property of `<stage-material>` for each of three's maps. */
const MAPS = {
  map: 'texture',
  normalMap: 'normalMap',
  roughnessMap: 'roughnessMap',
  metalnessMap: 'metalnessMap',
  emissiveMap: 'emissiveMap',
  aoMap: 'aoMap',
} as const;

export type MapName = keyof typeof MAPS;

/** A scroll starts again after this many repeats, so that it stays precise in 32-bit floats. */
const SCROLL_PERIOD = 1024;

function texelOf(...bytes: number[]): Texture {
  const texture = new DataTexture(new Uint8Array(bytes));
  texture.needsUpdate = true;
  return texture;
}

/** These stand in for an image that has not arrived, so that its arrival compiles no shader. */
export const STAND_INS = { white: texelOf(255, 255, 255, 255), flat: texelOf(128, 128, 255, 255) };

let definitionCount = 0;

/** What one `<stage-material>` says, and the three.js materials that are made from it. */
export class MaterialDefinition {
  readonly element: StageMaterial;
  readonly shaders: MaterialShaders;
  readonly uniforms: Record<string, IUniform>;
  /** The elements that name it. */
  readonly users = new Set<KitElement>();
  /** The maps that it names. */
  maps = new Map<MapName, Texture>();
  /** The addresses of its maps, and of the images that its shaders read. */
  addresses: string[] = [];
  /** Changes when its three.js materials must be made again. */
  key = '';
  /** The text of `src`, for an element that is off the page and so loads nothing. */
  shaderText: string | null = null;
  readonly #id = ++definitionCount;
  readonly #pageImages: PageImages;
  readonly #file: FileSlot<string>;
  readonly #images = new Map<string, ImageSlot>();
  /** Each material, and the function that gives it the current values. */
  readonly #materials = new Map<Material, () => void>();
  /** All that its users depend on. */
  #shown = '';
  #place: unknown[] = [];
  #retired = false;

  constructor(element: StageMaterial, { clock, pageImages }: { clock: MaterialClock; pageImages: PageImages }) {
    this.element = element;
    this.#pageImages = pageImages;
    this.#file = new FileSlot(element, 'src', shaderFiles);
    this.shaders = new MaterialShaders(element, clock.uniform);
    const [offset, edge] = [new Vector2(), new Color()];
    this.uniforms = {
      surfaceScroll: computedUniform(() => {
        const { x = 0, y = 0 } = element.scrollSpeed ?? {};
        const time = x || y ? clock.read() : 0;
        return offset.set((x * time) % SCROLL_PERIOD, (y * time) % SCROLL_PERIOD);
      }),
      surfaceDissolve: computedUniform(() => element.dissolve),
      surfaceEdge: computedUniform(() => toColor(element.dissolveColor ?? 'black', edge)),
    };
  }

  /** Whether it replaces a model's own paint. Otherwise it is laid over that. */
  get paints(): boolean {
    return this.element.color !== null || this.element.texture !== null;
  }

  /** One of its maps, once that has arrived. */
  loaded(name: MapName): Texture | null {
    return this.#images.get(kebabCase(MAPS[name]))?.texture ?? null;
  }

  /** Reads the element. Its users are edited only if they would be drawn in other batches or colours. */
  update(): void {
    const { element, shaders } = this;
    const unused = new Set(this.#images.keys());
    const imageOf = (attribute: string, address: string, linear = false): Texture => {
      unused.delete(attribute);
      this.addresses.push(address);
      const texture = this.#point(attribute, address);
      const standIn = attribute === 'normal-map' ? STAND_INS.flat : STAND_INS.white;
      return texture ? variantOf(texture, linear, element.pixelated) : standIn;
    };
    this.maps = new Map();
    this.addresses = [];
    for (const name of Object.keys(MAPS) as MapName[]) {
      const address = element[MAPS[name]];
      if (address)
        this.maps.set(name, imageOf(kebabCase(MAPS[name]), address, name !== 'map' && name !== 'emissiveMap'));
    }
    if (element.elementRecord.active) this.#file.point(element.src);
    shaders.update(this.#file.value ?? this.shaderText, imageOf);
    for (const attribute of unused) this.#images.get(attribute)?.point(null);

    const { shading, blend, doubleSided, color, opacity, subdivisions } = element;
    this.key = [this.#id, shading, blend, doubleSided, this.paints, shaders.program?.key, ...this.maps.keys()].join(
      ' ',
    );
    for (const refresh of this.#materials.values()) refresh();
    if (this.#shown !== (this.#shown = [this.key, color, opacity, subdivisions, this.loaded('map')?.id].join()))
      this.#editUsers();
  }

  /** Whether it is new, or has another id or parent than when this was last called. */
  takeMove(): boolean {
    const place = [this.element.id, this.element.parentNode];
    const moved = place.some((part, i) => part !== this.#place[i]);
    this.#place = place;
    return moved;
  }

  /** Calls `refresh` now and after each change, until the material is disposed of. */
  keepCurrent(material: Material, refresh: () => void): void {
    refresh();
    this.#materials.set(material, refresh);
    material.addEventListener('dispose', () => {
      this.#materials.delete(material);
      this.#freeIfUnused();
    });
  }

  /** Called when the element has left the game. Its images stay while debris is drawn with them. */
  retire(): void {
    this.#retired = true;
    this.#file.point(null);
    for (const image of this.#images.values()) image.stop();
    this.#editUsers();
    this.#freeIfUnused();
  }

  #point(attribute: string, address: string): Texture | null {
    if (!this.element.elementRecord.active) return null;
    const slot = this.#images.get(attribute) ?? new ImageSlot(this.element, attribute, this.#pageImages);
    this.#images.set(attribute, slot);
    slot.point(address);
    return slot.texture;
  }

  #editUsers(): void {
    for (const { elementRecord } of this.users) elementRecord.edit('material');
  }

  #freeIfUnused(): void {
    if (this.#retired && !this.#materials.size) for (const image of this.#images.values()) image.point(null);
  }
}
