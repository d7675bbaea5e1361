// The land: a valley with a lake in the middle, a hill in one corner, and mountains all round.
import { encode } from 'fast-png';
import { createNoise2D } from 'simplex-noise';
import { seededRandom, smoothstep } from 'three/src/math/MathUtils.js';

/** As the page's `size` has them, in metres. */
const [SIDE, HEIGHT] = [720, 120];
const PIXELS = 257;
/** Each is x, z, a radius and a height. */
const HILLS = [
  [150, 135, 105, 21],
  [160, 20, 70, 8],
  [-95, 150, 60, 9],
  [-85, -175, 65, 10],
  [75, -95, 38, 9],
  [-95, -75, 32, 8],
];

export function heightMap() {
  seededRandom(11);
  const noise = createNoise2D(() => seededRandom());
  const heightAt = (x, z) => {
    const hills = HILLS.reduce(
      (sum, [across, along, radius, height]) =>
        sum + height * Math.exp(-((Math.hypot(x - across, z - along) / radius) ** 2)),
      10,
    );
    const rolling = 2.2 * noise(x / 85, z / 85) + 0.5 * noise(x / 26, z / 26);
    const rim = smoothstep((x ** 4 + z ** 4) ** 0.25 + 18 * noise(x / 130 + 9, z / 130), 215, 345);
    const ridges =
      62 - 34 * Math.abs(noise(x / 170, z / 170 + 5)) + 17 * noise(x / 75, z / 75 + 3) + 5 * noise(x / 24, z / 24 + 7);
    const lake =
      1 - smoothstep(Math.hypot((x + 22) / 108, (z - 24) / 66) + 0.09 * noise(x / 45, z / 45 + 2), 0.62, 1.12);
    return (hills + rolling + 1.15 * rim * ridges) * (1 - lake) + 2.5 * lake;
  };
  const metres = (pixel) => SIDE * (pixel / (PIXELS - 1) - 0.5);
  // Steps of 3 cm are finer than the eye can tell, and halve the file.
  const data = Uint16Array.from({ length: PIXELS ** 2 }, (_, i) => {
    const share = heightAt(metres(i % PIXELS), metres(Math.floor(i / PIXELS))) / HEIGHT;
    return 16 * Math.round(4095 * Math.min(1, share));
  });
  return encode({ width: PIXELS, height: PIXELS, depth: 16, channels: 1, data }, { zlib: { level: 9 } });
}
