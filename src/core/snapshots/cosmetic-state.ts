import { recordOf } from '../elements/element-record.js';
import type { Runtime } from '../runtime/runtime.js';
import type { SystemType } from '../runtime/system.js';

// A system whose state is a `Map` by element needs no code for `cosmetic`. The entries of cosmetic elements are left out
// of snapshots and hashes, and a restore gives them back as they are now.

function isCosmetic([key]: readonly [unknown, unknown]): boolean {
  return recordOf(key)?.inCosmeticBranch === true;
}

/** A system's state without the entries of cosmetic elements. */
export function withoutCosmetics({ commitQueue }: Runtime, state: unknown): unknown {
  if (!commitQueue.cosmetics.size || !(state instanceof Map)) return state;
  return new Map([...state].filter((entry) => !isCosmetic(entry)));
}

/** The saved state of each system, with the present entries of cosmetic elements added. */
export function withCosmetics(
  runtime: Runtime,
  saved: ReadonlyMap<SystemType, unknown>,
): ReadonlyMap<SystemType, unknown> {
  if (!runtime.commitQueue.cosmetics.size) return saved;
  const merged = new Map(saved);
  for (const [type, system] of runtime.systems) {
    const state = saved.get(type);
    const now = state instanceof Map && system.save?.();
    if (now instanceof Map) merged.set(type, new Map([...(state as typeof now), ...[...now].filter(isCosmetic)]));
  }
  return merged;
}
