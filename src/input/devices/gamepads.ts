import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { Point } from '../../math/vector.js';
import { ActionMap, FIRST_PLAYER } from '../actions/action-map.js';
import { announceInPause, isPlaying } from '../actions/presses.js';
import { Attention, isInMenu } from '../attention.js';
import type { FrameBuilder, InputSource } from '../input-frame.js';
import { InputSystem } from '../input-system.js';
import { pastDeadZone } from './dead-zone.js';
import { isAlone, isFocused } from './focus.js';
import { depthOf, layoutOf, partsOf, type PadLayout } from './pad-layouts.js';
import type { Question } from './pad-setup.js';

/** A connected gamepad and its player. */
export interface GamepadSeat {
  /** Its index in `navigator.getGamepads()`. */
  readonly index: number;
  readonly id: string;
  readonly player: number;
}

/** A gamepad's button, or a direction of a stick such as `left-stick-up`, was pushed or let go. */
export interface PadChange {
  readonly part: string;
  readonly down: boolean;
  readonly player: number;
  /** Whether the game has already taken the press as an action. */
  readonly played: boolean;
}

const setup = new LazyPart('the code for setting up a gamepad', () => import('./pad-setup.js'));

/** How far a button or a stick must be pushed to count in a menu. */
const PUSHED = 0.6;
/** The controls that work a panel. */
const PANEL_CONTROLS = /^(a$|b$|dpad)/;

function pluggedIn(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad !== null && pad.connected !== false);
  } catch {
    // An insecure page, or a frame whose permissions policy forbids gamepads, has none.
    return [];
  }
}

function read(pad: Gamepad, layout: PadLayout, control: string, deadZone: number): Point | null {
  const depths = partsOf(control).map((part) => depthOf(pad, layout[part]));
  if (depths.length === 1) return depths[0] ? { x: depths[0], y: 0 } : null;
  const [up, down, left, right] = depths;
  const [x, y] = [right - left, up - down];
  if (control !== 'dpad') return pastDeadZone(x, y, deadZone);
  return x || y ? { x, y } : null;
}

/** Polls the gamepads. Each new one goes to the first player without one, and stays theirs until it is unplugged. */
export class Gamepads implements InputSource {
  /** The fraction of a stick's travel that counts as rest. */
  deadZone = 0.2;
  readonly #runtime: Runtime;
  /** Player numbers, by gamepad index. */
  readonly #players = new Map<number, number>();
  /** The ids of the pads whose players have been offered the setup panel. */
  readonly #offered = new Set<string>();
  /** The index of the pad that is being set up. */
  #asking: number | null = null;
  /** What `watch` last saw pushed, by pad index and part. Those that went down outside play are false. */
  readonly #pushed = new Map<string, boolean>();
  /** The controls that a step has used since the last frame. */
  readonly #sampled = new Set<string>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get seats(): GamepadSeat[] {
    return this.#poll().map((pad) => ({ index: pad.index, id: pad.id, player: this.#playerOf(pad) }));
  }

  /**
   * Assigns a gamepad to a player, whose previous one goes to this one's former owner. Returns false if there is no
   * such pad.
   */
  assign(index: number, player: number): boolean {
    this.#poll();
    const before = this.#players.get(index);
    if (before === undefined) return false;
    for (const [other, owner] of this.#players) if (owner === player) this.#players.set(other, before);
    this.#players.set(index, player);
    return true;
  }

  /**
   * Asks the player for all the controls of a gamepad with no standard mapping. Returns false if there is no such pad.
   */
  setUp(index: number): boolean {
    const pad = this.#poll().find((other) => other.index === index && other.mapping !== 'standard');
    if (pad) this.#ask(pad, {});
    return pad !== undefined;
  }

  sample(frame: FrameBuilder): void {
    if (isInMenu(this.#runtime)) return;
    for (const [pad, layout, player] of this.#usable()) {
      for (const [control, mappings] of ActionMap.of(this.#runtime).forPad(player)) {
        const key = `${pad.index} ${control}`;
        const value = read(pad, layout, control, this.deadZone);
        if (this.#isTaken(control)) continue;
        if (this.#pushed.get(key) === false && !this.#runtime.stage.paused) {
          if (!value) this.#pushed.delete(key);
        } else if (value) {
          this.#sampled.add(key);
          for (const { action } of mappings) frame.add(player, action, value.x, value.y);
        }
      }
    }
  }

  watch(): void {
    const runtime = this.#runtime;
    for (const [pad, layout, player] of this.#usable()) {
      for (const part in layout) {
        const key = `${pad.index} ${part}`;
        const was = this.#pushed.get(key);
        const down = depthOf(pad, layout[part]) > (was === undefined ? PUSHED : PUSHED / 2);
        if (down === (was !== undefined)) continue;
        // This frame's step may have used the press already, and paused the game or opened a panel for it.
        const played = this.#sampled.has(key);
        if (down) this.#pushed.set(key, played || (isPlaying(runtime) && !this.#isTaken(part)));
        else this.#pushed.delete(key);
        if (!was && !played) announceInPause(runtime, ActionMap.of(runtime).forPad(player).get(part) ?? [], down);
        for (const listener of [...runtime.system(InputSystem).padListeners]) listener({ part, down, player, played });
      }
    }
    this.#sampled.clear();
  }

  #isTaken(control: string): boolean {
    return Boolean(this.#runtime.existing(Attention)?.padTaken) && PANEL_CONTROLS.test(control);
  }

  /** The gamepads that this stage may read now, with their layouts and players. */
  #usable(): [Gamepad, PadLayout, number][] {
    const { stage } = this.#runtime;
    if (stage.noInput || !(isAlone(stage) || isFocused(stage))) return [];
    return this.#poll().flatMap((pad): [Gamepad, PadLayout, number][] => {
      const layout = layoutOf(pad);
      if (pad.mapping !== 'standard') this.#offerSetup(pad, layout ?? {});
      return layout && pad.index !== this.#asking ? [[pad, layout, this.#playerOf(pad)]] : [];
    });
  }

  #playerOf({ index }: Gamepad): number {
    return this.#players.get(index) ?? FIRST_PLAYER;
  }

  /** Offers setup once per model, on a button press. A device that nobody touches may not be a gamepad at all. */
  #offerSetup(pad: Gamepad, known: PadLayout): void {
    if (this.#asking !== null || this.#offered.has(pad.id) || !pad.buttons.some(({ pressed }) => pressed)) return;
    this.#offered.add(pad.id);
    this.#ask(pad, known);
  }

  /** Lists what to ask for: the first control of each of the player's actions, unless the layout already has it. */
  #questions(pad: Gamepad, known: PadLayout): Question[] {
    const labels = new Map<string, string>();
    for (const [action, controls] of ActionMap.of(this.#runtime).buttonsOf(this.#playerOf(pad))) {
      if (!controls.length || (action === 'look' && !this.#runtime.system(InputSystem).has(action))) continue;
      for (const part of partsOf(controls[0])) {
        const direction = part.slice(controls[0].length + 1);
        if (!(part in known) && !labels.has(part)) labels.set(part, `${action} ${direction}`.trim());
      }
    }
    return [...labels].map(([part, label]) => ({ part, label }));
  }

  #ask(pad: Gamepad, known: PadLayout): void {
    const questions = this.#questions(pad, known);
    const open = (): void => {
      if (!setup.value || this.#asking !== null) return;
      this.#asking = pad.index;
      new setup.value.PadSetup(this.#runtime, {
        read: () => pluggedIn().find(({ index, id }) => index === pad.index && id === pad.id),
        questions,
        known,
        closed: () => (this.#asking = null),
      });
    };
    if (questions.length && setup.want(this.#runtime, open)) open();
  }

  #poll(): Gamepad[] {
    const pads = pluggedIn();
    const players = this.#players;
    for (const index of players.keys()) if (!pads.some((pad) => pad.index === index)) players.delete(index);
    // Some headsets and keyboards appear as pads with no mapping. They must not take player 1 from a real gamepad.
    const unknown = pads.filter((pad) => !layoutOf(pad) && pad.index !== this.#asking);
    const usable = pads.filter((pad) => !unknown.includes(pad));
    if (usable.some(({ index }) => !players.has(index))) for (const { index } of unknown) players.delete(index);
    for (const { index } of [...usable, ...unknown]) {
      if (players.has(index)) continue;
      let player = FIRST_PLAYER;
      while ([...players.values()].includes(player)) player++;
      players.set(index, player);
    }
    return [...usable, ...unknown];
  }
}
