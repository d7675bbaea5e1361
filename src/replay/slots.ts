import { emit } from '../core/events.js';
import { name as nameParser } from '../core/parsers.js';
import { causeOf, show } from '../core/problems.js';
import type { Runtime } from '../core/runtime.js';
import { playbackOf } from './recordings.js';
import { saveCode, Saves } from './saves.js';

declare module '../core/events.js' {
  interface EventDetails {
    'slot-save': { name: string };
  }
}

type Code = Awaited<ReturnType<typeof saveCode.load>>;

/** A stage's saves in the browser's storage. Its calls take effect in the order that they were made, and never reject. */
export class Slots {
  readonly #runtime: Runtime;
  #last: Promise<unknown> = Promise.resolve();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  save(name: unknown): Promise<boolean> {
    const runtime = this.#runtime;
    if (runtime.resimulating || this.#replayed) return Promise.resolve(false);
    const file = runtime.system(Saves).write();
    file.catch(() => undefined);
    return this.#use('saveSlot', name, 'the slot is as it was', async ({ writeSlot }, key) => {
      await writeSlot(key, await file);
      emit(runtime.stage, 'slot-save', { name: key[1] });
    });
  }

  /** No step is taken meanwhile, so a flow's next step comes only if the load has failed. */
  load(name: unknown): Promise<boolean> {
    if (this.#replayed) return Promise.resolve(false);
    const saves = this.#runtime.system(Saves);
    saves.stalls++;
    return this.#use('loadSlot', name, 'the game goes on', async ({ readSlot }, key) =>
      saves.open(await readSlot(key)),
    ).finally(() => saves.stalls--);
  }

  clear(name: unknown): Promise<boolean> {
    if (this.#replayed) return Promise.resolve(false);
    return this.#use('clearSlot', name, 'the slot is as it was', ({ clearSlot }, key) => clearSlot(key));
  }

  async names(): Promise<string[]> {
    let names: string[] = [];
    await this.#queue('slots()', 'listing none', async ({ slotsOf }, game) => void (names = await slotsOf(game)));
    return names;
  }

  /** The call comes from a game that is being played back, and the slots are the viewer's. */
  get #replayed(): boolean {
    const runtime = this.#runtime;
    return (runtime.stepping || runtime.starting) && playbackOf(runtime) !== null;
  }

  #use(
    method: string,
    input: unknown,
    outcome: string,
    work: (code: Code, key: readonly [string, string]) => Promise<void>,
  ): Promise<boolean> {
    const name = nameParser().parse(input ?? '');
    const call = `${method}(${typeof input === 'string' ? `"${input}"` : show(input ?? '')})`;
    return this.#queue(call, outcome, (code, game) => {
      if (name === undefined) throw new Error('expected a name');
      return work(code, [game, name ?? 'default']);
    });
  }

  #queue(call: string, outcome: string, work: (code: Code, game: string) => Promise<void>): Promise<boolean> {
    const { stage, problems } = this.#runtime;
    const game = stage.saveKey ?? `${location.pathname.replace(/index\.html?$/, '')}#${stage.id}`;
    const done = this.#last.then(async () => work(await saveCode.load(), game));
    return (this.#last = done.then(
      () => true,
      (error: unknown) => {
        problems.report(stage, { text: `${call}: ${causeOf(error)}; ${outcome}.` });
        return false;
      },
    ));
  }
}
