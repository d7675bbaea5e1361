// The build uses this file instead of core/elements/css.ts, which needs a browser.
import { isTraversal, parse, SelectorType, type Selector } from 'css-what';
import { Color } from 'three';
import type { Rgba } from '../../core/elements/css.js';

export const COLOR_NAMES = [...Object.keys(Color.NAMES), 'transparent', 'currentcolor'];

const HEX = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i;
/** The arguments are not validated, except that `var()` is rejected because a canvas cannot resolve it. */
const COLOR_FUNCTION = /^(rgba?|hsla?|hwb|(ok)?(lab|lch)|color|color-mix|light-dark)\((?!.*var\().+\)$/is;
const ANY_COLOR: Rgba = [0, 0, 0, 1];

/** The result says only whether the text is a colour. Its channels are placeholders. */
export function channelsOf(css: string): Rgba | undefined {
  return COLOR_NAMES.includes(css.toLowerCase()) || HEX.test(css) || COLOR_FUNCTION.test(css) ? ANY_COLOR : undefined;
}

/** Rejects what css-what wrongly accepts: a combinator at either end, and a number as a tag. */
function isComplete(parts: Selector[]): boolean {
  const isNumber = (part: Selector): boolean => part.type === SelectorType.Tag && /^-?\d/.test(part.name);
  return !isTraversal(parts[0]) && !isTraversal(parts[parts.length - 1]) && !parts.some(isNumber);
}

export function isSelector(text: string): boolean {
  try {
    return parse(text).every(isComplete);
  } catch {
    return false;
  }
}
