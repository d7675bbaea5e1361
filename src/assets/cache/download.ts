import { causeOf } from '../../core/diagnostics/problems.js';
import { withProgressDeadline } from '../../core/loading/deadline.js';
import { TransientError, withRetries } from '../../core/loading/retry.js';
import { ByteBudget } from './size-limits.js';

/** After its retries run out, a URL gets only one attempt per download for this long, so later downloads fail fast. */
const OUTAGE_MILLISECONDS = 30_000;

/**
 * URLs whose last request failed. The browser may have cached that response, so the next request bypasses its cache.
 */
const failed = new Set<string>();
const outages = new Set<string>();

export function isHttp({ protocol }: URL): boolean {
  return protocol === 'http:' || protocol === 'https:';
}

function httpErrorOf({ status, statusText, headers }: Response): Error {
  const message = `the server answered ${status} ${statusText}`.trim();
  if (status !== 408 && status !== 429 && status < 500) return new Error(message);
  return new TransientError(message, { retryAfter: Number(headers.get('retry-after')) || 0 });
}

async function request(url: URL, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal, cache: failed.has(url.href) ? 'reload' : 'default' }).catch(
    (cause: unknown) => {
      const crossOrigin = isHttp(url) && url.origin !== location.origin;
      const hint = crossOrigin ? '; another site must allow it with an Access-Control-Allow-Origin header' : '';
      throw new TransientError(`it could not be fetched (${causeOf(cause)})${hint}`, { cause });
    },
  );
  // An app's own scheme, such as capacitor://, may answer with no HTTP status.
  if (!response.ok && (response.status || isHttp(url))) throw httpErrorOf(response);
  return response;
}

function join(chunks: readonly Uint8Array[], length: number): ArrayBuffer {
  const bytes = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes.buffer;
}

async function readBody(response: Response, budget: ByteBudget, progressed: () => void): Promise<ArrayBuffer> {
  budget.expect(Number(response.headers.get('content-length')) || 0);
  const reader = response.body?.getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  const interrupted = (cause: unknown): never => {
    budget.refund(length);
    throw new TransientError(`the connection was lost after ${length} bytes`, { cause });
  };
  for (;;) {
    progressed();
    const chunk = (await reader?.read().catch(interrupted))?.value;
    if (!chunk) break;
    budget.spend(chunk.length);
    chunks.push(chunk);
    length += chunk.length;
  }
  if (!length) throw new Error('the file is empty');
  return join(chunks, length);
}

async function downloadOnce(url: URL, budget: ByteBudget): Promise<ArrayBuffer> {
  const { href } = url;
  const connection = new AbortController();
  try {
    return await withProgressDeadline(async (progressed) => {
      const response = await request(url, connection.signal);
      const bytes = await readBody(response, budget, progressed);
      failed.delete(href);
      outages.delete(href);
      if (response.redirected) url.href = response.url;
      return bytes;
    });
  } catch (error) {
    connection.abort();
    failed.add(href);
    throw error;
  }
}

/**
 * Fetches a file. Retries transient failures, and gives up if the transfer stalls or exceeds its size limit. The
 * error's message gives the cause in plain words.
 * @param url - Updated to the final URL after a redirect, because the file's relative URLs resolve against that.
 */
export async function download(url: URL, budget = new ByteBudget()): Promise<ArrayBuffer> {
  const { href, protocol } = url;
  if (protocol === 'file:') {
    throw new Error(
      'browsers do not let a page that was opened from file:// read other files; serve the folder with hybrid-stage dev',
    );
  }
  const attempt = (): Promise<ArrayBuffer> => downloadOnce(url, budget);
  if (!isHttp(url) || outages.has(href)) return attempt();
  try {
    return await withRetries(attempt);
  } catch (error) {
    if (error instanceof TransientError) {
      outages.add(href);
      setTimeout(() => outages.delete(href), OUTAGE_MILLISECONDS);
    }
    throw error;
  }
}

/** Many servers answer a missing file with a web page and status 200. */
export function isWebPage(bytes: ArrayBuffer): boolean {
  return /^\s*<(!doctype\s+html|html|head|body|h1)/i.test(new TextDecoder().decode(bytes.slice(0, 256)));
}

export function refuseWebPage(bytes: ArrayBuffer, wanted: string): void {
  if (isWebPage(bytes)) throw new Error(`it is an HTML page, not ${wanted}; check the address`);
}
