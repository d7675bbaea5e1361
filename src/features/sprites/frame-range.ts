import { numbersFrom } from '../../core/attributes/numbers.js';
import { parser, number, type Parser } from '../../core/attributes/parsers.js';
import { frozenPoint, type Point } from '../../math/vector.js';

/** Parses columns and rows. One number is a single row. */
export function sheetGrid(): Parser<Point> {
  return parser('a number of frames in a row, or columns and rows, like "8" or "4 2"', (input) => {
    const read = numbersFrom(typeof input === 'string' ? input.replace(/[x×]/i, ' ') : input, ['x', 'y'], [2, 1]);
    return read?.every((count) => Number.isInteger(count) && count > 0)
      ? frozenPoint(read[0], read[1] ?? 1)
      : undefined;
  });
}

/**
 * Parses one frame, as a number, or a range, as text like `4..7`. Both compare by value, so setting the same one again
 * does nothing.
 */
export function frameRange(): Parser<number | string> {
  const index = number({ min: 0, whole: true });
  return parser('a frame or a run of frames, counted from 0, like "2" or "4..7"', (input) => {
    if (typeof input !== 'string' || !input.includes('..')) return index.parse(input);
    const ends = input.split('..').map((end) => index.parse(end));
    return ends.length === 2 && !ends.includes(undefined) ? ends.join('..') : undefined;
  });
}

export function endsOf(range: number | string): [first: number, last: number] {
  const [first, last = first] = String(range).split('..').map(Number);
  return [first, last];
}
