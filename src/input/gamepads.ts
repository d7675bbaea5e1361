import type { Runtime } from '../core/runtime.js';
import type { Point } from '../math/vector.js';
import { ActionMap, FIRST_PLAYER } from './action-map.js';
import { PAD_BUTTONS } from './controls.js';
import { pastDeadZone } from './dead-zone.js';
import { isAlone, isFocused } from './focus.js';
import type { FrameBuilder, Source } from './frame.js';

/** A gamepad that is plugged in, and whose it is. */
export interface GamepadSeat {
  /** Its place in `navigator.getGamepads()`. */
  readonly index: number;
  readonly id: string;
  readonly player: number;
}

/** A worn trigger rests a little way in. */
const TRIGGER_DEAD_ZONE = 0.1;

function pluggedIn(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad !== null && pad.connected !== false);
  } catch {
    // An insecure page, or a frame whose permissions policy forbids gamepads, has none.
    return [];
  }
}

function depthOf(pad: Gamepad, name: string): number {
  const button = pad.buttons[PAD_BUTTONS.indexOf(name)] as GamepadButton | undefined;
  return button && button.value > TRIGGER_DEAD_ZONE ? button.value : Number(button?.pressed ?? 0);
}

function read(pad: Gamepad, control: string, deadZone: number): Point | null {
  const stick = (x = 0, y = 0): Point | null => pastDeadZone(x, 0 - y, deadZone);
  if (control === 'left-stick') return stick(pad.axes[0], pad.axes[1]);
  // On a pad that the browser has no mapping for, these axes may be triggers, which rest at −1.
  if (control === 'right-stick') return pad.mapping === '' ? null : stick(pad.axes[2], pad.axes[3]);
  const x = control === 'dpad' ? depthOf(pad, 'dpad-right') - depthOf(pad, 'dpad-left') : depthOf(pad, control);
  const y = control === 'dpad' ? depthOf(pad, 'dpad-up') - depthOf(pad, 'dpad-down') : 0;
  return x || y ? { x, y } : null;
}

/** Polls the gamepads. Each new one goes to the first player without one, and stays theirs until it is unplugged. */
export class Gamepads implements Source {
  /** The share of a stick's travel that counts as rest. */
  deadZone = 0.2;
  readonly #runtime: Runtime;
  /** Players by the pads' indices. */
  readonly #players = new Map<number, number>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get seats(): GamepadSeat[] {
    return this.#poll().map(({ index, id }) => ({ index, id, player: this.#players.get(index) ?? FIRST_PLAYER }));
  }

  /** Tells whether there is such a pad. A pad that the player had goes to this one's last owner. */
  assign(index: number, player: number): boolean {
    this.#poll();
    const before = this.#players.get(index);
    if (before === undefined) return false;
    for (const [other, owner] of this.#players) if (owner === player) this.#players.set(other, before);
    this.#players.set(index, player);
    return true;
  }

  sample(frame: FrameBuilder): void {
    const { stage } = this.#runtime;
    if (stage.noInput || !(isAlone(stage) || isFocused(stage))) return;
    for (const pad of this.#poll()) {
      const player = this.#players.get(pad.index) ?? FIRST_PLAYER;
      for (const [control, pushes] of ActionMap.of(this.#runtime).forPad(player)) {
        const value = read(pad, control, this.deadZone);
        if (value) for (const { action } of pushes) frame.add(player, action, value.x, value.y);
      }
    }
  }

  #poll(): Gamepad[] {
    const pads = pluggedIn();
    const players = this.#players;
    for (const index of players.keys()) if (!pads.some((pad) => pad.index === index)) players.delete(index);
    // Some headsets and keyboards pose as pads with no mapping, and must not take the first seat.
    for (const { index } of pads.sort((a, b) => Number(a.mapping === '') - Number(b.mapping === ''))) {
      if (players.has(index)) continue;
      let player = FIRST_PLAYER;
      while ([...players.values()].includes(player)) player++;
      players.set(index, player);
    }
    return pads;
  }
}
