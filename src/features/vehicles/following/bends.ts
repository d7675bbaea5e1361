import type { Curve } from '../../paths/curve.js';
import type { Route } from '../../paths/route.js';

const MAX_SAMPLES = 256;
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

/** One over the radius of a bend, and of a crest. */
type Bend = readonly [level: number, crest: number];

/** The bends of each curve that have been measured, by span and then by index. They are half a span apart. */
const surveys = new WeakMap<Curve, Map<number, Bend[]>>();

function surveyOf(curve: Curve, span: number): Bend[] {
  const spans = surveys.get(curve) ?? new Map<number, Bend[]>();
  const survey = spans.get(span) ?? [];
  surveys.set(curve, spans.set(span, survey));
  return survey;
}

function measure(curve: Curve, at: number, span: number): Bend {
  const crest = (curve.directionAt(at - span).y - curve.directionAt(at + span).y) / (2 * span);
  return [Math.abs(curve.curvatureAt(at, span)), Math.max(0, crest)];
}

/** The highest speed from which an actor can still slow for each bend ahead, and stop at the end of an open route. */
export function speedForBends(
  route: Route,
  at: number,
  { top, speed, cornering, braking, gravity, span }: Limits,
): number {
  const horizon = (speed * speed) / (2 * braking || 1) + span;
  const { curve } = route;
  const survey = surveyOf(curve, span);
  const count = Math.ceil((2 * route.length) / span);
  const spacing = route.length / count;
  const from = curve.wrap(at);
  let squared = route.closed ? top * top : Math.min(top * top, 2 * braking * Math.max(route.length - at, span / 8));
  const first = Math.floor(from / spacing);
  for (let i = first; i < first + MAX_SAMPLES && i * spacing - from <= horizon && (route.closed || i < count); i++) {
    const [bend, crest] = (survey[i % count] ??= measure(curve, (i % count) * spacing, span));
    if (!bend) continue;
    const held = Math.max(
      cornering / (bend + (gravity && (crest * cornering) / gravity)),
      ((1 - MAX_LIFT) * cornering) / bend,
    );
    squared = Math.min(squared, held + 2 * braking * Math.max(0, i * spacing - from - span / 2));
  }
  return Math.sqrt(squared);
}
