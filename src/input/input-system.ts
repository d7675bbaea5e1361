import { emit } from '../core/runtime/events.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { System } from '../core/runtime/system.js';
import { ActionMap } from './actions/action-map.js';
import { CommandButtons, runButtonCommand } from './actions/command-buttons.js';
import { competeForFocus } from './devices/focus.js';
import type { PadChange } from './devices/gamepads.js';
import { Keyboard } from './devices/keyboard.js';
import { NO_POINTER, dispatchPointer, type PointerSource } from './devices/pointer-input.js';
import {
  AT_REST,
  FrameBuilder,
  NO_INPUT,
  type ActionState,
  type CommandInput,
  type InputFeed,
  type InputFrame,
  type InputSource,
} from './input-frame.js';

declare module '../core/runtime/events.js' {
  interface EventDetails {
    'action-press': { action: string; player: number };
    'action-release': { action: string; player: number };
  }
}

/** The view's yaw is rounded to this many parts of a degree, so that a recording can hold it exactly. */
const YAW_PARTS = 64;

/** Samples every source into one input frame at the start of each step. */
export class InputSystem implements System {
  static readonly id = 'input';
  static readonly after = 'transforms';
  frame = NO_INPUT;
  /** While a feed is set, devices reach the game only through its calls to `sample`. */
  feed: InputFeed | null = null;
  /** True once the page has read `input.pointer`. Until then, the simulation does not depend on it. */
  pointerUsed = false;
  /** Returns the yaw of a player's view. The camera system sets it. */
  yawOf: (player: number) => number = () => 0;
  readonly sources = new Set<InputSource>();
  pointers: PointerSource | null = null;
  /** Called in each frame, also during a pause. */
  readonly padListeners = new Set<(change: PadChange) => void>();
  /** Whether a dialogue has captured an action, which the rest of the game then sees at rest. */
  isCaptured: (action: string) => boolean = () => false;
  readonly #runtime: Runtime;
  readonly #used = new Set<string>();
  readonly #builder = new FrameBuilder();
  readonly #buttons: CommandButtons;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    competeForFocus(runtime);
    this.sources.add(new Keyboard(runtime, (action) => this.has(action)));
    this.#buttons = new CommandButtons(runtime);
  }

  /** Marks an action as used by the game, so its keys no longer scroll the page. Reading an action also marks it. */
  use(action: string): void {
    this.#used.add(action);
  }

  has(action: string): boolean {
    return this.#used.has(action) || ActionMap.of(this.#runtime).isDeclared(action);
  }

  state(action: string, player: number): ActionState {
    this.use(action);
    if (this.isCaptured(action)) return AT_REST;
    return this.frame.players.get(player)?.actions.get(action) ?? AT_REST;
  }

  /** Queues a player's command for the next input frame. */
  queue(command: CommandInput): void {
    this.#buttons.add(command);
  }

  /**
   * Samples the devices: what is held now, and what has happened since the last call.
   * @param last - The previous frame, used to detect new presses.
   */
  sample(last: InputFrame): InputFrame {
    for (const source of this.sources) source.sample(this.#builder);
    const frame = this.#builder.build(last, this.#buttons.take(), this.roundedYaw);
    const { pointers } = this;
    if (!pointers || pointers.state === NO_POINTER) return frame;
    return { ...frame, pointer: pointers.state, pointerEvents: pointers.take() };
  }

  stalled(): boolean {
    return this.feed?.stalled?.() ?? false;
  }

  input(): void {
    const last = this.frame;
    this.frame = this.feed ? this.feed.next() : this.sample(last);
    if (last !== NO_INPUT || this.frame !== NO_INPUT) this.#announce(last, this.frame);
  }

  cosmetics(): void {
    for (const source of this.sources) source.watch?.();
  }

  stepped(): void {
    this.feed?.stepped?.();
  }

  save(): InputFrame {
    return this.frame;
  }

  /** No later step depends on where the pointer was, or on a command that has already run. */
  digest(): unknown {
    return this.frame.players;
  }

  load(frame: InputFrame | undefined, restarting: boolean): void {
    this.frame = frame ?? NO_INPUT;
    this.feed?.rewound?.(restarting);
  }

  readonly roundedYaw = (player: number): number => Math.round(this.yawOf(player) * YAW_PARTS) / YAW_PARTS;

  #announce(last: InputFrame, frame: InputFrame): void {
    const { stage } = this.#runtime;
    for (const [player, { actions }] of last.players) {
      for (const action of actions.keys()) {
        const now = frame.players.get(player)?.actions.get(action);
        if (!now || now.pressed) emit(stage, 'action-release', { action, player });
      }
    }
    for (const [player, { actions }] of frame.players) {
      for (const [action, { pressed }] of actions)
        if (pressed && !this.isCaptured(action)) emit(stage, 'action-press', { action, player });
    }
    for (const input of frame.pointerEvents) {
      if (dispatchPointer(this.#runtime, input) && input.type === 'pointerdown') this.pointers?.claim(input);
    }
    for (const command of frame.commands) runButtonCommand(this.#runtime, command);
  }
}
