import { hashOf } from '../../core/snapshots/snapshot.js';
import { NO_POINTER } from '../../input/devices/pointer-input.js';
import type { InputFrame } from '../../input/input-frame.js';
import type { Sight } from '../../input/sight.js';
import { ByteWriter, sameBytes } from '../files/bytes.js';
import { identityOf, type Identity } from '../files/identity.js';
import { PersistedValues } from '../settings/persisted-values.js';
import { addSights, encodeFrame, hasSights } from './frame-codec.js';
import { RecordingDriver } from './recording-driver.js';
import { packRecording, writeEntry, type RecordingEntry } from './recording-file.js';

const STEPS_BETWEEN_CHECKS = 60;

/** Records each step's input frame, and a hash of the state at intervals. */
export class Recorder extends RecordingDriver {
  readonly #entries = new ByteWriter();
  #identity: Identity | null = null;
  /** True if the stage has started or restarted, and the `start` entry is not written yet. */
  #startPending = true;
  #stepsSinceCheck = 0;
  /** The revision of the `persist` values that was last written; null if none has been. */
  #revision: number | null = null;
  /**
   * The last step's frame, with the pointer's state and without. That state changes whenever the camera moves, so it is
   * written only once the page has read it, which may happen after the frame was made.
   */
  #last: { readonly withPointer: Uint8Array; readonly withoutPointer: Uint8Array } | null = null;
  /** A run of equal frames that has not been written yet. */
  #run: { readonly frame: Uint8Array; count: number } | null = null;
  #hasSights = false;

  file(): Promise<Uint8Array<ArrayBuffer>> {
    this.#checkIfAble();
    this.#flush();
    if (!this.#identity) return Promise.reject(new Error('Nothing was recorded: the stage had not started.'));
    const identity = this.#identity;
    const extended = this.#hasSights || this.#revision !== null;
    return new Promise((resolve) => resolve(packRecording(identity, this.#entries.written, extended)));
  }

  override end(): void {
    this.#checkIfAble();
    super.end();
  }

  stalled(): boolean {
    if (this.#startPending || this.#stepsSinceCheck >= STEPS_BETWEEN_CHECKS) this.#check();
    else this.#noteValues();
    return false;
  }

  amend(sights: ReadonlyMap<number, Sight>): void {
    const frame = this.#last && addSights(this.runtime.stage, this.#last.withPointer, sights);
    this.#last = frame && { withPointer: frame, withoutPointer: frame };
  }

  protected frame(): InputFrame {
    const { input } = this;
    const { stage } = this.runtime;
    const frame = input.sample(input.frame);
    this.#keepLast();
    const withPointer = encodeFrame(stage, frame);
    const same = input.pointerUsed || frame.pointer === NO_POINTER;
    this.#last = {
      withPointer,
      withoutPointer: same ? withPointer : encodeFrame(stage, { ...frame, pointer: NO_POINTER }),
    };
    this.#stepsSinceCheck++;
    return frame;
  }

  protected interrupted(restarting: boolean): void {
    if (restarting) {
      this.#startPending = true;
      return;
    }
    super.end();
    const { problems, stage } = this.runtime;
    problems.report(stage, {
      text: 'a recording cannot hold a restore() or load() from outside a step, nor a load-slot; it ends here.',
    });
  }

  #checkIfAble(): void {
    if (this.running && (this.#startPending || this.#stepsSinceCheck) && this.runtime.commit()) this.#check();
  }

  #check(): void {
    const { runtime } = this;
    this.#identity ??= identityOf(runtime);
    if (this.#startPending) {
      const persisted = runtime.existing(PersistedValues);
      if (persisted) this.#write({ kind: 'values', values: persisted.atStart });
      this.#write({ kind: 'start', seed: runtime.stage.seed });
      if (persisted) this.#revision = persisted.atStart === persisted.table ? persisted.revision : -1;
    }
    this.#noteValues();
    this.#write({ kind: 'check', hash: hashOf(runtime) });
    this.#startPending = false;
    this.#stepsSinceCheck = 0;
  }

  /** Writes the `persist` values if something other than a step has changed them: another tab, or the page. */
  #noteValues(): void {
    const persisted = this.runtime.existing(PersistedValues);
    if (!persisted || persisted.revision === this.#revision) return;
    this.#write({ kind: 'values', values: persisted.table });
    this.#revision = persisted.revision;
  }

  #write(entry: RecordingEntry): void {
    this.#flush();
    writeEntry(this.#entries, entry);
  }

  #keepLast(): void {
    const frame = this.#last?.[this.input.pointerUsed ? 'withPointer' : 'withoutPointer'];
    this.#last = null;
    if (!frame) return;
    this.#hasSights ||= hasSights(frame);
    if (this.#run && !sameBytes(this.#run.frame, frame)) this.#writeRun();
    (this.#run ??= { frame, count: 0 }).count++;
  }

  #writeRun(): void {
    if (this.#run) writeEntry(this.#entries, { kind: 'frames', ...this.#run });
    this.#run = null;
  }

  #flush(): void {
    this.#keepLast();
    this.#writeRun();
  }
}
