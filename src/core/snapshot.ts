import { emit } from './events.js';
import { Hasher, isBlank } from './hash.js';
import type { MembersState } from './members.js';
import { causeOf } from './problems.js';
import type { Runtime } from './runtime.js';
import type { SystemType } from './system.js';

/** The exact state of a stage at one step, for `restore`. It lives in memory and belongs to the stage that made it. */
export interface Snapshot {
  readonly tick: number;
}

export interface State {
  readonly runtime: Runtime;
  readonly tick: number;
  readonly time: number;
  readonly random: number;
  readonly members: MembersState;
  readonly systems: ReadonlyMap<SystemType, unknown>;
  /** What `state-save` listeners gave. */
  readonly page: Record<string, unknown>;
}

const states = new WeakMap<Snapshot, State>();

function pageState({ stage, problems }: Runtime): Record<string, unknown> {
  const detail = { data: {} };
  emit(stage, 'state-save', detail);
  try {
    return structuredClone(detail.data);
  } catch (error) {
    problems.report(stage, { text: `state-save was given something that is not plain data: ${causeOf(error)}.` });
    return {};
  }
}

export function stateNow(runtime: Runtime): State {
  runtime.commit();
  return {
    runtime,
    tick: runtime.tick,
    time: runtime.time,
    random: runtime.random.state,
    members: runtime.members.save(),
    systems: new Map(runtime.systems.map(([type, system]) => [type, system.save?.()])),
    page: pageState(runtime),
  };
}

export function takeSnapshot(runtime: Runtime): Snapshot {
  const state = stateNow(runtime);
  const snapshot = Object.freeze({ tick: state.tick });
  states.set(snapshot, state);
  return snapshot;
}

export function stateOf(snapshot: Snapshot): State | undefined {
  return states.get(snapshot);
}

export function hashOf(runtime: Runtime): string {
  runtime.commit();
  const elements = runtime.members.simulated();
  const hasher = new Hasher(elements);
  hasher.add([runtime.tick, runtime.time, runtime.random.state, pageState(runtime)]);
  for (const { member } of elements) hasher.add([member.gone, member.properties.digest()]);
  for (const [{ id }, system] of runtime.systems) {
    const state = system.digest ? system.digest() : system.save?.();
    if (!isBlank(state)) hasher.add([id, state]);
  }
  return hasher.toString();
}
