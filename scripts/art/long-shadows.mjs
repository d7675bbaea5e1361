// Writes the evening sky of demo/long-shadows.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { MathUtils, Vector3 } from 'three';
import { ROOT } from '../project.mjs';
import { radianceFile } from './radiance.mjs';

const SUN = new Vector3(-0.86, 0.36, -0.3).normalize();
const LIGHT = {
  zenith: [0.08, 0.26, 0.62],
  horizon: [0.92, 0.72, 0.52],
  glow: [1.1, 0.62, 0.16],
  cloud: [1.05, 0.78, 0.68],
  ground: [0.42, 0.3, 0.2],
  sun: [4200, 2900, 1600],
};

const perlin = new ImprovedNoise();
const { smoothstep } = MathUtils;
const mix = (a, b, share) => a.map((channel, i) => MathUtils.lerp(channel, b[i], share));
const plus = (a, b, share) => a.map((channel, i) => channel + b[i] * share);

/** On a flat layer overhead, so that they crowd toward the horizon. */
function cloudsAt(x, y, z) {
  const [u, v] = [x, z].map((along) => along / (y + 0.12));
  const noise = [1, 2, 4, 8].reduce(
    (sum, scale) => sum + perlin.noise(u * scale * 0.6, v * scale, scale + 0.5) / scale,
    0,
  );
  return smoothstep(noise, 0.05, 0.6) * smoothstep(y, 0.02, 0.16);
}

function lightFrom(x, y, z) {
  const fromSun = SUN.angleTo(new Vector3(x, y, z));
  if (y < 0) return mix(LIGHT.horizon, LIGHT.ground, smoothstep(-y, 0, 0.08));
  const clear = mix(LIGHT.horizon, LIGHT.zenith, 1 - Math.exp(-y * 6));
  const sky = mix(clear, LIGHT.cloud, cloudsAt(x, y, z) * 0.8);
  const glowing = plus(sky, LIGHT.glow, 0.7 * Math.exp(-fromSun * 3.5) + 3 * Math.exp(-fromSun * 20));
  return plus(glowing, LIGHT.sun, 1 - smoothstep(fromSun, 0.014, 0.024));
}

writeFileSync(join(ROOT, 'demo/long-shadows/evening.hdr'), radianceFile(1024, lightFrom));
