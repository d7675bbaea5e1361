// Trigonometry in degrees from + − × ÷ and the square root alone. IEEE 754 fixes those to the last bit, so every engine
// gives the same result, which is not true of Math.sin and the like.

export const RADIANS_PER_DEGREE = Math.PI / 180;

/** Enough terms of each series to reach double precision on its reduced range. */
const TERMS = 10;

/** The Taylor series of sin(x) / x when `odd` is 1, and of cos(x) when it is 0. */
function series(radians: number, odd: 0 | 1): number {
  const square = radians * radians;
  let sum = 1;
  for (let n = 2 * TERMS + odd; n > 1; n -= 2) sum = 1 - (sum * square) / (n * (n - 1));
  return sum;
}

function sineAhead(degrees: number, quarterTurns: number): number {
  const turn = degrees % 360;
  const nearest = Math.round(turn / 90);
  const rest = (turn - nearest * 90) * RADIANS_PER_DEGREE;
  const quadrant = (nearest + quarterTurns) & 3;
  const value = quadrant & 1 ? series(rest, 0) : rest * series(rest, 1);
  return quadrant & 2 ? 0 - value : value;
}

/** The sine of an angle in degrees, with the same bits in every browser. Exact at multiples of 90°. */
export function sin(degrees: number): number {
  return sineAhead(degrees, 0);
}

/** The cosine of an angle in degrees, with the same bits in every browser. */
export function cos(degrees: number): number {
  return sineAhead(degrees, 1);
}

/** The angle whose tangent is `ratio`, for 0 ≤ ratio ≤ 1. */
function atan(ratio: number): number {
  let t = ratio;
  // Three halvings of the angle bring it under 6°, where the series is short.
  for (let i = 0; i < 3; i++) t /= 1 + Math.sqrt(1 + t * t);
  let sum = 0;
  for (let n = 2 * TERMS + 1; n > 0; n -= 2) sum = 1 / n - t * t * sum;
  return (8 * t * sum) / RADIANS_PER_DEGREE;
}

/** The angle of the point (x, y), from −180° to 180°, with the same bits in every browser. */
export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const up = Math.abs(y);
  if (!across && !up) return 0;
  const acute = up > across ? 90 - atan(across / up) : atan(up / across);
  const angle = x < 0 ? 180 - acute : acute;
  return y < 0 ? -angle : angle;
}

/** Wraps an angle to the range −180° to 180°. */
export function wrapAngle(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}
