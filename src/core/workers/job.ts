type Work<Input, Output> = (input: Input) => Output | Promise<Output>;

/** Heavy work on plain data, for `runInWorker`. The build puts a stand-in in its place, so importing one costs no bytes. */
export interface Job<Input, Output> {
  /** A script that does the work when it is started as a worker of this name. */
  readonly url: string | null;
  readonly name?: string;
  /** The work itself, and the text of such a script. */
  load(): Promise<{ readonly work: Work<Input, Output>; readonly source?: string }>;
}

/** What a worker posts: how a task ended or, as null, that it has just started or has had none for a while. */
export type WorkerReply<Output> = { readonly output: Output } | { readonly error: string } | null;

const IDLE_MILLISECONDS = 3000;

function serve<Input, Output>(work: Work<Input, Output>): void {
  const answer = (message: WorkerReply<Output>): void => postMessage(message);
  let idle = 0;
  const take = async (input: Input): Promise<void> => {
    clearTimeout(idle);
    try {
      answer({ output: await work(input) });
    } catch (error) {
      answer({ error: error instanceof Error ? error.message : String(error) });
    }
    idle = setTimeout(answer, IDLE_MILLISECONDS, null);
  };
  addEventListener('message', ({ data }: MessageEvent<Input>) => void take(data));
  answer(null);
}

/**
 * The default export of a `*.worker.ts` file, which exports nothing else but types: `defineJob(import.meta.url, work)`.
 * The file is built with its own copy of all that it imports. It has no DOM, and must not change its input.
 */
export function defineJob<Input, Output>(url: string, work: Work<Input, Output>): Job<Input, Output> {
  if ('importScripts' in globalThis) serve(work);
  return { url, load: () => Promise.resolve({ work }) };
}
