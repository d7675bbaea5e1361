import type { Texture } from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { FileSlot, keepLoaded } from '../../assets/cache/file-slot.js';
import { textureFiles } from '../../assets/images/textures.js';
import type { KitElement } from '../../core/elements/element.js';
import { PageImageSlot, type PageImages } from './page-images.js';

/** Holds the image file, canvas or video that one attribute of a material names. */
export class ImageSlot {
  /** The last image stays until the next one has arrived. */
  texture: Texture | null = null;
  readonly #file: FileSlot<Texture>;
  readonly #onPage: PageImageSlot;
  #kept: Lease<unknown> | null = null;

  constructor(element: KitElement, attribute: string, pageImages: PageImages) {
    this.#file = new FileSlot(element, attribute, textureFiles);
    this.#onPage = new PageImageSlot(element, attribute, pageImages);
  }

  point(address: string | null): void {
    const isOnPage = address?.startsWith('#');
    this.#onPage.point(isOnPage ? address : null);
    this.#file.point(isOnPage ? null : address);
    const texture = this.#file.value ?? this.#onPage.texture;
    if (this.#file.pending || texture === this.texture) return;
    this.texture = texture;
    this.#kept?.release();
    this.#kept = keepLoaded(texture);
  }

  /** Ends its downloads and keeps its image, which debris may still be drawn with. */
  stop(): void {
    this.#file.point(null);
    this.#onPage.stop();
  }
}
