import { FailedFiles } from '../../assets/cache/failed-files.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { missingFile } from '../files/missing-files.js';
import { captureForSave, type CapturedState } from './captured-state.js';
import { writeFile } from './file.js';

/**
 * The lazy code that opens saves and stores slots. The code that writes a save is not lazy, since a closing page cannot
 * download it.
 */
export const saveCode = new LazyPart('the code for saves', () => import('./index.js'));

const REMOVED = 'the stage is not on the page';

/** A requested save, waiting for the end of a step or a download. */
interface Request {
  resolve(captured: CapturedState): void;
  reject(cause: Error): void;
}

/** Writes and opens a stage's saves. */
export class SaveSystem implements System {
  static readonly id = 'saves';
  /** While above 0, the next step waits for a slot to be read. */
  stalls = 0;
  readonly #runtime: Runtime;
  readonly #requests: Request[] = [];
  #loads = 0;
  #latest = 0;
  #resuming: Promise<unknown> = Promise.resolve();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Rejects with just the cause as its message. Unless a required file is loading, it settles before the next task. */
  async write(): Promise<Uint8Array<ArrayBuffer>> {
    const { stage, ready } = this.#runtime;
    if (!stage.isConnected) throw new Error(REMOVED);
    const requested = new Promise<CapturedState>((resolve, reject) => this.#requests.push({ resolve, reject }));
    this.#captureWhenReady();
    const [captured] = await Promise.all([requested, ready]);
    if (captured.state.unsaved) throw new Error(captured.state.unsaved);
    return writeFile(captured, stage);
  }

  /** Rejects with just the cause as its message. */
  async open(source: unknown): Promise<void> {
    const runtime = this.#runtime;
    const { stage, signal } = runtime;
    const loadId = ++this.#loads;
    if (!stage.isConnected) throw new Error(REMOVED);
    const [given, { openFile, resume }] = await Promise.all([source, saveCode.load(), runtime.ready]);
    const file = await openFile(given, stage);
    const resumed = this.#resuming.then(async () => {
      if (signal.aborted) throw new Error(REMOVED);
      if (loadId < this.#latest) throw new Error('a later load has taken its place');
      if (runtime.driver)
        throw new Error('a <net-session> is connected, and a load on one machine would split the game');
      await resume(runtime, file);
      this.#latest = loadId;
    });
    await (this.#resuming = resumed.catch(() => undefined));
    this.#captureWhenReady();
    await resumed;
    if (runtime.isLoading()) await runtime.loading.settled().then(() => runtime.commit());
  }

  stalled(): boolean {
    return this.stalls > 0;
  }

  commit(): void {
    if (!this.#requests.length) return;
    const missing = missingFile(this.#runtime);
    if (missing) {
      this.#rejectRequests(missing);
      // Retry, so that the next save may succeed. Retrying inside a commit would let a step run without the file.
      queueMicrotask(() => this.#runtime.existing(FailedFiles)?.retry());
      return;
    }
    const requests = this.#requests.splice(0);
    const captured = captureForSave(this.#runtime);
    for (const request of requests) request.resolve(captured);
  }

  stepEnding(): void {
    this.#captureWhenReady();
  }

  /** Rejects pending saves, because the game that they were requested for is about to be replaced. */
  restoreElements(): void {
    this.#rejectRequests('the game was restarted, restored or loaded while the save waited for a download');
  }

  dispose(): void {
    this.#rejectRequests(REMOVED);
  }

  #rejectRequests(cause: string): void {
    for (const request of this.#requests.splice(0)) request.reject(new Error(cause));
  }

  /** A half-swapped level must not be saved, so the capture waits for a commit with no required download pending. */
  #captureWhenReady(): void {
    const runtime = this.#runtime;
    if (!this.#requests.length || runtime.stepping || runtime.commit()) return;
    void runtime.loading.settled().then(() => runtime.commit());
  }
}

/** Returns a handler that rethrows a failure of `save()` or `load()` with a full message for the page. */
export function failWith(what: string): (error: unknown) => never {
  return (error) => {
    throw new Error(`${what}: ${causeOf(error)}.`, { cause: error });
  };
}
