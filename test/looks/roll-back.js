import { stateOf } from '../../src/core/snapshots/snapshot.js';

/** Goes back to a snapshot and repeats some steps, as a network session does. */
export function rollBack({ runtime }, snapshot, steps) {
  Object.assign(runtime, { resimulating: true, driver: { alreadyShown: () => true } });
  try {
    runtime.load(stateOf(snapshot));
    for (let i = 0; i < steps; i++) runtime.stepOnce();
  } finally {
    Object.assign(runtime, { resimulating: false, driver: null });
  }
}
