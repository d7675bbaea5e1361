import { list, parser, point, type Parser } from '../../core/attributes/parsers.js';
import type { Point } from '../../math/vector.js';

/** A lathe makes about seventy vertices from each point. */
const MAX_POINTS = 4096;

/** The points of a `lathe` or an `extrude`. */
export function outline(): Parser<readonly Point[]> {
  return parser(`two points or more, up to ${MAX_POINTS}, like "1 0; 2 1; 1 3"`, (input) => {
    const points = list(point(), 2, '').parse(input);
    return points && points.length <= MAX_POINTS ? points : undefined;
  });
}
