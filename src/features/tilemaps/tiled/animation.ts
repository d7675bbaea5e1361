import type { Fields } from './fields.js';

/** A tile's frames, which play in a loop. */
export class Animation<Frame> {
  readonly frames: readonly Frame[];
  /** The millisecond at which each frame ends. Tiled stops permanently on a frame with no duration. */
  readonly #ends: readonly number[];

  constructor(frames: readonly Frame[], durations: readonly number[]) {
    let end = 0;
    this.frames = frames;
    this.#ends = durations.map((duration) => (end += duration > 0 ? duration : Infinity));
  }

  /** The frame at a time in seconds. As in Tiled, a frame still shows at the instant that it ends. */
  at(seconds: number): Frame {
    const ends = this.#ends;
    const [elapsed, loop] = [Math.round(seconds * 1e6) / 1e3, ends[ends.length - 1]];
    const within = elapsed > 0 ? elapsed % loop || loop : 0;
    let [low, high] = [0, ends.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle] < within) low = middle + 1;
      else high = middle;
    }
    return this.frames[low];
  }
}

/** Null for a tile that has no frames. */
export function animationOf<Frame>(tile: Fields, frameOf: (id: number) => Frame): Animation<Frame> | null {
  const listed = tile.list('animation', 'frame');
  if (!listed.length) return null;
  return new Animation(
    listed.map((frame) => frameOf(frame.id('tileid'))),
    listed.map((frame) => frame.number('duration', 0)),
  );
}
