import {
  DataTexture,
  DataUtils,
  EquirectangularReflectionMapping,
  HalfFloatType,
  LinearFilter,
  RepeatWrapping,
  RGBAFormat,
  SRGBColorSpace,
  Texture,
  type Color,
} from 'three';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { download, refuseWebPage } from '../../assets/cache/download.js';
import { checkUnpacked, MEGABYTES } from '../../assets/cache/size-limits.js';
import { decodedBytesOf } from '../../assets/images/image-size.js';
import { decodeImage } from '../../assets/images/image-reader.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import { Backdrop } from './backdrop.js';
import { meanColor, extractSun, type Pixels, type Sun } from './panorama-analysis.js';

/** An image is analysed at this size. */
const ANALYSIS_SIZE = { width: 64, height: 32 };
/** Ranges of the sine of elevation: for the horizon, and for the sky behind the HUD. */
const BANDS = { horizon: [0, 0.1], behind: [-0.1, 0.5] } as const;
/** The longest run in a Radiance file's run-length encoding, in bytes. */
const MAX_RUN = 128;
const MAX_HEADER_BYTES = 65_536;

/** An equirectangular image of the sky. */
export class Panorama {
  readonly texture: Texture;
  /** Whether its values exceed white, in which case it is tone mapped like the scene. */
  readonly hdr: boolean;
  /** The sun that was extracted from the image, to be a light that casts shadows. */
  readonly sun: Sun | null;
  readonly horizon: Color;
  readonly behind: Color;

  constructor(texture: Texture, pixels: Pixels) {
    this.texture = texture;
    this.hdr = texture instanceof DataTexture;
    this.sun = this.hdr ? extractSun(pixels) : null;
    this.horizon = meanColor(pixels, ...BANDS.horizon);
    this.behind = meanColor(pixels, ...BANDS.behind);
    texture.mapping = EquirectangularReflectionMapping;
    texture.wrapS = RepeatWrapping;
    texture.magFilter = texture.minFilter = LinearFilter;
    texture.generateMipmaps = false;
    texture.flipY = texture.needsUpdate = true;
  }

  createBackdrop(): Backdrop {
    return new Backdrop(this);
  }
}

/** The decoded size of a Radiance file, at four half floats per pixel. */
function radianceBytesOf(bytes: ArrayBuffer): number {
  const [, height = 0, width = 0] =
    /^[ \t]*-Y\s+(\d+)\s+\+X\s+(\d+)/m.exec(new TextDecoder().decode(bytes.slice(0, MAX_HEADER_BYTES))) ?? [];
  return 8 * Number(width) * Number(height);
}

function readRadiance(bytes: ArrayBuffer): Panorama {
  // The loader does not notice a truncated file, but it fails on a zero where it expects a run. So pad with zeros.
  const padded = new Uint8Array(bytes.byteLength + 2 * MAX_RUN);
  padded.set(new Uint8Array(bytes));
  let pixels: Pixels;
  try {
    pixels = new HDRLoader().parse(padded.buffer) as Pixels;
    if (pixels.data.length < pixels.width * pixels.height * 4) throw new Error('it has too few pixels');
  } catch (error) {
    throw new Error(`the .hdr file is damaged or cut off (${causeOf(error)})`, { cause: error });
  }
  return new Panorama(new DataTexture(pixels.data, pixels.width, pixels.height, RGBAFormat, HalfFloatType), pixels);
}

function readImage(image: HTMLImageElement): Panorama {
  const { width, height } = ANALYSIS_SIZE;
  const context = Object.assign(document.createElement('canvas'), ANALYSIS_SIZE).getContext('2d');
  context?.drawImage(image, 0, 0, width, height);
  const bytes = context?.getImageData(0, 0, width, height).data ?? [];
  const data = Uint16Array.from(bytes, (byte) => DataUtils.toHalfFloat((byte / 255) ** 2.2));
  return new Panorama(Object.assign(new Texture(image), { colorSpace: SRGBColorSpace }), { width, height, data });
}

export async function loadPanorama(url: URL): Promise<Panorama> {
  const bytes = await download(url);
  refuseWebPage(bytes, 'a panorama');
  const start = String.fromCharCode(...new Uint8Array(bytes.slice(0, 4)));
  if (start === 'v/1\x01') throw new Error('it is an OpenEXR file; save it as Radiance .hdr');
  const radiance = start.startsWith('#?');
  checkUnpacked(radiance ? radianceBytesOf(bytes) : decodedBytesOf(bytes), MEGABYTES.panorama, 'use a smaller picture');
  return radiance ? readRadiance(bytes) : readImage(await decodeImage(bytes, url));
}
