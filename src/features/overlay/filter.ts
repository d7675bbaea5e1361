export const FILTERS = ['auto', 'pixelated', 'smooth'] as const;
export type Filter = (typeof FILTERS)[number];

/** A frame or a tile with no side longer than this many pixels is treated as pixel art. */
const MAX_PIXEL_ART_SIZE = 64;

export function isPixelated(filter: Filter, width: number, height: number): boolean {
  return filter === 'auto' ? Math.max(width, height) <= MAX_PIXEL_ART_SIZE : filter === 'pixelated';
}
