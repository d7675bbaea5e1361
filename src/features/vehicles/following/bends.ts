import type { Route } from '../../paths/route.js';

const MAX_SAMPLES = 16;
/** A crest takes away at most this share of the grip in a plan. */
const MAX_LIFT = 0.6;

/** In metres and seconds. */
interface Limits {
  readonly top: number;
  readonly speed: number;
  readonly cornering: number;
  readonly braking: number;
  /** 0 for an actor that keeps its grip over a crest. */
  readonly gravity: number;
  /** The length over which a bend is measured. */
  readonly span: number;
}

/** The highest speed from which an actor can still slow for each bend ahead, and stop at the end of an open route. */
export function speedForBends(
  route: Route,
  at: number,
  { top, speed, cornering, braking, gravity, span }: Limits,
): number {
  const horizon = (speed * speed) / (2 * braking || 1) + span;
  const spacing = Math.max(span / 2, horizon / MAX_SAMPLES);
  let squared = route.closed ? top * top : Math.min(top * top, 2 * braking * Math.max(route.length - at, span / 8));
  for (let ahead = 0; ahead <= horizon; ahead += spacing) {
    const bend = Math.abs(route.curvatureAt(at + ahead, Math.max(span, spacing)));
    if (bend * squared < (1 - MAX_LIFT) * cornering) continue;
    const crest =
      gravity && (route.directionAt(at + ahead - span).y - route.directionAt(at + ahead + span).y) / (2 * span);
    const held = cornering / (bend + (crest > 0 ? (crest * cornering) / gravity : 0));
    const lowest = ((1 - MAX_LIFT) * cornering) / bend;
    squared = Math.min(squared, Math.max(held, lowest) + 2 * braking * Math.max(0, ahead - span / 2));
  }
  return Math.sqrt(squared);
}
