import type { SystemType } from '../runtime/system.js';
import { copyData } from './plain-data.js';

/** A system's state on its way into or out of a snapshot, copied if the system might change it afterwards. */
export function isolate(type: SystemType, state: unknown): unknown {
  return type.needsCopies ? copyData(state, '').value : state;
}
