/** The limits for one map, including all the files that it refers to. Each key is used in the error message. */
const LIMITS = {
  'bytes in its files': 2 ** 28,
  'XML tags': 2 ** 22,
  'layers and groups': 2 ** 16,
  tilesets: 2 ** 12,
  'images, tileset files and templates': 2 ** 16,
  'pixels in images with a transparent colour': 2 ** 29,
  'tiles in all its layers': 2 ** 23,
  'different tiles': 2 ** 18,
  'objects, points, properties and tile descriptions': 2 ** 22,
  'cells that show something': 2 ** 20,
  'different pieces of tiles, objects and images': 2 ** 20,
  'pieces in all its cells': 2 ** 26,
  'pieces in its different cells': 2 ** 22,
  'pieces in all the frames of its animated cells': 2 ** 18,
  'layers that scroll or repeat': 2 ** 8,
  'pixels in tinted images that scroll or repeat': 2 ** 28,
  'separate solid blocks': 2 ** 19,
  'points in one solid polygon': 2 ** 12,
  'points in its different collision shapes': 2 ** 17,
  'corners in all its collision shapes': 2 ** 20,
  'separate solid shapes': 2 ** 16,
};

/** Thrown when a map exceeds a limit. Unlike a missing image, this always fails the load. */
export class TooLarge extends Error {}

/** Counts what a map needs before it is allocated, so that a small file cannot cost much time or memory. */
export class Budget {
  readonly #spent = new Map<string, number>();

  spend(what: keyof typeof LIMITS, count = 1): void {
    const spent = (this.#spent.get(what) ?? 0) + count;
    if (spent > LIMITS[what]) throw new TooLarge(`it has more than ${LIMITS[what]} ${what}`);
    this.#spent.set(what, spent);
  }
}
