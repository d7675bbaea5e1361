import { LazyPart } from '../core/lazy-part.js';
import { causeOf } from '../core/problems.js';
import type { Runtime } from '../core/runtime.js';
import type { System } from '../core/system.js';
import { momentOf, type Moment } from './moment.js';

export const saveCode = new LazyPart('the code for saves', () => import('./save/index.js'));

const REMOVED = 'the stage is not on the page';

/** Makes and opens a stage's saves. The state is taken at once, and the code that writes it may come later. */
export class Saves implements System {
  static readonly id = 'saves';
  /** While above 0, the next step waits for a slot to be read. */
  stalls = 0;
  readonly #runtime: Runtime;
  /** They wait for the end of a step or of a download. Null tells them that the stage has gone. */
  readonly #wanted: ((moment: Moment | null) => void)[] = [];
  #loads = 0;
  #latest = 0;
  #resuming: Promise<unknown> = Promise.resolve();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** It rejects with the bare cause. */
  async write(): Promise<Uint8Array<ArrayBuffer>> {
    const runtime = this.#runtime;
    if (!runtime.stage.isConnected) throw new Error(REMOVED);
    const wanted = new Promise<Moment | null>((resolve) => this.#wanted.push(resolve));
    this.#offer();
    const [moment, { writeFile }] = await Promise.all([wanted, saveCode.load(), runtime.ready]);
    if (!moment) throw new Error(REMOVED);
    return writeFile(moment, runtime.stage);
  }

  /** It rejects with the bare cause. */
  async open(source: unknown): Promise<void> {
    const runtime = this.#runtime;
    const { stage, signal } = runtime;
    const turn = ++this.#loads;
    if (!stage.isConnected) throw new Error(REMOVED);
    const [given, { openFile, resume }] = await Promise.all([source, saveCode.load(), runtime.ready]);
    const file = await openFile(given, stage);
    const resumed = this.#resuming.then(async () => {
      if (signal.aborted) throw new Error(REMOVED);
      if (turn < this.#latest) throw new Error('a later load has taken its place');
      await resume(runtime, file);
      this.#latest = turn;
    });
    await (this.#resuming = resumed.catch(() => undefined));
    this.#offer();
    await resumed;
    if (runtime.holding()) await runtime.loading.settled().then(() => runtime.commit());
  }

  stalled(): boolean {
    return this.stalls > 0;
  }

  commit(): void {
    if (!this.#wanted.length) return;
    const wanted = this.#wanted.splice(0);
    const moment = momentOf(this.#runtime);
    for (const give of wanted) give(moment);
  }

  stepEnding(): void {
    this.#offer();
  }

  dispose(): void {
    for (const give of this.#wanted.splice(0)) give(null);
  }

  /** A level that is half swapped is no state to save, so that waits for a commit which nothing holds. */
  #offer(): void {
    const runtime = this.#runtime;
    if (!this.#wanted.length || runtime.stepping || runtime.commit()) return;
    void runtime.loading.settled().then(() => runtime.commit());
  }
}

/** Words a failure of `save()` or `load()` for the page. */
export function failing(what: string): (error: unknown) => never {
  return (error) => {
    throw new Error(`${what}: ${causeOf(error)}.`, { cause: error });
  };
}
