import { NO_POINTER, type PointerInput, type PointerState } from './devices/pointer-input.js';
import type { Sight } from './sight.js';

/** One action of one player during one step. */
export interface ActionState {
  readonly x: number;
  readonly y: number;
  readonly down: boolean;
  /** True if it was pressed since the previous step, even if it has been released again. */
  readonly pressed: boolean;
}

export interface PlayerInput {
  /** The actions that are not at rest, by name. */
  readonly actions: ReadonlyMap<string, ActionState>;
  /** The yaw of the player's view in degrees; 0 looks along −Z. */
  readonly yaw: number;
}

/** A `commandfor` button was pressed, or a dialogue was answered. */
export interface CommandInput {
  readonly target: Element;
  /** The command's name or, if a button gave it a value, `name=value`. */
  readonly command: string;
  readonly args?: readonly number[];
}

/** All player input for one step. The simulation reads no other input. */
export interface InputFrame {
  /** By player number, from 1. Idle players are left out. */
  readonly players: ReadonlyMap<number, PlayerInput>;
  readonly commands: readonly CommandInput[];
  readonly pointer: PointerState;
  /** Each player's pointer, when they play on different machines. */
  readonly pointers?: ReadonlyMap<number, PointerState>;
  /**
   * Each player's line of sight, while a first-person camera is shown or once the game has asked for an aim. A player who
   * aims with the pointer has none.
   */
  readonly sights?: ReadonlyMap<number, Sight>;
  /** In the order that they happened. */
  readonly pointerEvents: readonly PointerInput[];
}

export const NO_INPUT: InputFrame = { players: new Map(), commands: [], pointer: NO_POINTER, pointerEvents: [] };
export const AT_REST: ActionState = { x: 0, y: 0, down: false, pressed: false };

/** A device, an on-screen control or a script. */
export interface InputSource {
  /** Adds the actions that are held now, and those pressed since the last call. */
  sample(frame: FrameBuilder): void;
  /** Called in each frame, also during a pause, for a device that has no events. */
  watch?(): void;
}

/** Supplies each step's input in place of the devices: a recording, or a session with peers. */
export interface InputFeed {
  /** True for a recording that is being played. */
  readonly replaying?: boolean;
  /** Whether the next step's frame has not arrived yet. The stage takes no step meanwhile. */
  stalled?(): boolean;
  /** The frame of the step that has just begun, whose number is `runtime.tick`. */
  next(): InputFrame;
  /** Adds lines of sight to the frame that `next` has just returned with none. Only a recorder can. */
  amend?(sights: ReadonlyMap<number, Sight>): void;
  /** Called after that step, and after any restart or restore that was requested during it. */
  stepped?(): void;
  /** Called on a restart or, if `restarting` is false, a restore. */
  rewound?(restarting: boolean): void;
}

/** Combines the actions from all sources into one frame. */
export class FrameBuilder {
  readonly #players = new Map<number, Map<string, { x: number; y: number; down: boolean; pressed: boolean }>>();

  /** Adds to an action. A source sets `tapped` for a press since the last step, which may be over already. */
  add(player: number, action: string, x: number, y: number, tapped = false): void {
    const actions = this.#players.get(player) ?? new Map<string, ActionState>();
    const sum = actions.get(action) ?? AT_REST;
    actions.set(action, { x: sum.x + x, y: sum.y + y, down: true, pressed: sum.pressed || tapped });
    this.#players.set(player, actions);
  }

  build(last: InputFrame, commands: readonly CommandInput[], yawOf: (player: number) => number): InputFrame {
    if (!this.#players.size && !commands.length) return NO_INPUT;
    const players = new Map<number, PlayerInput>();
    for (const [player, actions] of [...this.#players].sort(([a], [b]) => a - b)) {
      for (const [name, state] of actions) {
        const size = Math.max(1, Math.sqrt(state.x * state.x + state.y * state.y));
        state.x /= size;
        state.y /= size;
        state.pressed ||= !last.players.get(player)?.actions.has(name);
      }
      players.set(player, { actions: new Map([...actions].sort(([a], [b]) => (a < b ? -1 : 1))), yaw: yawOf(player) });
    }
    this.#players.clear();
    return { ...NO_INPUT, players, commands };
  }
}
