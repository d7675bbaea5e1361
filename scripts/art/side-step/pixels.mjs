import { PNG } from 'pngjs';

/** A small picture. Colours are hex numbers, and undefined is clear. */
export class Pixels {
  #colors = [];

  constructor(width, height = width) {
    Object.assign(this, { width, height });
  }

  at(x, y) {
    return x >= 0 && x < this.width ? this.#colors[y * this.width + x] : undefined;
  }

  /** Sets each pixel for which `colorAt(x, y)` gives a colour. */
  shade(colorAt) {
    this.#colors = Array.from({ length: this.width * this.height }, (_, i) => {
      return colorAt(i % this.width, Math.floor(i / this.width)) || this.#colors[i];
    });
    return this;
  }

  box(left, top, width, height, color) {
    return this.shade((x, y) => x >= left && x < left + width && y >= top && y < top + height && color);
  }

  oval(middleX, middleY, across, down, color) {
    return this.shade((x, y) => ((x + 0.5 - middleX) / across) ** 2 + ((y + 0.5 - middleY) / down) ** 2 <= 1 && color);
  }

  /** Draws rows of letters, each of which names a colour in `palette`. */
  stamp(left, top, rows, palette) {
    return this.shade((x, y) => palette[rows[y - top]?.[x - left]]);
  }

  outline(color) {
    const touches = (x, y) => this.at(x - 1, y) || this.at(x + 1, y) || this.at(x, y - 1) || this.at(x, y + 1);
    return this.shade((x, y) => !this.at(x, y) && touches(x, y) && color);
  }
}

/** The same number from 0 to 1 for the same arguments, every time. */
export function noise(x, y, seed = 0) {
  let hash = Math.imul(x + 1, 374761393) ^ Math.imul(y + 1, 668265263) ^ Math.imul(seed + 1, 1274126177);
  hash = Math.imul(hash ^ (hash >>> 13), 1103515245);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** A PNG file of pictures of one size, in a row. */
export function sheetOf(frames) {
  const [{ width, height }] = frames;
  const png = new PNG({ width: width * frames.length, height });
  for (let i = 0; i < png.width * height; i++) {
    const column = i % png.width;
    const color = frames[Math.floor(column / width)].at(column % width, Math.floor(i / png.width));
    if (color) png.data.writeUInt32BE(color * 256 + 255, i * 4);
  }
  return PNG.sync.write(png);
}
