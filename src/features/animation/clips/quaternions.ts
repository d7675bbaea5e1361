import { atan2, sin } from '../../../math/trig.js';

type Numbers = ArrayLike<number>;

/** Above this cosine, a rotation of under 8°, linear interpolation is within 0.001° of slerp. */
const NEARLY_ALIKE = 0.998;

export function normalizeAt(out: Float64Array, at: number): void {
  let sum = 0;
  for (let i = at; i < at + 4; i++) sum += out[i] * out[i];
  const size = Math.sqrt(sum);
  for (let i = at; i < at + 4; i++) out[i] = size ? out[i] / size : Number(i === at + 3);
}

/** Slerp along the shortest arc, with the same bits in every JavaScript engine. */
export function mixRotations(
  from: Numbers,
  fromAt: number,
  to: Numbers,
  toAt: number,
  share: number,
  out: Float64Array,
  outAt: number,
): void {
  let dot = 0;
  for (let i = 0; i < 4; i++) dot += from[fromAt + i] * to[toAt + i];
  const cosine = Math.abs(dot);
  let kept = 1 - share;
  let taken = share;
  if (cosine < NEARLY_ALIKE) {
    const angle = atan2(Math.sqrt(1 - cosine * cosine), cosine);
    kept = sin(kept * angle);
    taken = sin(taken * angle);
  }
  if (dot < 0) taken = -taken;
  for (let i = 0; i < 4; i++) out[outAt + i] = from[fromAt + i] * kept + to[toAt + i] * taken;
  normalizeAt(out, outAt);
}
