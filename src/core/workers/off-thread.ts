import { trustedScript } from '../elements/trusted-types.js';
import { withDeadline } from '../loading/deadline.js';
import type { WorkerReply, Job } from './job.js';

/**
 * Runs one job's tasks in order. It uses the first that works of: a worker from a file, a worker from a blob, the main
 * thread.
 */
class TaskQueue<Input, Output> {
  readonly #job: Job<Input, Output>;
  readonly #workerFactories: (() => Worker | Promise<Worker>)[] = [];
  #worker: Worker | null = null;
  #last: Promise<unknown> = Promise.resolve();

  constructor(job: Job<Input, Output>) {
    this.#job = job;
    const { url, name } = job;
    // `script-src 'self'` allows a worker from a file, but the file must be on the page's own origin.
    if (url?.startsWith('http') && new URL(url).origin === origin)
      this.#workerFactories.push(() => new Worker(trustedScript(url), { name, type: 'module' }));
    this.#workerFactories.push(() => this.#fromBlob());
  }

  run(input: Input, signal?: AbortSignal): Promise<Output> {
    const task = this.#last.then(() => {
      signal?.throwIfAborted();
      return this.#execute(input);
    });
    this.#last = task.catch(() => undefined);
    return task;
  }

  async #execute(input: Input): Promise<Output> {
    while (this.#workerFactories.length) {
      const reply = await this.#runOnWorker(input).catch(() => null);
      if (reply && 'error' in reply) throw new Error(reply.error);
      if (reply) return reply.output;
      this.#stop();
      this.#workerFactories.shift();
    }
    const { work } = await this.#job.load();
    // Yield, so that frames are drawn between tasks.
    await new Promise((resolve) => setTimeout(resolve));
    return work(input);
  }

  async #runOnWorker(input: Input): Promise<WorkerReply<Output>> {
    const isNew = !this.#worker;
    const worker = (this.#worker ??= await this.#workerFactories[0]());
    return new Promise((resolve, reject) => {
      let busy = true;
      worker.onmessage = ({ data }: MessageEvent<WorkerReply<Output>>) => {
        if (data) resolve(data);
        else if (!busy) this.#stop();
        busy &&= !data;
      };
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message));
      };
      // A new worker's script must be downloaded, which may stall.
      if (isNew) {
        const onFirstEvent = (done: () => void): void => {
          for (const type of ['message', 'error']) worker.addEventListener(type, done, { once: true });
        };
        withDeadline(() => new Promise<void>(onFirstEvent)).catch(reject);
      }
      worker.postMessage(input);
    });
  }

  async #fromBlob(): Promise<Worker> {
    const { source } = await this.#job.load();
    if (!source) throw new Error('The job has not been built.');
    const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    try {
      return new Worker(trustedScript(url));
    } finally {
      URL.revokeObjectURL(url);
    }
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = null;
  }
}

const queues = new WeakMap<object, unknown>();

/**
 * Runs a job in a worker or, if none can start, on the main thread with the same result. Input and output are copied as
 * by `structuredClone`. A task whose `signal` aborts before it starts is rejected and not run.
 */
export function runInWorker<Input, Output>(
  job: Job<Input, Output>,
  input: Input,
  signal?: AbortSignal,
): Promise<Output> {
  if (!queues.has(job)) queues.set(job, new TaskQueue(job));
  return (queues.get(job) as TaskQueue<Input, Output>).run(input, signal);
}
