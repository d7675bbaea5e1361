import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { mediaTypeOf } from '../cli/serving/media-types.mjs';

const LOOPBACK = '127.0.0.1';

/** The file that a URL path names, or null when it lies outside every mounted folder. */
function fileAt(mounts, path) {
  const [prefix] = Object.keys(mounts)
    .filter((candidate) => path.startsWith(candidate))
    .sort((a, b) => b.length - a.length);
  if (!prefix) return null;
  const folder = resolve(mounts[prefix]);
  const file = join(folder, decodeURIComponent(path.slice(prefix.length)), path.endsWith('/') ? 'index.html' : '');
  return file.startsWith(folder + sep) ? file : null;
}

/**
 * Answers one request from disk.
 * @param {Record<string, string>} mounts Folders by URL prefix, such as `{ '/dist/': 'dist' }`.
 */
export async function sendFile(mounts, request, response) {
  try {
    const { pathname, search } = new URL(request.url, `http://${LOOPBACK}`);
    const file = fileAt(mounts, pathname);
    const found = file && (await stat(file).catch(() => null));
    if (found?.isDirectory() || `${pathname}/` in mounts) {
      response.writeHead(302, { location: `./${pathname.split('/').at(-1)}/${search}` }).end();
    } else if (found) {
      response.writeHead(200, {
        'content-type': mediaTypeOf(file),
        'content-length': found.size,
        'cache-control': 'no-store',
      });
      await pipeline(createReadStream(file), response);
    } else {
      // Browsers ask for an icon unprompted, and log an error for a 404.
      response.writeHead(pathname === '/favicon.ico' ? 204 : 404).end();
    }
  } catch {
    if (response.headersSent) response.destroy();
    else response.writeHead(400).end();
  }
}

/**
 * Serves folders on loopback.
 * @param {string | Record<string, string>} folders One folder to serve at `/`, or folders by URL prefix.
 * @param {{ port?: number, headers?: Record<string, string>, home?: string }} options `home` is where `/` redirects to.
 * @returns {Promise<{ origin: string, server: import('node:http').Server, close(): Promise<void> }>}
 */
export async function serve(folders, { port = 0, headers = {}, home } = {}) {
  const mounts = typeof folders === 'string' ? { '/': folders } : folders;
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (home && request.url === '/') response.writeHead(302, { location: home }).end();
    else void sendFile(mounts, request, response);
  });
  await once(server.listen(port, LOOPBACK), 'listening');
  return {
    origin: `http://${LOOPBACK}:${server.address().port}`,
    server,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}
