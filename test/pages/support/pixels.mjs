import { PNG } from 'pngjs';

/** Takes a screenshot of a page or an element. Colours are `[r, g, b]`, from 0 to 255. */
export async function pixelsOf(target) {
  const { width, height, data } = PNG.sync.read(Buffer.from(await target.screenshot()));

  function at(x, y) {
    const [column, row] = [Math.floor(x), Math.floor(y)];
    if (!(column >= 0 && column < width && row >= 0 && row < height)) {
      throw new RangeError(`(${x}, ${y}) is outside the ${width} × ${height} screenshot.`);
    }
    const start = (row * width + column) * 4;
    return [data[start], data[start + 1], data[start + 2]];
  }

  /** How many pixels pass `test`, in the whole picture or in an `{ x, y, width, height }` part of it. */
  function count(test, area = { x: 0, y: 0, width, height }) {
    let found = 0;
    for (let y = Math.max(0, area.y); y < Math.min(height, area.y + area.height); y++) {
      for (let x = Math.max(0, area.x); x < Math.min(width, area.x + area.width); x++) {
        if (test(at(x, y))) found++;
      }
    }
    return found;
  }

  return { width, height, at, count };
}
