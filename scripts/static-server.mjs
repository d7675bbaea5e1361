import { join, resolve, sep } from 'node:path';
import { Refusal } from '../cli/serving/refusal.mjs';
import { answerOrRefuse, listen, sendFrom } from '../cli/serving/server.mjs';

/** The file that a URL path names in one of the mounted folders. Links are followed, since tests link to dist/. */
function fileAt(mounts, path) {
  const [prefix] = Object.keys(mounts)
    .filter((candidate) => `${path}/`.startsWith(candidate))
    .sort((a, b) => b.length - a.length);
  const folder = prefix && resolve(mounts[prefix]);
  const file = folder && join(folder, decodeURIComponent(path.slice(prefix.length)));
  if (!file || !(file + sep).startsWith(folder + sep))
    throw new Refusal(path === '/favicon.ico' ? 204 : 404, 'there is no such file');
  return file;
}

const send = (mounts, ...exchange) => sendFrom({ fileAt: (path) => fileAt(mounts, path) }, ...exchange);

/**
 * Answers one request of another server from disk.
 * @param {Record<string, string>} mounts Folders by URL prefix, such as `{ '/dist/': 'dist' }`.
 */
export const sendFile = (mounts, request, response) =>
  answerOrRefuse(response, () => send(mounts, new URL(request.url, 'http://127.0.0.1'), request, response));

/**
 * Serves folders on loopback.
 * @param {string | Record<string, string>} folders One folder to serve at `/`, or folders by URL prefix.
 * @param {{ port?: number, headers?: Record<string, string>, home?: string }} options `home` is where `/` redirects to.
 */
export function serve(folders, { port = 0, headers = {}, home } = {}) {
  const mounts = typeof folders === 'string' ? { '/': folders } : folders;
  return listen(async (url, request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (home && request.url === '/') response.writeHead(302, { location: home }).end();
    else await send(mounts, url, request, response);
  }, port);
}
