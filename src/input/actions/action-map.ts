import type { Runtime } from '../../core/runtime/runtime.js';
import { BUILT_IN, FIELDS, type Binding, type Field } from './binding.js';

export const FIRST_PLAYER = 1;

/** Maps a control to one player's action and a direction. A plain button's direction is +x. */
export interface ControlMapping {
  readonly action: string;
  readonly player: number;
  readonly x: number;
  readonly y: number;
  /** Whether the control is a key for one direction of an axis. */
  readonly axis?: boolean;
}

/** Some of the controls of one action. */
export interface BindingEntry<Player = number> {
  readonly action: string;
  readonly player: Player;
  readonly binding: Partial<Binding>;
  readonly whilePaused?: boolean;
  readonly label?: string | null;
}

const DIRECTIONS: Partial<Record<Field, { x: number; y: number }>> = {
  upKeys: { x: 0, y: 1 },
  downKeys: { x: 0, y: -1 },
  leftKeys: { x: -1, y: 0 },
  rightKeys: { x: 1, y: 0 },
};
const ALONG_X = { x: 1, y: 0 };

const maps = new WeakMap<Runtime, ActionMap>();

/**
 * Maps controls to actions. Each field of a binding comes from the first of these that sets it: `rebind`, that player's
 * tags, tags with no player, the built-in actions.
 */
export class ActionMap {
  /** Goes up with each change. */
  version = 0;
  /** A tag with no player gives its keys and pointer to the first player, and its buttons to every player's gamepad. */
  readonly #declared = new Map<Element, BindingEntry<number | null>>();
  readonly #builtIn = new Map(BUILT_IN);
  #rebound: readonly BindingEntry[] = [];
  /** Keys and pointer buttons, whose names do not overlap. */
  #shared: Map<string, ControlMapping[]> | null = null;
  readonly #pads = new Map<number, Map<string, ControlMapping[]>>();

  /**
   * The stage's map. It survives disconnection, because a player's bindings may be loaded before the stage is added.
   */
  static of(runtime: Runtime): ActionMap {
    const map = maps.get(runtime) ?? new ActionMap();
    maps.set(runtime, map);
    return map;
  }

  declare(element: Element, entry: BindingEntry<number | null> | null): void {
    if (entry) this.#declared.set(element, entry);
    else this.#declared.delete(element);
    this.#changed();
  }

  /** Adds a built-in action that only some stages need. */
  provide(action: string, binding: Partial<Binding>): void {
    this.#builtIn.set(action, binding);
    this.#changed();
  }

  /** Overrides the given fields. Null removes the action's earlier overrides. */
  rebind(action: string, player: number, binding: Partial<Binding> | null): void {
    const old = this.#rebound.find((entry) => entry.action === action && entry.player === player);
    const others = this.#rebound.filter((entry) => entry !== old);
    this.rebindAll(binding ? [...others, { action, player, binding: { ...old?.binding, ...binding } }] : others);
  }

  rebindAll(entries: readonly BindingEntry[]): void {
    this.#rebound = entries;
    this.#changed();
  }

  /** Whether a tag declares the action, or declares it `while-paused`. */
  isDeclared(action: string, whilePaused = false): boolean {
    return [...this.#declared.values()].some((entry) => entry.action === action && (!whilePaused || entry.whilePaused));
  }

  /** The text that a tag gives the action for players to read. */
  labelOf(action: string): string | null | undefined {
    return [...this.#declared.values()].find((entry) => entry.action === action && entry.label)?.label;
  }

  actions(): string[] {
    return [...new Set([...this.#builtIn.keys(), ...this.#given().map(({ action }) => action)])];
  }

  /** The full binding of every action, for the first player and for each player that a tag or `rebind` names. */
  all(): (BindingEntry & { readonly binding: Binding })[] {
    const players = new Set([FIRST_PLAYER, ...this.#given().map(({ player }) => player ?? FIRST_PLAYER)]);
    return [...players]
      .sort((a, b) => a - b)
      .flatMap((player) =>
        this.actions().map((action) => {
          const fields = FIELDS.map((field) => [field, this.#controls(action, player, field)]);
          return { action, player, binding: Object.fromEntries(fields) as Binding };
        }),
      );
  }

  /** The mappings for a `KeyboardEvent.code`, or for the name of a pointer button. */
  forControl(control: string): readonly ControlMapping[] {
    if (!this.#shared) {
      this.#shared = new Map();
      for (const { action, player, binding } of this.all()) {
        for (const field of FIELDS) {
          if (field === 'buttons') continue;
          index(this.#shared, binding[field], {
            action,
            player,
            axis: field in DIRECTIONS,
            ...(DIRECTIONS[field] ?? ALONG_X),
          });
        }
      }
    }
    return this.#shared.get(control) ?? [];
  }

  /** The gamepad controls of each of a player's actions. */
  buttonsOf(player: number): [action: string, controls: string[]][] {
    return this.actions().map((action) => [action, this.#controls(action, player, 'buttons')]);
  }

  /** The mappings for a player's gamepad, by control. */
  forPad(player: number): ReadonlyMap<string, readonly ControlMapping[]> {
    let pad = this.#pads.get(player);
    if (!pad) {
      this.#pads.set(player, (pad = new Map<string, ControlMapping[]>()));
      for (const [action, controls] of this.buttonsOf(player)) index(pad, controls, { action, player, ...ALONG_X });
    }
    return pad;
  }

  #changed(): void {
    this.version++;
    this.#shared = null;
    this.#pads.clear();
  }

  #given(): BindingEntry<number | null>[] {
    return [...this.#declared.values(), ...this.#rebound];
  }

  #controls(action: string, player: number, field: Field): string[] {
    const declared = [...this.#declared.values()];
    const from = (entries: readonly BindingEntry<number | null>[], owner: number | null): string[] | null => {
      const giving = entries.filter(
        (entry) => entry.action === action && entry.player === owner && entry.binding[field],
      );
      return giving.length ? [...new Set(giving.flatMap(({ binding }) => binding[field] ?? []))] : null;
    };
    const own = from(this.#rebound, player) ?? from(declared, player);
    if (own) return own;
    const builtIn = this.#builtIn.get(action)?.[field] ?? [];
    if (field === 'buttons') return from(declared, null) ?? [...builtIn];
    if (player !== FIRST_PLAYER) return [];
    return from(declared, null) ?? builtIn.filter((code) => !this.#isAnotherPlayers(code));
  }

  /** Giving the arrows to a second player takes them from the first. */
  #isAnotherPlayers(code: string): boolean {
    return this.#given().some(
      ({ action, player }) =>
        player !== null &&
        player !== FIRST_PLAYER &&
        FIELDS.some((field) => this.#controls(action, player, field).includes(code)),
    );
  }
}

function index(mappings: Map<string, ControlMapping[]>, controls: readonly string[], mapping: ControlMapping): void {
  for (const control of controls) mappings.set(control, [...(mappings.get(control) ?? []), mapping]);
}
