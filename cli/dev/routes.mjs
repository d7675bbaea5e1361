import { randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { versionOfBytes } from '../serving/folder.mjs';
import { Refusal } from '../serving/refusal.mjs';
import { sendFile } from '../serving/send-file.mjs';
import { sendFrom } from '../serving/server.mjs';
import { gameFilesIn, indexPage } from './listing.mjs';
import { addAsset, replaceMarkup } from './writes.mjs';

/** The server's own addresses begin with a dot, so no served file can have one of them. */
export const OWN = '/.hybrid-stage/';
const CLIENT = fileURLToPath(new URL('dev-client.browser.js', import.meta.url));
/** The kit loads no larger file. */
const MAX_MEGABYTES = 512;

/** @type {(response: import('node:http').ServerResponse, value: unknown) => unknown} */
const sendJson = (response, value) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value));

/**
 * Takes a write only from one of the server's own pages: no other page has its origin, or can read its token.
 * @param {URL} url
 * @param {import('node:http').IncomingMessage} request
 * @param {string} token
 */
function authorize(url, { headers }, token) {
  if (headers.origin !== url.origin) throw new Refusal(403, "only this server's own pages may write");
  const [given, wanted] = [String(headers['x-hybrid-stage-token']), token].map((text) => Buffer.from(text));
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) throw new Refusal(403, 'the token is wrong');
  if (!headers['content-length']) throw new Refusal(411, 'a write must give its length');
  if (Number(headers['content-length']) > MAX_MEGABYTES * 2 ** 20)
    throw new Refusal(413, `it is larger than ${MAX_MEGABYTES} MB`);
}

/**
 * Makes the function that answers the requests of `dev`.
 * @param {(file: string) => void} onWrite
 * @returns {import('../serving/server.mjs').Answer}
 */
export function devRoutes(onWrite) {
  const token = randomBytes(24).toString('hex');
  return async (folder, url, request, response) => {
    const { pathname } = url;
    // Other games may be served at this address on other days, and must not get this one's drafts.
    const project = versionOfBytes(Buffer.from(folder.root));
    if (request.method === 'PUT' || request.method === 'POST') {
      authorize(url, request, token);
      let file = folder.fileAt(request.method === 'PUT' ? pathname.replace(/\/$/, '/index.html') : pathname);
      const bytes = await buffer(request);
      let version;
      if (request.method === 'PUT') version = replaceMarkup(file, bytes, request.headers['if-match']);
      else file = addAsset(folder, pathname, bytes);
      onWrite(file);
      return sendJson(response, { version, pathname: folder.pathnameOf(file) });
    }
    if (pathname === `${OWN}client.js`) return sendFile(CLIENT, request, response);
    if (pathname === `${OWN}session`) return sendJson(response, { token, project });
    if (pathname === `${OWN}files`)
      return sendJson(
        response,
        gameFilesIn(folder.root).map((file) => folder.pathnameOf(file)),
      );
    const below = pathname.endsWith('/') && folder.fileAt(pathname);
    if (below && existsSync(below) && !existsSync(join(below, 'index.html')))
      return response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(indexPage(folder, below));
    const client = `<script src="${url.origin}${OWN}client.js" data-project="${project}"></script>`;
    return sendFrom(folder, url, request, response, client);
  };
}
