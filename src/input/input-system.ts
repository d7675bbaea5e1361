import { emit } from '../core/runtime/events.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { System } from '../core/runtime/system.js';
import { ActionMap, FIRST_PLAYER } from './actions/action-map.js';
import { CommandButtons, runButtonCommand } from './actions/command-buttons.js';
import { competeForFocus } from './devices/focus.js';
import type { PadChange } from './devices/gamepads.js';
import { Keyboard } from './devices/keyboard.js';
import { NO_POINTER, dispatchPointer, type PointerSource, type Ray } from './devices/pointer-input.js';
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
import { AHEAD, rayOf, rounded, type Sight } from './sight.js';

declare module '../core/runtime/events.js' {
  interface EventDetails {
    'action-press': { action: string; player: number };
    'action-release': { action: string; player: number };
  }
}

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
  /** True once the game has asked for an aim. Until then, only a first-person view puts its line of sight in the frame. */
  aimUsed = false;
  /** Returns the players' lines of sight, if the frame needs them. The camera system sets it. */
  sightsOf: (pointing: boolean) => ReadonlyMap<number, Sight> | undefined = () => undefined;
  /** In a session, the number of the player at this machine. */
  localPlayer: number | null = null;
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
  /** Where the pointer was when `look` was last used. It does not aim until it has moved. */
  #restingPointer = NO_POINTER;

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
    if (!pointers || pointers.state === NO_POINTER) return this.#withSights(frame);
    if (frame.players.get(FIRST_PLAYER)?.actions.has('look')) this.#restingPointer = pointers.state;
    return this.#withSights({ ...frame, pointer: pointers.state, pointerEvents: pointers.take() });
  }

  /** A player's line of sight in the last step or, if they have none, their pointer's ray. */
  aim(player: number): Ray {
    const { feed, aimUsed } = this;
    this.aimUsed = this.pointerUsed = true;
    // This frame was sampled before anything asked for an aim, or no step has been taken.
    if (!this.frame.sights && (!feed || (!aimUsed && feed.amend && this.#runtime.stepping))) {
      this.frame = this.#withSights(this.frame);
      if (this.frame.sights) feed?.amend?.(this.frame.sights);
    }
    const { sights, pointer, pointers } = this.frame;
    const sight = sights?.get(player) ?? (pointers ? null : sights?.get(FIRST_PLAYER));
    return sight ? rayOf(sight) : ((pointers ? pointers.get(player) : pointer)?.ray ?? rayOf(AHEAD));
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

  readonly roundedYaw = (player: number): number => rounded(this.yawOf(player));

  #withSights(frame: InputFrame): InputFrame {
    const [{ x, y, ray }, resting] = [frame.pointer, this.#restingPointer];
    const sights = this.sightsOf(ray !== null && (resting === NO_POINTER || x !== resting.x || y !== resting.y));
    return sights?.size ? { ...frame, sights } : frame;
  }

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
