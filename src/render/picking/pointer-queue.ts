import type { PointerInput } from '../../input/devices/pointer-input.js';

/** Bounds the queue's memory while the stage takes no steps. */
const MAX_LENGTH = 1024;
const NONE: readonly PointerInput[] = [];

/** Pointer events that wait for the next step. Consecutive moves of one pointer are coalesced into the last. */
export class PointerQueue {
  #inputs: PointerInput[] = [];

  add(input: PointerInput): void {
    const inputs = this.#inputs;
    if (input.type === 'pointermove') {
      const last = inputs.findLastIndex(({ init }) => init.pointerId === input.init.pointerId);
      if (last >= 0 && inputs[last].type === 'pointermove') inputs.splice(last, 1);
    }
    if (inputs.push(input) > MAX_LENGTH) inputs.shift();
  }

  take(): readonly PointerInput[] {
    const inputs = this.#inputs;
    if (!inputs.length) return NONE;
    this.#inputs = [];
    return inputs;
  }
}
