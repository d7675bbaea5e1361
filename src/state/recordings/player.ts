import { tagOf } from '../../core/diagnostics/problems.js';
import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { hashOf, stateOf, takeSnapshot, type Snapshot } from '../../core/snapshots/snapshot.js';
import { isAllowedForPlayer } from '../../input/actions/permissions.js';
import type { InputFrame } from '../../input/input-frame.js';
import { ByteReader } from '../files/bytes.js';
import { differenceOf, identityOf, type Difference } from '../files/identity.js';
import { PersistedValues } from '../settings/persisted-values.js';
import { Bookmarks } from './bookmarks.js';
import { decodeFrame } from './frame-codec.js';
import { PlaybackControls } from './playback.js';
import { RecordingDriver } from './recording-driver.js';
import { readEntry, type RecordingEntry, type RecordingFile } from './recording-file.js';
import type { Desync, Playback } from './recordings.js';

const NO_KNOWN_CAUSE =
  "The build, the engine and the page's start are the same, so look for a script that reads a clock, Math.random() or the devices, changes the game outside a step, or keeps state that state-save is not given";

/** A recording may have any number of restarts with no step between them, and the page must keep drawing. */
const ENTRIES_AT_A_TIME = 256;

/** A position in the recording. */
interface Cursor {
  readonly position: number;
  /** The next step's frame, and for how many more steps it repeats. */
  readonly frame: Uint8Array;
  readonly left: number;
  /** The remaining entries. */
  readonly rest: Uint8Array;
}

type Bookmark = Cursor & { readonly snapshot: Snapshot; readonly seed: number };

/** Supplies each step's input frame from a recording, and compares the recorded hashes with the run. */
export class RecordingPlayer extends RecordingDriver {
  readonly replaying = true;
  readonly playback: Playback;
  desync: Desync | null = null;
  forgery: string | null = null;
  readonly #recording: RecordingFile;
  readonly #bookmarks = new Bookmarks<Bookmark>();
  #cursor!: Cursor;
  /** Undefined until the recording's identity has been compared with the page's. */
  #difference: Difference | null | undefined;
  /** Whether the viewer has paused. A pause made by the game is undone after the step, since its player resumed it. */
  #paused = false;
  #ended = false;
  #rewinding = false;
  #fastForwarding = false;

  constructor(runtime: Runtime, recording: RecordingFile) {
    super(runtime);
    this.#recording = recording;
    this.playback = new PlaybackControls(runtime, this);
    runtime.stage.paused = false;
    this.#goTo(undefined);
  }

  get length(): number {
    return this.#recording.length;
  }

  get position(): number {
    return this.#cursor.position;
  }

  setPaused(paused: boolean): void {
    if (this.running) this.runtime.stage.paused = this.#paused = paused;
  }

  /** Moves toward a position by at most `steps` steps, without effects. Returns whether it took any. */
  fastForward(target: number, steps: number): boolean {
    const { runtime } = this;
    const bookmark = this.#bookmarks.before(target);
    if (target < this.position || (bookmark && bookmark.position > this.position)) this.#goTo(bookmark);
    this.#fastForwarding = runtime.resimulating = true;
    try {
      const from = this.position;
      while (this.running && this.position < Math.min(target, from + steps) && runtime.step(1));
      return this.position > from;
    } finally {
      this.#fastForwarding = runtime.resimulating = false;
    }
  }

  stalled(): boolean {
    if (this.playback.seeking && !this.#fastForwarding) return true;
    if (this.#ended) {
      if (!this.runtime.stage.paused) this.end();
      return this.running;
    }
    const ready = this.#readToNextFrame();
    // A listener may have stopped the replay, in which case the next step is not part of it.
    if (!ready || !this.running) return true;
    if (this.position === this.length) this.#finish();
    else if (this.#bookmarks.isDue(this.position)) {
      this.#bookmarks.add({ ...this.#cursor, snapshot: takeSnapshot(this.runtime), seed: this.runtime.stage.seed });
    }
    return this.#ended;
  }

  protected frame(): InputFrame {
    const { input, runtime } = this;
    // Discard the viewer's presses, so that they do not take effect when the replay ends.
    input.sample(input.frame);
    this.#paused = runtime.stage.paused;
    const cursor = this.#cursor;
    this.#cursor = { ...cursor, position: cursor.position + 1, left: cursor.left - 1 };
    const frame = decodeFrame(runtime.stage, cursor.frame);
    const forged = frame.commands.find((command) => !isAllowedForPlayer(command));
    if (forged)
      this.forgery ??= `At tick ${runtime.tick} the recording gives ${tagOf(forged.target)} the command "${forged.command}", which no button of the page gives.`;
    return frame;
  }

  protected override afterStep(): void {
    this.setPaused(this.#paused);
    if (this.position < this.length) return;
    this.#readToNextFrame();
    if (this.running) this.#finish();
  }

  protected interrupted(): void {
    if (!this.#rewinding) this.end();
  }

  /** Goes to a bookmark, or to the start if there is none. */
  #goTo(bookmark: Bookmark | undefined): void {
    const { entries } = this.#recording;
    this.#cursor = bookmark ?? { position: 0, frame: entries, left: 0, rest: entries };
    this.#ended = false;
    if (bookmark) this.#rewind(bookmark.seed, bookmark.snapshot);
    else {
      this.runtime.existing(PersistedValues)?.replace(new Map());
      while (this.#readEntry() !== 'start');
    }
  }

  #rewind(seed: number, snapshot?: Snapshot): void {
    const { runtime } = this;
    const { paused } = runtime.stage;
    runtime.stage.seed = seed;
    this.#rewinding = true;
    runtime.load(snapshot && stateOf(snapshot));
    this.#rewinding = false;
    this.setPaused(paused);
  }

  /**
   * Applies the entries up to the next frame. Returns false if a download blocks that, or some are left for the next
   * call.
   */
  #readToNextFrame(): boolean {
    for (let read = 0; this.running && !this.#cursor.left && this.#cursor.rest.length; read++) {
      if (read === ENTRIES_AT_A_TIME || !this.runtime.commit()) return false;
      if (this.#difference === undefined)
        this.#difference = differenceOf(this.#recording.identity, identityOf(this.runtime));
      this.#readEntry();
    }
    return true;
  }

  #readEntry(): RecordingEntry['kind'] {
    const reader = new ByteReader(this.#cursor.rest);
    const entry = readEntry(reader);
    const frames = entry.kind === 'frames' ? { frame: entry.frame, left: entry.count } : null;
    this.#cursor = { ...this.#cursor, ...frames, rest: reader.rest };
    if (entry.kind === 'start') this.#rewind(entry.seed);
    else if (entry.kind === 'values') this.runtime.system(PersistedValues).replace(entry.values);
    else if (entry.kind === 'check' && !this.desync && entry.hash !== hashOf(this.runtime)) this.#reportDesync();
    return entry.kind;
  }

  #reportDesync(): void {
    const { stage, tick, problems } = this.runtime;
    const difference = this.#difference;
    const why = difference ? `It was made with ${difference.text}` : NO_KNOWN_CAUSE;
    const message = `The replay differs from its recording at tick ${tick}. ${why}.`;
    this.desync = Object.freeze({ tick, cause: difference?.part ?? null, message });
    problems.report(stage, { text: message });
    emit(stage, 'desync', this.desync);
  }

  #finish(): void {
    this.#ended = true;
    this.setPaused(true);
    emit(this.runtime.stage, 'replay-end', null);
  }
}
