import { Vector4, type Material, type MeshStandardMaterial } from 'three';
import type { Range } from '../../../core/attributes/parsers.js';
import { resolve } from '../../../core/elements/references.js';
import { clamp, type Point } from '../../../math/vector.js';
import { MaterialSlot, type MaterialUser } from '../../../render/materials/material-slot.js';
import { createMaterial, kindOf, tint } from '../../../render/materials/materials.js';
import type { MaterialParams } from '../../../scene/shapes/appearance.js';
import type { TerrainLayer } from '../terrain-layer.js';

const ROUGHNESS = 0.95;
const DEFAULT_TILE: Point = { x: 4, y: 4 };
/** What a `blend` of 1 fades over: degrees of slope, and a share of the field's height. */
const FADE = { slope: 20, height: 0.2 };
/** Stands for no limit, and is still exact enough in a shader. */
const FAR = 1e9;

/** The three.js material that an element's `material`, `color` and `texture` make. */
export class Paint {
  readonly #element: MaterialUser;
  readonly #slot: MaterialSlot;
  readonly #defaultColor: string;
  #material: Material | null = null;
  #key = '';
  params!: MaterialParams;

  constructor(element: MaterialUser, defaultColor: string) {
    this.#element = element;
    this.#slot = new MaterialSlot(element);
    this.#defaultColor = defaultColor;
  }

  /** A page's own material may be of any kind. */
  get material(): Material & Partial<Omit<MeshStandardMaterial, keyof Material>> {
    return this.#material as Material;
  }

  /** The size of its tiles, if it or its material gives one. */
  get tileSize(): Point | null {
    const { tileSize, material } = this.#element;
    const named = typeof material === 'string' ? resolve(this.#element, material) : material;
    return tileSize ?? (named as { tileSize?: Point | null } | null)?.tileSize ?? null;
  }

  /** Reads the element, and returns true if that took a new material. It takes one whenever `variant` differs. */
  update(variant = ''): boolean {
    this.#slot.update(null);
    const { texture, custom } = this.#slot;
    const color = this.#element.color ?? (texture || custom ? null : this.#defaultColor);
    const roughness = this.#element.material ? null : ROUGHNESS;
    const params = (this.params = { color, opacity: 1, texture, custom, roughness, metalness: null, emissive: null });
    const renewed = this.#key !== (this.#key = `${kindOf(null, params, false)} ${variant}`);
    if (renewed) {
      this.#material?.dispose();
      this.#material = createMaterial(null, params, false);
    }
    tint(this.material, null, params);
    return renewed;
  }

  release(): void {
    this.#material?.dispose();
    this.#slot.release();
  }
}

/** The ends of a range. One number means that or more, and an end that nothing can pass does not fade. */
function limitsOf(range: Range | null, least: number, most: number): [number, number] {
  if (!range) return [-FAR, FAR];
  return [range.min <= least ? -FAR : range.min, range.max >= most || range.max === range.min ? FAR : range.max];
}

function within(value: number, min: number, max: number, fade: number): number {
  const t = clamp(Math.min(value - min, max - value) / fade + 0.5, 0, 1);
  return t * t * (3 - 2 * t);
}

/** One `<terrain-layer>` as it is painted. */
export class Layer {
  readonly element: TerrainLayer;
  readonly paint: Paint;
  /** Its least and greatest slope, and then height. */
  readonly limits = new Vector4();
  /** The degrees and the metres over which it fades, and the width and height of a tile. */
  readonly sizes = new Vector4();

  constructor(element: TerrainLayer) {
    this.element = element;
    this.paint = new Paint(element, 'gray');
  }

  /** @param span - The field's lowest and highest points, in metres. */
  fit(span: Range, fieldHeight: number): void {
    const { slope, height, blend } = this.element;
    const tile = this.paint.tileSize ?? DEFAULT_TILE;
    const softness = Math.max(blend, 1e-3);
    this.limits.set(...limitsOf(slope, 0, 90), ...limitsOf(height, span.min, span.max));
    this.sizes.set(softness * FADE.slope, softness * FADE.height * fieldHeight, tile.x, tile.y);
  }

  /** From 0 to 1, as the shader works it out. */
  coverAt(slope: number, height: number): number {
    const { limits, sizes } = this;
    return within(slope, limits.x, limits.y, sizes.x) * within(height, limits.z, limits.w, sizes.y);
  }
}
