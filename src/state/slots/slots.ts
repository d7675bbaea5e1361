import { name as nameParser } from '../../core/attributes/parsers.js';
import { causeOf, formatValue } from '../../core/diagnostics/problems.js';
import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { playbackOf } from '../recordings/recordings.js';
import { Removals } from '../saves/removals.js';
import { saveCode, SaveSystem } from '../saves/save-system.js';
import { writeHeader, type SlotHeader } from './header.js';
import { addToJournal, journalHeaders, removeFromJournal } from './journal.js';
import { SlotOwner } from './owner.js';
import type { SlotStore } from './store.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'slot-save': { name: string };
  }
}

const UNCHANGED = 'the slot is as it was';

/** A stage's saves in the browser's storage. Calls take effect in the order that they were made, and never reject. */
export class Slots {
  readonly #runtime: Runtime;
  readonly #owner: SlotOwner;
  #last: Promise<unknown> = Promise.resolve();
  /** The latest `loadSlot()`, while it is in progress. It rejects if the slot has a save that could not be loaded. */
  #loading: Promise<void> | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#owner = new SlotOwner(runtime);
  }

  /** Called when the stage is connected to the page. */
  connect(): void {
    const runtime = this.#runtime;
    runtime.system(Removals);
    this.#owner.connect();
    const tidy = (): unknown =>
      journalHeaders().length && this.#enqueue(this.#owner.header(''), (store) => store.tidy()).catch(() => undefined);
    // The journal is read together with the database, so a failure here loses nothing.
    runtime.ready.then(tidy, () => undefined);
  }

  save(name: unknown): Promise<boolean> {
    const runtime = this.#runtime;
    if (this.#replayed) return Promise.resolve(false);
    const written = this.#write();
    written.catch(() => undefined);
    return this.#whenConfirmed(() =>
      this.#use('saveSlot', name, UNCHANGED, async (header) => {
        const key = writeHeader(header);
        const journaled = written.then((file) => (addToJournal(key, file), file));
        journaled.catch(() => undefined);
        try {
          await this.#enqueue(header, async (store) => store.write(await journaled));
        } finally {
          await journaled.then(() => removeFromJournal(key));
        }
        emit(runtime.stage, 'slot-save', { name: header.name });
      }),
    );
  }

  /** Steps are blocked during the load, so the calling flow continues only if the load fails. */
  load(name: unknown): Promise<boolean> {
    if (this.#replayed || this.#runtime.resimulating) return Promise.resolve(false);
    const saves = this.#runtime.system(SaveSystem);
    return this.#use('loadSlot', name, 'the game goes on', (header) => {
      saves.stalls++;
      const loaded = this.#enqueue(header, async (store) => saves.open(await store.read()));
      const loading = (this.#loading = loaded.catch((error: Error) => {
        if (error.name !== 'NotFoundError') throw new Error('the load before it has failed');
      }));
      loading.catch(() => undefined);
      return loaded.finally(() => {
        saves.stalls--;
        if (this.#loading === loading) this.#loading = null;
      });
    });
  }

  clear(name: unknown): Promise<boolean> {
    if (this.#replayed) return Promise.resolve(false);
    return this.#whenConfirmed(() =>
      this.#use('clearSlot', name, UNCHANGED, (header) => this.#enqueue(header, (store) => store.clear())),
    );
  }

  names(): Promise<string[]> {
    return this.#enqueue(this.#owner.header(''), (store) => store.names()).catch((error: unknown) => {
      this.#report('slots()', error, 'listing none');
      return [];
    });
  }

  /** A save that follows a load waits for it, so that it stores the loaded game and not the one being replaced. */
  #write(): Promise<Uint8Array> {
    const write = (): Promise<Uint8Array> => this.#runtime.system(SaveSystem).write();
    return this.#loading ? this.#loading.then(write) : write();
  }

  /** Whether the call comes from a replay, which must not touch the viewer's slots. */
  get #replayed(): boolean {
    const runtime = this.#runtime;
    return (runtime.stepping || runtime.starting) && playbackOf(runtime) !== null;
  }

  /** In a net session, a step may use predicted input, so its slot changes wait until no rollback can undo it. */
  #whenConfirmed(work: () => Promise<boolean>): Promise<boolean> {
    const confirmed = this.#runtime.driver?.confirmed();
    return confirmed ? confirmed.then((isFinal) => isFinal && work()) : work();
  }

  async #use(
    method: string,
    input: unknown,
    outcome: string,
    work: (header: SlotHeader) => Promise<void>,
  ): Promise<boolean> {
    try {
      const name = nameParser().parse(input ?? '');
      if (name === undefined) throw new Error('expected a name');
      await work(this.#owner.header(name ?? 'default'));
      return true;
    } catch (error) {
      this.#report(`${method}(${typeof input === 'string' ? `"${input}"` : formatValue(input ?? '')})`, error, outcome);
      return false;
    }
  }

  #enqueue<T>(header: SlotHeader, work: (store: SlotStore) => Promise<T>): Promise<T> {
    const done = this.#last.then(async () => work(new (await saveCode.load()).SlotStore(this.#runtime.stage, header)));
    this.#last = done.catch(() => undefined);
    return done;
  }

  #report(call: string, error: unknown, outcome: string): void {
    const { stage, problems } = this.#runtime;
    problems.report(stage, { text: `${call}: ${causeOf(error)}; ${outcome}.` });
  }
}
