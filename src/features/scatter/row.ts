import { describeMissing, resolve } from '../../core/elements/references.js';
import { atan2 } from '../../math/trig.js';
import { clamp, distance } from '../../math/vector.js';
import { ScenePath } from '../paths/scene-path.js';
import type { Post } from './layout.js';
import { MAX_COUNT, type PrefabScatter } from './prefab-scatter.js';

/** A row is measured in steps of about this many metres of its path, and in at most this many. */
const STEP = 0.5;
const MAX_STEPS = 100_000;

/** The path that a scatter is along. Null if none, and undefined if its `along` is wrong. */
export function pathOf(scatter: PrefabScatter): ScenePath | null | undefined {
  const { along } = scatter;
  if (!along) return null;
  const found = resolve(scatter, along);
  if (found instanceof ScenePath) return found;
  const text = found ? 'expected a <scene-path>.' : describeMissing(scatter, along);
  if (scatter.runtime.started) scatter.elementRecord.report({ attribute: 'along', value: along, text });
  return undefined;
}

/** Even places beside a path. They are measured on their own line, which is longer on the outside of a bend. */
export function rowAlong({ route }: ScenePath, { stretch, offset, spacing, count }: PrefabScatter): Post[] {
  if (!route) return [];
  const [from, to] = [stretch?.min ?? 0, stretch?.max ?? route.length].map((at) =>
    route.closed ? at : clamp(at, 0, route.length),
  );
  const steps = clamp(Math.ceil((to - from) / STEP), 1, MAX_STEPS);
  const metresAt = (step: number): number => from + ((to - from) * step) / steps;
  const lengths = [0];
  for (let step = 1; step <= steps; step++)
    lengths.push(
      lengths[step - 1] +
        distance(route.positionAt(metresAt(step - 1), offset), route.positionAt(metresAt(step), offset)),
    );
  // All the way round, the last gap ends at the first copy.
  const ends = route.closed && !stretch ? 0 : 1;
  const total = spacing ? Math.min(MAX_COUNT, Math.floor(lengths[steps] / spacing + 1e-9) + ends) : count;
  const gap = spacing && ends ? spacing : lengths[steps] / Math.max(1, total - ends);
  let step = 0;
  return Array.from({ length: total }, (_, i) => {
    while (step < steps - 1 && lengths[step + 1] < i * gap) step++;
    const metres = metresAt(step + (i * gap - lengths[step]) / (lengths[step + 1] - lengths[step] || 1));
    const { x, z } = route.directionAt(metres);
    return { position: route.positionAt(metres, offset), heading: atan2(x, z) };
  });
}
