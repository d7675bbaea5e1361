import { causeOf } from '../diagnostics/problems.js';
import { withDeadline } from './deadline.js';

/** Delays in seconds before the second, third and fourth attempts. */
const RETRY_DELAYS = [0.25, 0.75, 2];
/** If a server asks for a longer delay than this, in seconds, the request is not retried. */
const MAX_RETRY_AFTER = 10;

/** A failure that may not happen again on a retry. */
export class TransientError extends Error {
  /** The seconds that the server asked us to wait. */
  readonly retryAfter: number;

  constructor(message: string, options: ErrorOptions & { retryAfter?: number }) {
    super(message, options);
    this.retryAfter = options.retryAfter ?? 0;
  }
}

/** Calls `attempt` until it succeeds, throws anything but a `TransientError`, or has failed four times. */
export async function withRetries<T>(attempt: () => Promise<T>): Promise<T> {
  for (const delay of RETRY_DELAYS) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof TransientError) || error.retryAfter > MAX_RETRY_AFTER) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 * Math.max(delay, error.retryAfter)));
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
    load().catch((cause: unknown) => Promise.reject(new TransientError(causeOf(cause), { cause })));
  return withRetries(() => withDeadline(attempt, seconds));
}
