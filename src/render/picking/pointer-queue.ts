import type { PointerInput } from '../../input/devices/pointer-input.js';

/** A stage that takes no steps must not fill the memory. */
const LONGEST = 1024;
const NONE: readonly PointerInput[] = [];

/** The pointer events that wait for the next step. Of a pointer's moves in a row, only the last is kept. */
export class PointerQueue {
  #inputs: PointerInput[] = [];

  add(input: PointerInput): void {
    const inputs = this.#inputs;
    if (input.type === 'pointermove') {
      const last = inputs.findLastIndex(({ init }) => init.pointerId === input.init.pointerId);
      if (last >= 0 && inputs[last].type === 'pointermove') inputs.splice(last, 1);
    }
    if (inputs.push(input) > LONGEST) inputs.shift();
  }

  take(): readonly PointerInput[] {
    const inputs = this.#inputs;
    if (!inputs.length) return NONE;
    this.#inputs = [];
    return inputs;
  }
}
