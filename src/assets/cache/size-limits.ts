const MEGABYTE = 1024 * 1024;

/** The limits on files, in megabytes. docs/limits.md lists them. */
export const MEGABYTES = {
  /** A download. A .gltf shares this with its .bin files and images. */
  file: 512,
  /** A download of markup or dialogue. */
  text: 64,
  /** A model's meshes and clips, once unpacked. */
  meshes: 512,
  /** A model's images, once decoded: eight of 8192 × 8192, or 32 of 4096 × 4096. */
  modelImages: 2048,
  /** Any other image, once decoded: 16384 × 16384, the most that GPUs take. */
  image: 1024,
  /** A panorama, once decoded: 8192 × 4096 as .hdr. */
  panorama: 256,
} as const;

export class SizeError extends Error {}

/** A few compressed bytes can stand for gigabytes, so call this before anything is unpacked. */
export function checkUnpacked(bytes: number, limit: number, cure: string): void {
  const megabytes = Math.ceil(bytes / MEGABYTE);
  if (megabytes > limit) throw new SizeError(`it unpacks to ${megabytes} MB, and the limit is ${limit} MB; ${cure}`);
}

/** The bytes that one download, or several together, may still take. */
export class ByteBudget {
  readonly #megabytes: number;
  #spent = 0;

  constructor(megabytes: number = MEGABYTES.file) {
    this.#megabytes = megabytes;
  }

  /** Throws if a file that announces this many bytes would not fit. */
  expect(bytes: number): void {
    const megabytes = Math.ceil((this.#spent + bytes) / MEGABYTE);
    if (megabytes <= this.#megabytes) return;
    const size = `${this.#spent ? 'at least ' : ''}${megabytes} MB`;
    throw new SizeError(`it is ${size}, and the limit is ${this.#megabytes} MB`);
  }

  /** Counts bytes that have arrived, and throws once they are too many. */
  spend(bytes: number): void {
    this.#spent += bytes;
    if (this.#spent > this.#megabytes * MEGABYTE)
      throw new SizeError(`it is larger than the limit of ${this.#megabytes} MB`);
  }

  /** Takes back the bytes of a download that was dropped. */
  refund(bytes: number): void {
    this.#spent -= bytes;
  }
}
