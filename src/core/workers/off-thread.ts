import { trustedScript } from '../elements/trusted-types.js';
import { withDeadline } from '../loading/deadline.js';
import type { WorkerReply, Job } from './job.js';

/**
 * Runs one job's tasks in order. It uses the first that works of: a worker from a file, a worker from a blob, the main
 * thread.
 */
class Lane<Input, Output> {
  readonly #job: Job<Input, Output>;
  readonly #ways: (() => Worker | Promise<Worker>)[] = [];
  #worker: Worker | null = null;
  #last: Promise<unknown> = Promise.resolve();

  constructor(job: Job<Input, Output>) {
    this.#job = job;
    const { url, name } = job;
    // `script-src 'self'` allows a worker from a file, but the file must be on the page's own origin.
    if (url?.startsWith('http') && new URL(url).origin === origin)
      this.#ways.push(() => new Worker(trustedScript(url), { name, type: 'module' }));
    this.#ways.push(() => this.#fromBlob());
  }

  run(input: Input, signal?: AbortSignal): Promise<Output> {
    const task = this.#last.then(() => {
      signal?.throwIfAborted();
      return this.#do(input);
    });
    this.#last = task.catch(() => undefined);
    return task;
  }

  async #do(input: Input): Promise<Output> {
    while (this.#ways.length) {
      const answer = await this.#ask(input).catch(() => null);
      if (answer && 'error' in answer) throw new Error(answer.error);
      if (answer) return answer.output;
      this.#stop();
      this.#ways.shift();
    }
    const { work } = await this.#job.load();
    // Yield, so that frames are drawn between tasks.
    await new Promise((resolve) => setTimeout(resolve));
    return work(input);
  }

  async #ask(input: Input): Promise<WorkerReply<Output>> {
    const isNew = !this.#worker;
    const worker = (this.#worker ??= await this.#ways[0]());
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
        const heard = (done: () => void): void => {
          for (const type of ['message', 'error']) worker.addEventListener(type, done, { once: true });
        };
        withDeadline(() => new Promise<void>(heard)).catch(reject);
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

const lanes = new WeakMap<object, unknown>();

/**
 * Runs a job in a worker or, if none can start, on the main thread with the same result. Input and output are copied as
 * by `structuredClone`. A task whose `signal` aborts before it starts is rejected and not run.
 */
export function runInWorker<Input, Output>(
  job: Job<Input, Output>,
  input: Input,
  signal?: AbortSignal,
): Promise<Output> {
  if (!lanes.has(job)) lanes.set(job, new Lane(job));
  return (lanes.get(job) as Lane<Input, Output>).run(input, signal);
}
