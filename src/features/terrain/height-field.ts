import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { numbersFrom } from '../../core/attributes/numbers.js';
import { address, boolean, number, parser, point, switchOr, vector } from '../../core/attributes/parsers.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { frozen, vec3, type Point, type Vector } from '../../math/vector.js';
import { BodyLink } from '../../physics/bodies/body-link.js';
import type { BodyOwner } from '../../physics/bodies/body.js';
import { MATERIAL_OPTIONS, materialInput, type MaterialInput } from '../../render/materials/material-slot.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { Land } from '../paths/land.js';
import type { Terrain } from './terrain.js';

/** The most cells along a side. docs/limits.md lists it. */
export const MAX_RESOLUTION = 2048;

const DEFAULT_SIZE = frozen(vec3(200, 20, 200));

const part = new LazyPart('the code for <height-field>', () => import('./terrain.js'));

/** Starts the download of the code for terrain. The stage takes no step until it has loaded. */
export function useTerrain(runtime: Runtime, arrived?: () => void): void {
  if (part.need(runtime, arrived)) arrived?.();
}

/** Rows of heights, from −Z to +Z, each from −X to +X. */
export type HeightRows = readonly (readonly number[])[];

function rowFrom(input: unknown): number[] | undefined {
  const items = typeof input === 'string' ? input.trim().split(/\S\s+\S/.test(input) ? /\s+/ : ',') : input;
  const list = Array.isArray(items) || ArrayBuffer.isView(items) ? Array.from(items as ArrayLike<unknown>) : [];
  return numbersFrom(typeof input === 'string' ? input : list, [], [list.length]);
}

const ROWS = parser<HeightRows>(
  `2 to ${MAX_RESOLUTION + 1} equal rows of as many numbers, like "0 1 0; 0 0.5 0", or a square number of numbers`,
  (input) => {
    const nested = Array.isArray(input) && typeof input[0] === 'object';
    const lines: unknown[] =
      typeof input === 'string' ? input.split(';').filter((line) => line.trim()) : nested ? input : [input];
    let rows = lines.map((line) => rowFrom(line) ?? []);
    if (rows.length === 1) {
      const [all] = rows;
      const side = Math.sqrt(all.length);
      rows = side % 1 ? [] : Array.from({ length: side }, (_, row) => all.slice(row * side, (row + 1) * side));
    }
    const fits = ({ length }: readonly unknown[]): boolean => length > 1 && length <= MAX_RESOLUTION + 1;
    const even = fits(rows) && rows.every((row) => fits(row) && row.length === rows[0].length);
    return even ? Object.freeze(rows.map((row) => Object.freeze(row))) : undefined;
  },
);

function ownerFor(field: HeightField): BodyOwner {
  return {
    get passive(): boolean {
      return field.noCollide;
    },
    desc: () => field.terrain?.desc() ?? null,
  };
}

/**
 * Solid, drawn terrain. It is centred on its position in x and z, and rises from it. Its heights come from `heights`, or
 * else `src`, or else `noise`. With none of them it is flat.
 *
 * @tag height-field
 * @fires load - Its height map has loaded.
 * @fires error - A file could not be loaded.
 * @fires collision-start - Something began to touch it.
 * @fires collision-end - Something stopped touching it.
 */
export class HeightField extends SceneElement {
  /** Its width, the metres that a height of 1 or a white pixel stands for, and its depth. */
  @attribute(vector({ positive: true })) accessor size: Vector = DEFAULT_SIZE;

  /** A PNG height map, of 8 or 16 bits. Black is lowest, and the top of the picture is −Z. */
  @attribute(address('a PNG height map')) accessor src: string | null = null;

  /** Makes rolling hills. Each whole number is a seed that gives other hills. */
  @attribute(switchOr(number({ whole: true }), 1, null)) accessor noise: number | null = null;

  /** For `noise`, about how many metres it is from one hilltop to the next. The default is half its longer side. */
  @attribute(number({ min: 0.01 })) accessor hillSize: number | null = null;

  /** For `noise`, from 0, for smooth hills, to 1, for crags. */
  @attribute(number({ min: 0, max: 1 })) accessor ruggedness = 0.5;

  /** Rows of heights from 0 to 1, between semicolons. The property also takes an array of rows, or a flat square array. */
  @attribute(ROWS) accessor heights: HeightRows | null = null;

  /** The number of cells along its longer side. The default is that of `src` or `heights`, or else one a metre, from 64 to 512. */
  @attribute(number({ min: 1, max: MAX_RESOLUTION, whole: true })) accessor resolution: number | null = null;

  /** 0 is ice and 1 is rubber. */
  @attribute(number({ min: 0 })) accessor friction = 0.5;

  /** Removes its collider, so things fall through it. */
  @attribute(boolean()) accessor noCollide = false;

  /** The id of a `<stage-material>`, for where no `<terrain-layer>` covers it. The property also takes a three.js material. */
  @attribute(materialInput(), MATERIAL_OPTIONS) accessor material: MaterialInput | null = null;

  /** Any CSS colour. It tints a texture. The default is grass green. */
  @attribute(color(), { cosmetic: true }) accessor color: string | null = null;

  /** An image. It is stretched over the whole field unless `tile-size` is given. */
  @attribute(address('an image'), { cosmetic: true }) accessor texture: string | null = null;

  /** Repeats the texture every so many metres. */
  @attribute(point({ fill: true, positive: true }), { cosmetic: true }) accessor tileSize: Point | null = null;

  /**
   * Null outside a stage, and until its code has loaded.
   * @internal
   */
  terrain: Terrain | null = null;

  /** @internal */
  readonly bodyLink: BodyLink = new BodyLink(this, ownerFor(this));

  /** @internal */
  get land(): Land | null {
    return this.terrain?.land ?? null;
  }

  /** @internal */
  get landVersion(): number {
    return this.terrain?.version ?? 0;
  }

  /** The height of its surface at a place, both in the world. Null past its edges, and until its heights have loaded. */
  heightAt(x: number, z: number): number | null {
    const at = this.argument('heightAt', point(), [x, z]);
    return (at && this.terrain?.heightAt(at.x, at.y)) ?? null;
  }

  /** The direction that its surface faces at a place in the world, 1 long. Null wherever `heightAt` is. */
  normalAt(x: number, z: number): Vector | null {
    const at = this.argument('normalAt', point(), [x, z]);
    return (at && this.terrain?.normalAt(at.x, at.y)) ?? null;
  }

  /** @internal */
  roadsChanged(): void {
    this.terrain?.roadsChanged();
  }

  protected override onAttach(): void {
    super.onAttach();
    this.bodyLink.onAttach();
  }

  protected override onEnable(): void {
    this.bodyLink.changed();
    useTerrain(this.runtime, () => {
      if (this.elementRecord.active) (this.terrain ??= new part.loaded.Terrain(this)).update();
    });
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.bodyLink.changed();
    this.terrain?.disable();
  }

  protected override onDetach(): void {
    super.onDetach();
    this.bodyLink.onDetach();
    this.terrain?.release();
    this.terrain = null;
  }
}
