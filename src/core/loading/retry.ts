import { causeOf } from '../diagnostics/problems.js';
import { withDeadline } from './deadline.js';

/** Delays in seconds before the second, third and fourth attempts. */
const PAUSES = [0.25, 0.75, 2];
/** If a server asks for a longer delay than this, in seconds, the request is not retried. */
const LONGEST_PAUSE = 10;

/** A failure that may not happen again on a retry. */
export class PassingFailure extends Error {
  /** The seconds that the server asked us to wait. */
  readonly retryAfter: number;

  constructor(message: string, options: ErrorOptions & { retryAfter?: number }) {
    super(message, options);
    this.retryAfter = options.retryAfter ?? 0;
  }
}

/** Calls `attempt` until it succeeds, throws anything but a `PassingFailure`, or has failed four times. */
export async function withRetries<T>(attempt: () => Promise<T>): Promise<T> {
  for (const pause of PAUSES) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof PassingFailure) || error.retryAfter > LONGEST_PAUSE) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 * Math.max(pause, error.retryAfter)));
    }
  }
  return attempt();
}

/**
 * Runs an `import()` with retries and a deadline. Browsers do not say why one failed, so every failure counts as
 * transient. The build wraps every `import()` in the source in this.
 * @param seconds - A longer deadline, for a large script.
 */
export function importCode<T>(load: () => Promise<T>, seconds?: number): Promise<T> {
  const attempt = (): Promise<T> =>
    load().catch((cause: unknown) => Promise.reject(new PassingFailure(causeOf(cause), { cause })));
  return withRetries(() => withDeadline(attempt, seconds));
}
