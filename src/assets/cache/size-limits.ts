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
  /** Any other image, once decoded: 16384 × 16384, the largest that GPUs accept. */
  image: 1024,
  /** A panorama, once decoded: 8192 × 4096 as .hdr. */
  panorama: 256,
} as const;

export class SizeError extends Error {}

/** Throws if the unpacked size is over the limit. Call it before unpacking: a few bytes can expand to gigabytes. */
export function checkUnpacked(bytes: number, limit: number, advice: string): void {
  const megabytes = Math.ceil(bytes / MEGABYTE);
  if (megabytes > limit) throw new SizeError(`it unpacks to ${megabytes} MB, and the limit is ${limit} MB; ${advice}`);
}

/** Enforces the size limit of one download, or of several together. */
export class ByteBudget {
  readonly #megabytes: number;
  #spent = 0;

  constructor(megabytes: number = MEGABYTES.file) {
    this.#megabytes = megabytes;
  }

  /** Throws if a file with this declared length would exceed the limit. */
  expect(bytes: number): void {
    const megabytes = Math.ceil((this.#spent + bytes) / MEGABYTE);
    if (megabytes <= this.#megabytes) return;
    const size = `${this.#spent ? 'at least ' : ''}${megabytes} MB`;
    throw new SizeError(`it is ${size}, and the limit is ${this.#megabytes} MB`);
  }

  /** Counts received bytes, and throws once they exceed the limit. */
  spend(bytes: number): void {
    this.#spent += bytes;
    if (this.#spent > this.#megabytes * MEGABYTE)
      throw new SizeError(`it is larger than the limit of ${this.#megabytes} MB`);
  }

  /** Subtracts the bytes of an interrupted download. */
  refund(bytes: number): void {
    this.#spent -= bytes;
  }
}
