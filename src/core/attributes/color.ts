import { channelsOf, type Rgba } from '../elements/css.js';
import { parser, type Parser } from './parsers.js';

export type { Rgba };

/** The colour cache is cleared at this size, because a tween makes a new colour every step. */
const MAX_CACHED = 4096;
const cache = new Map<string, Rgba | undefined>();

export function readColor(css: string): Rgba | undefined {
  if (!cache.has(css)) {
    if (cache.size >= MAX_CACHED) cache.clear();
    cache.set(css, channelsOf(css));
  }
  return cache.get(css);
}

/** The channels of a colour that the `color` parser has accepted. */
export function rgba(css: string): Rgba {
  return readColor(css) ?? [0, 0, 0, 1];
}

export function color(): Parser<string> {
  return parser('a CSS colour, like "tomato" or "#ff6347"', (input) =>
    typeof input === 'string' && readColor(input.trim()) ? input.trim() : undefined,
  );
}
