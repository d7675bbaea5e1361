import type { RoomView } from '../net/room-view.js';
import type { TextName } from './texts.js';

/** A text, and its number. */
export type Line = readonly [name: TextName, n?: number];

/** Milliseconds for which an item is shown. */
const DURATION = 5000;

/**
 * Tells who has come and gone. It compares the seats and does not listen for `net-leave`, which a rollback may repeat
 * and catching up replays.
 */
export class News {
  latest: Line | null = null;
  readonly #onChange: () => void;
  /** Whether each seat was taken at the last look; null before the game. */
  #taken: readonly boolean[] | null = null;
  /** The seats whose players have left, and may be back. */
  readonly #held = new Set<number>();
  #timer = 0;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  tell(line: Line | null): void {
    clearTimeout(this.#timer);
    this.latest = line;
    if (!line) return;
    this.#timer = window.setTimeout(() => {
      this.latest = null;
      this.#onChange();
    }, DURATION);
  }

  /** @param seats - Null while this page is not in a game. */
  look(seats: RoomView['seats'] | null): void {
    const before = this.#taken;
    this.#taken = seats?.map(({ status }) => status === 'here' || status === 'quiet') ?? null;
    if (!seats) return this.#held.clear();
    seats.forEach(({ status, own }, seat) => {
      const taken = this.#taken?.[seat];
      if (before && !own && taken !== before[seat])
        this.tell([!taken ? 'left' : this.#held.has(seat) ? 'back' : 'joined', seat + 1]);
      if (status === 'away') this.#held.add(seat);
      else if (status !== 'joining') this.#held.delete(seat);
      else if (before?.[seat]) this.#held.add(seat);
    });
  }
}
