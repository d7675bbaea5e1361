/** An effect that a rollback moves by up to this many frames counts as the same effect. */
const FRAME_TOLERANCE = 12;
/** The number of frames to remember, which is more than any rollback covers. */
const HISTORY_FRAMES = 300;

interface Cue {
  readonly key: string;
  frame: number;
  /** True if a rollback has undone its frame, and the effect has not recurred since. */
  undone: boolean;
}

/** Identifies an effect by its markup, because a copy that is respawned after a rollback is a new element. */
function keyOf(what: Element | string): string {
  return typeof what === 'string'
    ? what
    : JSON.stringify([what.localName, ...[...what.attributes].map((a) => a.value)]);
}

/**
 * Remembers the sounds, bursts and log lines of recent frames. Resimulated frames then repeat none of them, but still
 * show what the misprediction missed, such as a peer's shot.
 */
export class EffectLog {
  #cues: Cue[] = [];

  rewind(frame: number): void {
    for (const cue of this.#cues) if (cue.frame >= frame) cue.undone = true;
  }

  /** Records an effect, and returns whether it has been shown already. */
  alreadyShown(what: Element | string, frame: number): boolean {
    const key = keyOf(what);
    const earlier = this.#cues.find(
      (cue) => cue.undone && cue.key === key && Math.abs(cue.frame - frame) <= FRAME_TOLERANCE,
    );
    if (earlier) Object.assign(earlier, { frame, undone: false });
    else this.#cues.push({ key, frame, undone: false });
    if (this.#cues[0].frame < frame - 2 * HISTORY_FRAMES)
      this.#cues = this.#cues.filter((cue) => cue.frame >= frame - HISTORY_FRAMES);
    return earlier !== undefined;
  }
}
