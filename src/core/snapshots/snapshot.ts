import type { CommitQueueState } from '../elements/commit-queue.js';
import type { Runtime } from '../runtime/runtime.js';
import type { SystemType } from '../runtime/system.js';
import { withoutCosmetics } from './cosmetic-state.js';
import { RunHasher, isBlank } from './hash.js';
import { isolate } from './isolate.js';
import { savePageState, type PageState } from './page-state.js';

/** The exact state of a stage at one step, for `restore`. It lives in memory and belongs to the stage that made it. */
export interface Snapshot {
  readonly tick: number;
}

export interface RuntimeState {
  readonly runtime: Runtime;
  readonly tick: number;
  readonly time: number;
  readonly random: number;
  readonly members: CommitQueueState;
  readonly systems: ReadonlyMap<SystemType, unknown>;
  readonly page: PageState;
  /**
   * Describes any part of the game that this state lacks because it is not plain data. Such a state cannot be saved.
   */
  readonly unsaved: string | null;
}

const states = new WeakMap<Snapshot, RuntimeState>();

export function captureState(runtime: Runtime): RuntimeState {
  runtime.commit();
  runtime.unsaved = null;
  const systems = new Map(
    runtime.systems.map(([type, system]) => [type, isolate(type, withoutCosmetics(runtime, system.save?.()))]),
  );
  const { tick, time, random, commitQueue } = runtime;
  const state = { runtime, tick, time, random: random.state, members: commitQueue.save(), systems };
  return { ...state, page: savePageState(runtime), unsaved: runtime.unsaved };
}

export function takeSnapshot(runtime: Runtime): Snapshot {
  const state = captureState(runtime);
  const snapshot = Object.freeze({ tick: state.tick });
  states.set(snapshot, state);
  return snapshot;
}

export function stateOf(snapshot: Snapshot): RuntimeState | undefined {
  return states.get(snapshot);
}

export function hashOf(runtime: Runtime): string {
  runtime.commit();
  const elements = runtime.commitQueue.simulated();
  const hasher = new RunHasher(elements);
  hasher.add([runtime.tick, runtime.time, runtime.random.state, savePageState(runtime)]);
  for (const { elementRecord } of elements) hasher.add([elementRecord.gone, elementRecord.properties.digest()]);
  for (const [{ id }, system] of runtime.systems) {
    const state = withoutCosmetics(runtime, system.digest ? system.digest() : system.save?.());
    if (!isBlank(state)) hasher.add([id, state]);
  }
  return hasher.toString();
}
