import { cos } from './trig.js';

/** Maps time from 0 to 1 onto progress, which starts at 0, ends at 1 and may overshoot between. */
export type Easing = (t: number) => number;

/** Enough bisection steps to find a curve's parameter to a billionth. */
const HALVINGS = 30;

function bezierAt(first: number, second: number, s: number): number {
  return 3 * (1 - s) * s * ((1 - s) * first + s * second) + s * s * s;
}

/** As in CSS. `x1` and `x2` are from 0 to 1. */
export function cubicBezier(x1: number, y1: number, x2: number, y2: number): Easing {
  return (t) => {
    let s = 0.5;
    for (let i = 0, reach = 0.25; i < HALVINGS; i++, reach /= 2) s += bezierAt(x1, x2, s) < t ? reach : -reach;
    return bezierAt(y1, y2, s);
  };
}

/** A fall and three hops, each half as long as the last: 1 + 1 + 1/2 + 1/4 falls' worth of time. */
function bounce(t: number): number {
  const time = t * 2.75;
  if (time < 1) return time * time;
  const [peak, half] = time < 2 ? [1.5, 0.5] : time < 2.5 ? [2.25, 0.25] : [2.625, 0.125];
  return 1 - half * half + (time - peak) * (time - peak);
}

/** Three damped oscillations. */
function elastic(t: number): number {
  const rest = (1 - t) * (1 - t);
  return 1 - rest * rest * rest * cos(t * 3 * 360);
}

export const EASINGS = {
  linear: (t: number): number => t,
  ease: cubicBezier(0.25, 0.1, 0.25, 1),
  'ease-in': cubicBezier(0.42, 0, 1, 1),
  'ease-out': cubicBezier(0, 0, 0.58, 1),
  'ease-in-out': cubicBezier(0.42, 0, 0.58, 1),
  back: cubicBezier(0.34, 1.56, 0.64, 1),
  bounce,
  elastic,
} satisfies Record<string, Easing>;
