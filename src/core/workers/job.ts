type Work<Input, Output> = (input: Input) => Output | Promise<Output>;

/** Heavy work on plain data, for `runInWorker`. The build replaces it with a stub, so importing one adds no code. */
export interface Job<Input, Output> {
  /** The URL of a script that does the work when started as a worker called `name`. */
  readonly url: string | null;
  readonly name?: string;
  /** Loads the work function, and the source text of a worker script. */
  load(): Promise<{ readonly work: Work<Input, Output>; readonly source?: string }>;
}

/** A worker's message: a task's result or error, or null when the worker has just started or has become idle. */
export type WorkerReply<Output> = { readonly output: Output } | { readonly error: string } | null;

const IDLE_MILLISECONDS = 3000;

function serve<Input, Output>(work: Work<Input, Output>): void {
  const reply = (message: WorkerReply<Output>): void => postMessage(message);
  let idle = 0;
  const runTask = async (input: Input): Promise<void> => {
    clearTimeout(idle);
    try {
      reply({ output: await work(input) });
    } catch (error) {
      reply({ error: error instanceof Error ? error.message : String(error) });
    }
    idle = setTimeout(reply, IDLE_MILLISECONDS, null);
  };
  addEventListener('message', ({ data }: MessageEvent<Input>) => void runTask(data));
  reply(null);
}

/**
 * The default export of a `*.worker.ts` file, which exports nothing else but types: `defineJob(import.meta.url, work)`.
 * The file is built with its own copy of all that it imports. It has no DOM, and must not change its input.
 */
export function defineJob<Input, Output>(url: string, work: Work<Input, Output>): Job<Input, Output> {
  if ('importScripts' in globalThis) serve(work);
  return { url, load: () => Promise.resolve({ work }) };
}
