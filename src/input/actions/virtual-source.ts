import type { Point } from '../../math/vector.js';
import type { FrameBuilder, InputSource } from '../input-frame.js';

interface Held {
  readonly player: number;
  readonly action: string;
  value: Point;
  /** The value that it was pressed with since the last step. */
  tap: Point | null;
}

const isAtRest = ({ x, y }: Point): boolean => !x && !y;

/** Actions held by a script or an on-screen control. */
export class VirtualSource implements InputSource {
  readonly #held = new Map<string, Held>();

  /** @param lasting - Whether a press counts even if it is released before the next step. */
  set(player: number, action: string, value: Point, lasting = true): void {
    const key = `${player} ${action}`;
    const before = this.#held.get(key);
    const pressed = lasting && !isAtRest(value) && (!before || isAtRest(before.value));
    this.#held.set(key, { player, action, value, tap: pressed ? value : (before?.tap ?? null) });
  }

  sample(frame: FrameBuilder): void {
    for (const [key, held] of this.#held) {
      const value = isAtRest(held.value) ? held.tap : held.value;
      if (value) frame.add(held.player, held.action, value.x, value.y, held.tap !== null);
      else this.#held.delete(key);
      held.tap = null;
    }
  }
}
