import { vector } from '../../core/attributes/parsers.js';
import type { Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';

/** What the event that set an effect off says about where it happened, and how hard. */
export interface Cue {
  readonly target: SceneElement | null;
  readonly point: Vector | null;
  readonly normal: Vector | null;
  /** Metres a second. */
  readonly speed: number | null;
}

export const NO_CUE: Cue = { target: null, point: null, normal: null, speed: null };

const VECTOR = vector();

/** A page's own event may have anything in its detail. A pointer event has its point on itself. */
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
