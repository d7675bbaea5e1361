import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:http';
import { Folder } from './folder.mjs';
import { Refusal } from './refusal.mjs';
import { sendFile } from './send-file.mjs';

/** @typedef {import('node:http').IncomingMessage} Request */
/** @typedef {import('node:http').ServerResponse} Response */
/** @typedef {(folder: Folder, url: URL, request: Request, response: Response) => Promise<unknown>} Answer */

const LOOPBACK = '127.0.0.1';
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** @type {Record<string, [number, string]>} */
const REFUSALS = {
  ENOENT: [404, 'there is no such file'],
  ENOTDIR: [404, 'there is no such folder'],
  ENAMETOOLONG: [400, 'the name is too long'],
  EACCES: [403, 'the file or its folder is protected'],
  EPERM: [403, 'the file or its folder is protected'],
  EROFS: [403, 'the disk is read-only'],
  ENOSPC: [507, 'the disk is full'],
};

/**
 * The URL of a request. It refuses another host's name, which a site could have pointed at this machine.
 * @param {Request} request
 */
export function urlOf({ headers: { host = '' }, url = '' }) {
  if (!OWN_HOST.test(host)) throw new Refusal(403, `this server answers only as ${LOOPBACK} and localhost`);
  if (!url.startsWith('/')) throw new Refusal(400, 'the address is malformed');
  return new URL(`http://${host}${url}`);
}

/**
 * Answers with the file that a URL names, or with a folder's index.html.
 * @type {(folder: Pick<Folder, 'fileAt'>, url: URL, request: Request, response: Response, markup?: string) => Promise<unknown>}
 */
export async function sendFrom(folder, { pathname, search }, request, response, markup) {
  if (request.method !== 'GET' && request.method !== 'HEAD') throw new Refusal(405, 'files can only be read');
  const file = folder.fileAt(pathname.replace(/\/$/, '/index.html'));
  const found = statSync(file, { throwIfNoEntry: false });
  if (found?.isDirectory())
    return response.writeHead(302, { location: `./${pathname.split('/').at(-1)}/${search}` }).end();
  // Browsers ask for an icon unprompted, and log an error for a 404.
  if (!found && pathname === '/favicon.ico') return response.writeHead(204).end();
  return sendFile(file, request, response, markup);
}

/** @type {(error: any) => [number, string]} */
function refusalFor(error) {
  if (error instanceof Refusal) return [error.status, error.message];
  if (error instanceof URIError) return [400, 'the address is malformed'];
  return REFUSALS[error.code] ?? [500, error.message];
}

/**
 * Runs `answer`, and replies with what it throws.
 * @type {(response: Response, answer: () => Promise<unknown>) => Promise<void>}
 */
export async function answerOrRefuse(response, answer) {
  response.setHeader('cache-control', 'no-store');
  try {
    await answer();
  } catch (error) {
    const [status, message] = refusalFor(error);
    if (response.headersSent) response.destroy();
    else response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(message);
  }
}

/**
 * Starts a server on loopback.
 * @param {(url: URL, request: Request, response: Response) => Promise<unknown>} answer
 */
export async function listen(answer, port = 0) {
  const server = createServer((request, response) =>
    answerOrRefuse(response, () => answer(urlOf(request), request, response)),
  );
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    origin: `http://${LOOPBACK}:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`,
    server,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

/**
 * Serves a folder on loopback, without its dotfiles. By default it only reads.
 * @param {string} path
 * @param {{ port?: number, answer?: Answer }} options
 */
export async function serveFolder(path, { port = 0, answer = sendFrom } = {}) {
  const folder = new Folder(path);
  const listening = await listen((url, request, response) => {
    // No other site may load these files as its own scripts or images.
    response.setHeader('cross-origin-resource-policy', 'same-origin');
    return answer(folder, url, request, response);
  }, port);
  return { ...listening, folder };
}
