import { readColor } from '../core/attributes/color.js';
import { name, parser, type Parser } from '../core/attributes/parsers.js';
import type { SceneElement } from './scene-element.js';

/** The cost of drawing outlines grows with the widest one. */
const MAX_WIDTH = 16;
const DEFAULT_WIDTH = 2;

export interface Outline {
  readonly color: string;
  /** In CSS pixels. */
  readonly width: number;
}

/** The outlines plugin sets `watch`, which is called whenever an element's `outline` changes. */
export const outlines = { watch: (_element: SceneElement): void => undefined };

/** Reads "gold", "gold 3", or as in CSS "3px solid gold". */
export function readOutline(text: string): Outline | undefined {
  const words = text.split(/\s+/).filter((word) => word !== 'solid');
  const at = [0, -1].find((end) => /^[\d.]+(px)?$/i.test(words.at(end) ?? ''));
  const width = at === undefined ? DEFAULT_WIDTH : parseFloat(words.splice(at, 1)[0]);
  const color = words.join(' ');
  return width <= MAX_WIDTH && readColor(color) ? { color, width } : undefined;
}

export function outline(): Parser<string | null> {
  return parser(`a CSS colour, and optionally a width of up to ${MAX_WIDTH} pixels, like "gold 3"`, (input) => {
    const text = name().parse(input);
    return text === 'none' ? null : text && readOutline(text) && text;
  });
}
