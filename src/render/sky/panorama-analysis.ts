import { Color, DataUtils, Vector3 } from 'three';

/** An equirectangular picture as RGBA half floats of linear light, from its top row. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint16Array;
}

export interface Sun {
  /** The direction toward the sun. */
  readonly direction: Vector3;
  /** In lux. */
  readonly light: Color;
}

/** A pixel more than this many times as bright as the mean may be part of the sun. */
const GLARE = 10;
/** The sun and its glare are within this cosine, about 8°, of the brightest pixel. */
const SUN_SIZE = 0.99;
/** A sun that gives less than this fraction of the sky's light casts no shadow worth drawing. */
const MIN_SUN_SHARE = 0.03;

const texel = new Color();
const direction = new Vector3();

const peakOf = ({ r, g, b }: Color): number => Math.max(r, g, b);

/** Visits the pixels between two sines of elevation, with each one's offset in the data and its solid angle. */
function scan(pixels: Pixels, low: number, high: number, visit: (at: number, steradians: number) => void): void {
  const { width, height, data } = pixels;
  for (let row = 0; row < height; row++) {
    const [top, bottom] = [row, row + 1].map((edge) => Math.cos((Math.PI * edge) / height));
    if (top <= low || bottom >= high) continue;
    const steradians = (2 * Math.PI * (top - bottom)) / width;
    for (let at = row * width * 4, end = at + width * 4; at < end; at += 4) {
      texel.r = DataUtils.fromHalfFloat(data[at]);
      texel.g = DataUtils.fromHalfFloat(data[at + 1]);
      texel.b = DataUtils.fromHalfFloat(data[at + 2]);
      visit(at, steradians);
    }
  }
}

/** The direction of a pixel, matching three's `equirectUv`. */
function directionOf({ width, height }: Pixels, at: number): Vector3 {
  const fromTop = (Math.PI * (Math.floor(at / 4 / width) + 0.5)) / height;
  const around = 2 * Math.PI * ((((at / 4) % width) + 0.5) / width - 0.5);
  return direction.set(Math.sin(fromTop) * Math.cos(around), Math.cos(fromTop), Math.sin(fromTop) * Math.sin(around));
}

/** The mean light between two sines of elevation. */
export function meanColor(pixels: Pixels, low: number, high: number): Color {
  const sum = new Color(0, 0, 0);
  let total = 0;
  scan(pixels, low, high, (_at, steradians) => {
    sum.add(texel.multiplyScalar(steradians));
    total += steradians;
  });
  return sum.multiplyScalar(1 / total);
}

/** Finds the sun above the horizon, if there is one, and subtracts the returned light from its pixels. */
export function extractSun(pixels: Pixels): Sun | null {
  const mean = peakOf(meanColor(pixels, -1, 1));
  const ceiling = mean * GLARE;
  const glaring: { at: number; peak: number; steradians: number; color: Color }[] = [];
  scan(pixels, 0, 1, (at, steradians) => {
    if (peakOf(texel) > ceiling) glaring.push({ at, peak: peakOf(texel), steradians, color: texel.clone() });
  });
  if (!glaring.length) return null;
  const brightest = directionOf(pixels, glaring.reduce((a, b) => (b.peak > a.peak ? b : a)).at).clone();
  const disc = glaring.filter(({ at }) => directionOf(pixels, at).dot(brightest) > SUN_SIZE);

  const sun = { direction: new Vector3(), light: new Color(0, 0, 0) };
  for (const { at, peak, steradians, color } of disc) {
    sun.light.add(texel.copy(color).multiplyScalar((1 - ceiling / peak) * steradians));
    sun.direction.addScaledVector(directionOf(pixels, at), (peak - ceiling) * steradians);
  }
  if (peakOf(sun.light) < MIN_SUN_SHARE * Math.PI * mean) return null;
  for (const { at, peak, color } of disc) {
    const dimmed = color.multiplyScalar(ceiling / peak).toArray();
    pixels.data.set(
      dimmed.map((channel) => DataUtils.toHalfFloat(channel)),
      at,
    );
  }
  sun.direction.normalize();
  return sun;
}
