import { vector } from '../../core/attributes/parsers.js';
import type { Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';

/** Where and how hard the event that triggered an effect happened. */
export interface Cue {
  readonly target: SceneElement | null;
  readonly point: Vector | null;
  readonly normal: Vector | null;
  /** In metres per second. */
  readonly speed: number | null;
}

export const NO_CUE: Cue = { target: null, point: null, normal: null, speed: null };

const VECTOR = vector();

/** Reads a cue defensively, since a custom event's detail may be anything. A pointer event has `point` on itself. */
export function cueOf(event: Event): Cue {
  const { target, detail } = event as CustomEvent<unknown>;
  const { point, normal, speed } = ('point' in event ? event : (detail ?? {})) as Record<string, unknown>;
  const read = (input: unknown): Vector | null => (input ? (VECTOR.parse(input) ?? null) : null);
  return {
    target: target instanceof SceneElement ? target : null,
    point: read(point),
    normal: read(normal),
    speed: Number.isFinite(speed) ? Math.abs(speed as number) : null,
  };
}
