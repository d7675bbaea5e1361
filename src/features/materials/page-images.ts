import { RepeatWrapping, SRGBColorSpace, Texture } from 'three';
import { Cache, type Lease } from '../../assets/cache/cache.js';
import type { KitElement } from '../../core/elements/element.js';
import { resolve } from '../../core/elements/references.js';
import { isReference } from './assignments.js';
import type { MaterialClock } from './clock.js';
import { markChanged } from './texture-variants.js';

type Source = HTMLCanvasElement | HTMLVideoElement;

export function isPageImage(element: Element | null): element is Source {
  return element instanceof HTMLCanvasElement || element instanceof HTMLVideoElement;
}

/** Whether it shows a picture from another origin, which WebGL refuses. */
function isTainted(source: Source): boolean {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  try {
    context?.drawImage(source, 0, 0);
    context?.getImageData(0, 0, 1, 1);
    return false;
  } catch (error) {
    return error instanceof DOMException && error.name === 'SecurityError';
  }
}

/** The texture of one canvas or video. */
class PageImage {
  readonly texture: Texture;
  tainted: boolean;
  readonly #source: Source;
  /** The source itself, or a copy of a video's frame. */
  readonly #canvas: HTMLCanvasElement;
  readonly #clock: MaterialClock;
  #size = '';
  #video = { address: '', time: NaN };

  constructor(source: Source, clock: MaterialClock) {
    this.#source = source;
    this.#clock = clock;
    this.#canvas = source instanceof HTMLCanvasElement ? source : document.createElement('canvas');
    this.tainted = isTainted(source);
    const texture = (this.texture = new Texture(this.#canvas));
    texture.colorSpace = SRGBColorSpace;
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.anisotropy = 8;
    // A canvas does not say when it is painted, so it is uploaded for as long as it is drawn.
    if (source === this.#canvas) texture.onUpdate = clock.notePageObject;
    else this.#canvas.getContext('2d')?.fillRect(0, 0, this.#canvas.width, this.#canvas.height);
    this.#upload();
    this.update();
  }

  update(): void {
    const source = this.#source;
    if (source instanceof HTMLCanvasElement || this.#copyFrame(source)) this.#upload();
  }

  #upload(): void {
    const { width, height } = this.#canvas;
    if (!width || !height || this.tainted) return;
    // A texture's storage has a fixed size.
    if (this.#size !== (this.#size = `${width} ${height}`)) this.texture.dispose();
    markChanged(this.texture);
  }

  /** Returns false if the video has no new frame. */
  #copyFrame(video: HTMLVideoElement): boolean {
    const { currentSrc: address, currentTime: time, videoWidth: width, videoHeight: height } = video;
    const last = this.#video;
    if (video.readyState < video.HAVE_CURRENT_DATA || video.seeking || !width) return false;
    if (address === last.address && time === last.time) return false;
    if (address !== last.address) this.tainted = isTainted(video);
    this.#video = { address, time };
    if (this.tainted) return false;
    Object.assign(this.#canvas, { width, height }).getContext('2d')?.drawImage(video, 0, 0);
    this.#clock.redraw();
    return true;
  }
}

/** The canvases and videos that a stage uses as textures. */
export class PageImages {
  readonly slots = new Set<PageImageSlot>();
  readonly #clock: MaterialClock;
  readonly #all = new Set<PageImage>();
  readonly #cache = new Cache<PageImage>((image) => {
    this.#all.delete(image);
    image.texture.dispose();
  });

  constructor(clock: MaterialClock) {
    this.#clock = clock;
  }

  acquire(source: Source): Lease<PageImage> {
    const lease = this.#cache.acquire(source, () => new PageImage(source, this.#clock));
    this.#all.add(lease.value);
    return lease;
  }

  update(): void {
    for (const image of this.#all) image.update();
    for (const slot of this.slots) if (slot.outdated) slot.edit();
  }

  lookAgain(): void {
    for (const slot of this.slots) slot.edit();
  }
}

/** Holds the canvas or video that one attribute of one element names. */
export class PageImageSlot {
  readonly #element: KitElement;
  readonly #attribute: string;
  readonly #images: PageImages;
  #reference = '';
  #found: Element | null = null;
  #lease: Lease<PageImage> | null = null;
  #tainted = false;

  constructor(element: KitElement, attribute: string, images: PageImages) {
    this.#element = element;
    this.#attribute = attribute;
    this.#images = images;
  }

  get texture(): Texture | null {
    return this.#tainted ? null : (this.#lease?.value.texture ?? null);
  }

  /** Whether the page has added or replaced the source, or given a video a file that may not be read. */
  get outdated(): boolean {
    if (this.#tainted !== (this.#lease?.value.tainted ?? false)) return true;
    return !this.#found?.isConnected && resolve(this.#element, this.#reference) !== this.#found;
  }

  edit(): void {
    this.#element.elementRecord.edit(this.#attribute);
  }

  /** Stops following the page, and keeps the texture. */
  stop(): void {
    this.#images.slots.delete(this);
  }

  /** @param reference - Such as `#screen`. Null releases the source. */
  point(reference: string | null): void {
    const old = this.#lease;
    const isValid = reference !== null && isReference(reference);
    const found = isValid ? this.#element.find(this.#attribute, reference) : null;
    const report = (text: string): void =>
      this.#element.elementRecord.report({ attribute: this.#attribute, value: reference, text });
    this.#reference = reference ?? '';
    this.#found = found;
    this.#lease = isPageImage(found) ? this.#images.acquire(found) : null;
    this.#tainted = this.#lease?.value.tainted ?? false;
    old?.release();
    this.#images.slots[isValid ? 'add' : 'delete'](this);
    if (reference && !isValid)
      report('expected the address of an image, or the #id of a canvas or a video; ignoring it.');
    if (found && !this.#lease)
      report(`expected a <canvas> or a <video>, but that is a <${found.localName}>; ignoring it.`);
    if (this.#tainted)
      report(
        'it shows a picture from another origin; load that with the crossorigin attribute, from a server that allows it.',
      );
  }
}
