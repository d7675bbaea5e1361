/** A correction may move an effect by this many frames, and it is still the same one. */
const LEEWAY = 12;
/** No rollback goes back this many frames. */
const MEMORY = 300;

interface Cue {
  readonly key: string;
  frame: number;
  /** A rollback has taken back its frame, and it has not come again since. */
  undone: boolean;
}

/** A copy that is spawned again after a rollback is a new element, so an effect is known by its markup. */
function keyOf(what: Element | string): string {
  return typeof what === 'string'
    ? what
    : JSON.stringify([what.localName, ...[...what.attributes].map((a) => a.value)]);
}

/**
 * Remembers the sounds, bursts and log lines of recent frames. Frames that run again then repeat none of them, and
 * still show what the wrong guess had missed, such as a peer's shot.
 */
export class EffectLog {
  #cues: Cue[] = [];

  rewind(frame: number): void {
    for (const cue of this.#cues) if (cue.frame >= frame) cue.undone = true;
  }

  /** Notes an effect, and tells whether it has been shown already. */
  alreadyShown(what: Element | string, frame: number): boolean {
    const key = keyOf(what);
    const earlier = this.#cues.find((cue) => cue.undone && cue.key === key && Math.abs(cue.frame - frame) <= LEEWAY);
    if (earlier) Object.assign(earlier, { frame, undone: false });
    else this.#cues.push({ key, frame, undone: false });
    if (this.#cues[0].frame < frame - 2 * MEMORY) this.#cues = this.#cues.filter((cue) => cue.frame >= frame - MEMORY);
    return earlier !== undefined;
  }
}
