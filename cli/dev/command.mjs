import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { lineFor, loadChecker } from '../check/checker.mjs';
import { serveFolder } from '../serving/server.mjs';
import { devRoutes } from './routes.mjs';
import { acceptSockets } from './sockets.mjs';
import { PageWatcher } from './watcher.mjs';
import { MARKUP } from './writes.mjs';

const USUAL_PORT = 8000;
const PORTS_TRIED = 20;

const USAGE = `Usage: hybrid-stage dev [folder] [options]

Serves a game on loopback, with a relay. It reloads the page when a file changes, shows what check finds, and lets the
editor save. The folder is the current one unless you name another, or a page in it.

  --port <number>  The port. 0 takes any that is free. Without it, the first free one from ${USUAL_PORT}.
  --plugin <file>  A script that defines a plugin, whose tags are then checked too. It is run. Repeat it for more.`;

const OPTIONS = /** @type {const} */ ({
  help: { type: 'boolean', short: 'h' },
  port: { type: 'string' },
  plugin: { type: 'string', multiple: true },
});

/** @param {string | undefined} text */
function portsFor(text) {
  if (text === undefined) return Array.from({ length: PORTS_TRIED }, (_, i) => USUAL_PORT + i);
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return [Number(text)];
  throw new Error(`--port ${text}: expected a whole number from 0 to 65535.`);
}

/**
 * @param {string} path
 * @param {number[]} ports
 */
async function serveOnFirstFree(path, ports) {
  const answer = devRoutes((file) => console.log(`Wrote ${relative('', file)}.`));
  for (const port of ports) {
    try {
      return await serveFolder(path, { port, answer });
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EADDRINUSE') throw error;
    }
  }
  throw new Error(`port ${ports[0]} is in use; choose another with --port.`);
}

/**
 * Checks a page, and prints its findings whenever they differ from the last ones.
 * @param {import('../check/checker.mjs').Check} check
 * @param {string} root
 */
function printingFindings(check, root) {
  const printed = new Map();
  const findingsIn = (/** @type {string} */ page) => {
    try {
      return check([page], root);
    } catch (error) {
      // A plugin's parser may throw, and the server must still be there to save.
      return [{ file: pathToFileURL(page), line: 1, column: 1, message: `it could not be checked (${error}).` }];
    }
  };
  return (/** @type {string} */ page) => {
    const findings = existsSync(page) ? findingsIn(page) : [];
    const text = findings.map((finding) => lineFor(finding)).join('\n');
    if (text !== (printed.get(page) ?? '')) console.log(text || `No problems in ${relative('', page)}.`);
    printed.set(page, text);
    return findings;
  };
}

/**
 * Names each missing file once. `check` does not report one that is on the disk, but outside the folder.
 * @param {import('node:http').Server} server
 */
function printMissingFiles(server) {
  const printed = new Set();
  server.prependListener('request', ({ url }, response) =>
    response.on('finish', () => {
      if (response.statusCode !== 404 || printed.has(url)) return;
      printed.add(url);
      console.log(`${url} was asked for, and is not in the folder.`);
    }),
  );
}

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (positionals.length > 1) throw new Error(`name one folder, in quotes if it has spaces.\n\n${USAGE}`);
  const [named = '.'] = positionals;
  const isPage = MARKUP.test(named) && statSync(named, { throwIfNoEntry: false })?.isFile();
  const ports = portsFor(values.port);
  const check = await loadChecker(values.plugin);
  const { origin, folder, server } = await serveOnFirstFree(isPage ? dirname(named) : named, ports);
  const findingsIn = printingFindings(check, folder.root);
  printMissingFiles(server);
  acceptSockets(server, (socket, page) => new PageWatcher(socket, folder, page, findingsIn));

  const address = `${origin}/${isPage ? encodeURIComponent(basename(named)) : ''}`;
  console.log(`Serving ${folder.root} (Ctrl+C stops it).

  Play   ${address}
  Edit   ${address}?inspect
  Relay  ${origin.replace('http', 'ws')}/relay
`);
  findingsIn(join(folder.root, isPage ? basename(named) : 'index.html'));
}
