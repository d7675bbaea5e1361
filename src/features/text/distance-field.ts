/** Stands for "no edge anywhere near". */
const FAR = 1e4;

/**
 * The signed distance from each pixel's centre to the edge of an anti-aliased shape, in pixels, positive outside.
 *
 * Each pixel on the edge gives one point of it, from its coverage and its gradient. Two sweeps then hand every pixel
 * the nearest of its neighbours' points. Edges therefore stay smooth when they are magnified.
 *
 * @param rgba - Its alpha is the coverage. The outermost pixels are only read.
 */
export function distanceField(rgba: Uint8ClampedArray, width: number, height: number): Float32Array {
  const count = width * height;
  const [toX, toY] = [new Float32Array(count).fill(FAR), new Float32Array(count).fill(FAR)];
  const distances = new Float32Array(count).fill(FAR);
  const exact = new Uint8Array(count);
  const alpha = (i: number): number => rgba[4 * i + 3];
  for (let y = 1; y < height - 1; y++) {
    for (let i = y * width + 1, end = i + width - 2; i < end; i++) {
      const [own, left, right, up, down] = [alpha(i), alpha(i - 1), alpha(i + 1), alpha(i - width), alpha(i + width)];
      if (own === 0 || (own === 255 && left && right && up && down)) continue;
      const rising = alpha(i - width + 1) - alpha(i + width - 1);
      const falling = alpha(i + width + 1) - alpha(i - width - 1);
      const gx = Math.SQRT2 * (right - left) + rising + falling;
      const gy = Math.SQRT2 * (down - up) - rising + falling;
      const slope = Math.sqrt(gx * gx + gy * gy) || 1;
      const gap = edgeDistance(own / 255, Math.abs(gx) / slope, Math.abs(gy) / slope);
      toX[i] = (gx / slope) * gap;
      toY[i] = (gy / slope) * gap;
      distances[i] = gap * gap;
      exact[i] = 1;
    }
  }
  const offer = (i: number, dx: number, dy: number): void => {
    const from = i + dy * width + dx;
    const x = toX[from] + dx;
    const y = toY[from] + dy;
    const square = x * x + y * y;
    if (square >= distances[i] || exact[i]) return;
    distances[i] = square;
    toX[i] = x;
    toY[i] = y;
  };
  for (const way of [1, -1]) {
    for (let row = 1; row < height - 1; row++) {
      const start = (way > 0 ? row : height - 1 - row) * width + (way > 0 ? 0 : width - 1);
      for (let column = 1; column < width - 1; column++) {
        const i = start + way * column;
        offer(i, -way, 0);
        offer(i, -1, -way);
        offer(i, 0, -way);
        offer(i, 1, -way);
      }
      for (let column = width - 2; column > 0; column--) offer(start + way * column, way, 0);
    }
  }
  for (let i = 0; i < count; i++) distances[i] = Math.sqrt(distances[i]) * (alpha(i) > 127 ? -1 : 1);
  return distances;
}

/** The distance from a pixel's centre to a straight edge with the normal (x, y) that covers this much of it. */
function edgeDistance(coverage: number, x: number, y: number): number {
  const long = Math.max(x, y) || 1;
  const short = Math.min(x, y);
  const less = Math.min(coverage, 1 - coverage);
  // The edge cuts off either a triangle at a corner, or a trapezium.
  const gap = less < short / (2 * long) ? (long + short) / 2 - Math.sqrt(2 * long * short * less) : (0.5 - less) * long;
  return coverage < 0.5 ? gap : -gap;
}
