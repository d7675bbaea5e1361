import { number, point } from '../core/attributes/parsers.js';
import { formatValue } from '../core/diagnostics/problems.js';
import type { Runtime } from '../core/runtime/runtime.js';
import { frozenPoint, type Point, type PointInput } from '../math/vector.js';
import { ActionMap, FIRST_PLAYER } from './actions/action-map.js';
import type { BindingInput } from './actions/binding.js';
import { isPlayer, readBindings, readEntry, writeBindings, type Bindings } from './actions/bindings-data.js';
import { announceInPause } from './actions/presses.js';
import { VirtualSource } from './actions/virtual-source.js';
import { Gamepads, type GamepadSeat } from './devices/gamepads.js';
import { NO_POINTER, type PointerState, type Ray } from './devices/pointer-input.js';
import { AT_REST, type ActionState } from './input-frame.js';
import { InputSystem } from './input-system.js';
import { AHEAD, rayOf } from './sight.js';

const DEAD_ZONE = number({ min: 0, max: 0.9 });

/** `stage.input`: the state of the actions in the last step. Players are numbered from 1. */
export class StageInput {
  readonly #runtime: Runtime;
  readonly #virtual = new VirtualSource();
  readonly #gamepads: Gamepads;

  /** @internal */
  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#gamepads = new Gamepads(runtime);
  }

  /**
   * Every action's controls as they are now, as versioned plain data. Set it to such data, or to its JSON, to load a
   * player's choices; null goes back to the page's own. Bad data is a problem, and changes nothing.
   */
  get bindings(): Bindings {
    if (!this.#runtime.stepping) this.#runtime.commitQueue.apply();
    return writeBindings(ActionMap.of(this.#runtime));
  }

  set bindings(data: Bindings | string | null | undefined) {
    if (!this.#runtime.stepping) this.#runtime.commitQueue.apply();
    const entries = data === null || data === undefined ? [] : readBindings(data, ActionMap.of(this.#runtime));
    if (typeof entries === 'string') this.#report(`input.bindings: ${entries}; keeping the present bindings.`);
    else ActionMap.of(this.#runtime).rebindAll(entries);
  }

  /** The mouse, or the last finger on the picture. */
  get pointer(): PointerState {
    return this.pointerOf(FIRST_PLAYER);
  }

  /** The gamepads that are plugged in. */
  get gamepads(): GamepadSeat[] {
    return this.#gamepads.seats;
  }

  /** The fraction of a gamepad stick's travel that counts as rest. The default is 0.2. */
  get deadZone(): number {
    return this.#gamepads.deadZone;
  }

  set deadZone(share: number) {
    const value = DEAD_ZONE.parse(share);
    if (value !== undefined) this.#gamepads.deadZone = value;
    else this.#report(`input.deadZone = ${formatValue(share)}: expected ${DEAD_ZONE.expected(share)}; ignoring it.`);
  }

  /** The sum of all sources, clamped to length 1. +y is forward. */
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

  /**
   * A player's pointer. In a `<net-session>` each player has one, and `pointer` is the first player's. On one machine
   * they share one.
   */
  pointerOf(player: number): PointerState {
    const input = this.#runtime.existing(InputSystem);
    if (!input) return NO_POINTER;
    input.pointerUsed = true;
    const { pointer, pointers } = input.frame;
    return pointers ? (pointers.get(player) ?? NO_POINTER) : pointer;
  }

  /**
   * Where a player aims, as `{origin, direction}`: along the line of sight in first person, and in other views along the
   * pointer's ray, if they use a pointer. It is part of the input frame, so a replay and every peer get the same.
   */
  aim(player = FIRST_PLAYER): Ray {
    return this.#runtime.existing(InputSystem)?.aim(player) ?? rayOf(AHEAD);
  }

  /** Holds an action from the next step until it is set again: true or false for a button, `{x, y}` for an axis. */
  set(name: string, value: boolean | PointInput | null, player = FIRST_PLAYER): void {
    const axis = point().parse(
      typeof value === 'object' && value ? value : typeof value === 'string' ? value : [Number(value), 0],
    );
    if (axis && isPlayer(player)) {
      const down = Boolean(axis.x || axis.y);
      if (!announceInPause(this.#runtime, [{ action: name, player }], down) || !down)
        this.#virtual.set(player, name, axis);
    } else {
      const expected = axis ? `a player from 1, not ${formatValue(player)}` : 'true, false, a number or {x, y}';
      this.#report(`input.set("${name}", ${formatValue(value)}): expected ${expected}; ignoring the call.`);
    }
  }

  /** Replaces the given parts of an action's controls, such as `{keys: 'KeyJ'}`; null goes back to the page's own. */
  rebind(name: string, binding: BindingInput | null, player = FIRST_PLAYER): void {
    const entry = readEntry(name, player, binding === null ? {} : binding);
    if (typeof entry === 'string') this.#report(`input.rebind("${formatValue(name)}"): ${entry}; ignoring the call.`);
    else ActionMap.of(this.#runtime).rebind(entry.action, player, binding && entry.binding);
  }

  /** Assigns the gamepad with this index to a player, swapping it with any that they had. */
  assignGamepad(index: number, player: number): void {
    if (isPlayer(player) && this.#gamepads.assign(index, player)) return;
    const expected = 'an index from input.gamepads and a player from 1';
    this.#report(
      `input.assignGamepad(${formatValue(index)}, ${formatValue(player)}): expected ${expected}; ignoring the call.`,
    );
  }

  /** Asks the player again where the controls are, on a gamepad that the browser has no standard mapping for. */
  setUpGamepad(index: number): void {
    if (this.#gamepads.setUp(index)) return;
    const expected = 'the index of a gamepad with no standard mapping';
    this.#report(`input.setUpGamepad(${formatValue(index)}): expected ${expected}; ignoring the call.`);
  }

  /**
   * Starts listening, until the stage is removed from the page.
   * @internal
   */
  connect(): void {
    this.#runtime.system(InputSystem).sources.add(this.#virtual).add(this.#gamepads);
  }

  #report(text: string): void {
    this.#runtime.stage.elementRecord.report({ text });
  }

  #state(name: string, player: number): ActionState {
    return this.#runtime.existing(InputSystem)?.state(name, player) ?? AT_REST;
  }
}
