/** What one key does: it pushes an action of a player in a direction. A plain button pushes along +x. */
export interface KeyBinding {
  readonly action: string;
  readonly player: number;
  readonly x: number;
  readonly y: number;
}

export const FIRST_PLAYER = 1;

const DEFAULT_KEYS: readonly (readonly [action: string, x: number, y: number, ...codes: string[]])[] = [
  ['move', 0, 1, 'KeyW', 'ArrowUp'],
  ['move', -1, 0, 'KeyA', 'ArrowLeft'],
  ['move', 0, -1, 'KeyS', 'ArrowDown'],
  ['move', 1, 0, 'KeyD', 'ArrowRight'],
  ['jump', 1, 0, 'Space'],
  ['use', 1, 0, 'KeyE'],
];

/** Which keys mean which actions. */
export class ActionMap {
  readonly #byKey = new Map<string, KeyBinding[]>();

  constructor() {
    for (const [action, x, y, ...codes] of DEFAULT_KEYS) {
      for (const code of codes) this.#byKey.set(code, [{ action, player: FIRST_PLAYER, x, y }]);
    }
  }

  /** By `KeyboardEvent.code`. */
  forKey(code: string): readonly KeyBinding[] {
    return this.#byKey.get(code) ?? [];
  }
}
