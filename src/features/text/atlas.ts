import { DataTexture, LinearFilter } from 'three';
import type { Font } from './content.js';
import type { Run } from './layout.js';
import { RunPainter, type Slice } from './run-painter.js';

const SIDE = { first: 1024, largest: 4096 };
/** The heights of shelves are multiples of this many pixels. */
const SHELF_STEP = 16;

/** Where one slice of a run is drawn, in ems from the start of its baseline, and where it is in the atlas, in pixels. */
export interface Tile {
  readonly box: readonly [left: number, top: number, right: number, bottom: number];
  readonly source: readonly [left: number, top: number, right: number, bottom: number];
}

/** One texture with the distance fields of all the runs that a stage shows, packed on shelves. */
export class Atlas {
  readonly #painter = new RunPainter();
  texture = Atlas.#createTexture(SIDE.first);
  readonly #tiles = new Map<string, readonly Tile[]>();
  readonly #widths = new Map<string, number>();
  /** The open shelf of each height. */
  readonly #shelves = new Map<number, { x: number; readonly y: number }>();
  #used = 0;

  static #createTexture(side: number): DataTexture {
    const texture = new DataTexture(new Uint8Array(4 * side * side), side, side);
    return Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
  }

  /** The share of it that is taken. */
  get fullness(): number {
    return this.#used / this.#side;
  }

  get #side(): number {
    return this.texture.image.width;
  }

  /** In ems. */
  widthOf(text: string, font: Font): number {
    const key = `${font.style}\n${font.family}\n${text}`;
    let width = this.#widths.get(key);
    if (width === undefined) this.#widths.set(key, (width = this.#painter.widthOf(text, font)));
    return width;
  }

  /** The tiles of a run at `size` pixels to the em, or null if there is no room for them. */
  tilesOf(run: Run, font: Font, size: number): readonly Tile[] | null {
    const key = `${size} ${run.rtl} ${font.style}\n${font.family}\n${run.text}`;
    const known = this.#tiles.get(key);
    if (known) return known;
    const tiles: Tile[] = [];
    for (const slice of this.#painter.paint(run, font, size)) {
      const place = this.#store(slice);
      if (!place) return null;
      const [x, y] = place;
      const { left, top, width, height } = slice;
      // The outermost pixels are there only for filtering.
      tiles.push({
        box: [(left + 1) / size, (top - 1) / size, (left + width - 1) / size, (top - height + 1) / size],
        source: [x + 1, y + 1, x + width - 1, y + height - 1],
      });
    }
    this.#tiles.set(key, tiles);
    return tiles;
  }

  /** Forgets every run. */
  clear(): void {
    for (const cache of [this.#tiles, this.#widths, this.#shelves]) cache.clear();
    this.texture.clearUpdateRanges();
    this.#used = 0;
  }

  /** Doubles its sides, and keeps its tiles where they are. Returns false if it is as large as it gets. */
  grow(): boolean {
    const [old, side] = [this.texture, this.#side];
    if (side >= SIDE.largest) return false;
    this.texture = Atlas.#createTexture(2 * side);
    this.#write(old.image.data as Uint8Array, 0, 0, side, this.#used);
    old.dispose();
    return true;
  }

  #store({ pixels, width, height }: Slice): [x: number, y: number] | null {
    const shelfHeight = Math.ceil(height / SHELF_STEP) * SHELF_STEP;
    let shelf = this.#shelves.get(shelfHeight);
    if (!shelf || shelf.x + width > this.#side) {
      if (this.#used + shelfHeight > this.#side) return null;
      this.#shelves.set(shelfHeight, (shelf = { x: 0, y: this.#used }));
      this.#used += shelfHeight;
    }
    const { x, y } = shelf;
    shelf.x += width;
    this.#write(pixels, x, y, width, height);
    return [x, y];
  }

  #write(pixels: Uint8Array | Uint8ClampedArray, x: number, y: number, width: number, height: number): void {
    const { texture } = this;
    for (let row = 0; row < height; row++) {
      const start = 4 * ((y + row) * this.#side + x);
      (texture.image.data as Uint8Array).set(pixels.subarray(4 * row * width, 4 * (row + 1) * width), start);
      texture.addUpdateRange(start, 4 * width);
    }
    texture.needsUpdate = true;
  }
}
