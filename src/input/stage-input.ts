import { point } from '../core/parsers.js';
import { show } from '../core/problems.js';
import type { Runtime } from '../core/runtime.js';
import { frozenPoint, type Point, type PointInput } from '../math/vector.js';
import { FIRST_PLAYER } from './action-map.js';
import { AT_REST, type ActionState } from './frame.js';
import { Input } from './input.js';
import { VirtualSource } from './virtual-source.js';

/** `stage.input`: the actions as the last step saw them. Players count from 1. */
export class StageInput {
  readonly #runtime: Runtime;
  readonly #virtual = new VirtualSource();

  /** @internal */
  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** The sum of all sources, at most 1 long; y is forward. */
  axis(name: string, player = FIRST_PLAYER): Point {
    const { x, y } = this.#state(name, player);
    return frozenPoint(x, y);
  }

  /** Whether the action is held. */
  down(name: string, player = FIRST_PLAYER): boolean {
    return this.#state(name, player).down;
  }

  /** True for the one step after the action went down. */
  pressed(name: string, player = FIRST_PLAYER): boolean {
    return this.#state(name, player).pressed;
  }

  /** Holds an action from the next step until it is set again: true or false for a button, `{x, y}` for an axis. */
  set(name: string, value: boolean | PointInput | null, player = FIRST_PLAYER): void {
    const axis = point().parse(
      typeof value === 'object' && value ? value : typeof value === 'string' ? value : [Number(value), 0],
    );
    if (axis) this.#virtual.set(player, name, axis);
    else {
      const text = `input.set("${name}", ${show(value)}): expected true, false, a number or {x, y}; ignoring the call.`;
      this.#runtime.stage.member.report({ text });
    }
  }

  /**
   * Starts listening, for one stay on the page.
   * @internal
   */
  connect(): void {
    this.#runtime.system(Input).virtual = this.#virtual;
  }

  #state(name: string, player: number): ActionState {
    return this.#runtime.existing(Input)?.state(name, player) ?? AT_REST;
  }
}
