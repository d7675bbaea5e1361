import { depthOf, HAT_LIMIT, hatDirection, type RawInput } from './pad-layouts.js';

/** An input counts as pushed from here on, and as let go below `RELEASED`. */
const PUSHED = 0.7;
const RELEASED = 0.3;
/** Up, right, down and left. */
const HAT_DIRECTIONS = [0, 2, 4, 6];

/** Every input that a gamepad has, going by where its axes are at rest. */
function inputsOf(pad: Gamepad): RawInput[] {
  const onAxis = (value: number, axis: number): RawInput[] => {
    if (Math.abs(value) > HAT_LIMIT) return HAT_DIRECTIONS.map((direction) => ({ hat: axis, direction }));
    const rest = Math.abs(value) < PUSHED ? 0 : Math.sign(value);
    return (rest ? [-rest] : [-1, 1]).map((full) => ({ axis, rest, full }));
  };
  return [...pad.buttons.map((_, button) => ({ button })), ...pad.axes.flatMap(onAxis)];
}

/** Detects which input of an unknown gamepad the player has pushed and released. A stuck input is never reported. */
export class PadWatcher {
  #inputs: readonly RawInput[];
  #rests: readonly number[];
  /** Each input that is pushed now, and whether it was pushed since the last answer. */
  readonly #pushed = new Map<string, boolean>();

  /** @param pad - With its sticks at rest. */
  constructor(pad: Gamepad) {
    this.#rests = [...pad.axes];
    this.#inputs = inputsOf(pad);
    for (const input of this.#inputs) if (depthOf(pad, input)) this.#pushed.set(JSON.stringify(input), false);
  }

  /** Call it in every frame. */
  poll(pad: Gamepad): RawInput | null {
    this.#findHats(pad);
    let answer: RawInput | null = null;
    for (const input of this.#inputs) {
      const key = JSON.stringify(input);
      const depth = depthOf(pad, input);
      // A hat on a diagonal pushes two directions, so it is ambiguous.
      const straight = !('hat' in input) || hatDirection(pad.axes[input.hat]) === input.direction;
      if (depth > PUSHED && straight && !this.#pushed.has(key)) this.#pushed.set(key, true);
      if (depth >= RELEASED) continue;
      if (this.#pushed.get(key)) answer ??= input;
      this.#pushed.delete(key);
    }
    if (answer) for (const key of this.#pushed.keys()) this.#pushed.set(key, false);
    return answer;
  }

  /** Finds hats that were mistaken for axes. A hat may read 0 until first touched, and is recognized when released. */
  #findHats(pad: Gamepad): void {
    const axis = pad.axes.findIndex((value, i) => Math.abs(value) > HAT_LIMIT && Math.abs(this.#rests[i]) <= HAT_LIMIT);
    if (axis < 0) return;
    this.#rests = this.#rests.map((rest, i) => (i === axis ? pad.axes[i] : rest));
    const others = this.#inputs.filter((input) => !('axis' in input && input.axis === axis));
    this.#inputs = [...others, ...HAT_DIRECTIONS.map((direction) => ({ hat: axis, direction }))];
  }
}
