import { readNumbers } from '../../core/attributes/numbers.js';
import type { Parser } from '../../core/attributes/parsers.js';
import { formatValue } from '../../core/diagnostics/problems.js';
import { didYouMean } from '../../core/diagnostics/suggest.js';
import { cubicBezier, EASINGS, type Easing } from '../../math/easing.js';

const NAMES = Object.keys(EASINGS);

/** The curve that a name or a `cubic-bezier()` stands for. `in-out` and `easeInOut` are `ease-in-out`. */
export function easingOf(text: string): Easing | undefined {
  const points = /^cubic-bezier\((.*)\)$/i.exec(text)?.[1];
  if (points !== undefined) {
    const [x1, y1, x2, y2] = readNumbers(points, [4]) ?? [];
    return x1 >= 0 && x1 <= 1 && x2 >= 0 && x2 <= 1 ? cubicBezier(x1, y1, x2, y2) : undefined;
  }
  const plain = (name: string): string => name.toLowerCase().replace(/^ease(?=.)|[\s-]/g, '');
  return Object.entries(EASINGS).find(([name]) => plain(name) === plain(text))?.[1];
}

export function ease(): Parser<string> {
  return {
    parse: (input) => (typeof input === 'string' && easingOf(input.trim()) ? input.trim() : undefined),
    expected: (input) =>
      `one of ${NAMES.join(', ')}, or cubic-bezier(x1, y1, x2, y2) with each x from 0 to 1${didYouMean(formatValue(input), NAMES)}`,
  };
}
