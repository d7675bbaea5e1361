import { keyword, number } from '../../core/attributes/parsers.js';
import { formatValue } from '../../core/diagnostics/problems.js';
import type { KitElement } from '../../core/elements/element.js';

export interface LinkOptions {
  /** Which side leads. The other side is updated every frame. */
  readonly from: '2d' | '3d';
  /** The 2D engine's units per metre of the plane. Defaults to 1. */
  readonly pixelsPerMetre?: number;
}

/** Anything with a position in a 2D engine, such as a Phaser game object or a PixiJS container. */
export interface LinkedObject {
  x: number;
  y: number;
  /** Radians, clockwise. */
  rotation?: number;
}

/** A 2D engine's camera. */
export interface LinkedView {
  /** The 2D point in the middle of the stage. */
  x: number;
  y: number;
  /** CSS pixels per 2D unit. Defaults to 1. */
  zoom?: number;
}

/** Validates the arguments of `link` or `linkCamera`. Reports a problem and returns null if they are invalid. */
export function readLink(
  plane: KitElement,
  method: string,
  object: unknown,
  options: unknown,
): Required<LinkOptions> | null {
  const given = (options ?? {}) as Record<string, unknown>;
  const from = keyword('2d', '3d').parse(given.from);
  const pixelsPerMetre = number({ above: 0 }).parse(given.pixelsPerMetre ?? given.pixelsPerMeter ?? 1);
  let message: string;
  if (typeof object !== 'object' || !object) message = `expected an object with x and y, not ${formatValue(object)}`;
  else if (!from)
    message = `expected {from: '2d'} or {from: '3d'}, to say which side leads, not ${formatValue(given.from)}`;
  else if (!pixelsPerMetre)
    message = `expected pixelsPerMetre to be a number above 0, not ${formatValue(given.pixelsPerMetre)}`;
  else return { from, pixelsPerMetre };
  plane.elementRecord.report({ text: `${method}(): ${message}; ignoring the call.` });
  return null;
}
