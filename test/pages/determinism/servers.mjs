import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { sendFile } from '../../../scripts/static-server.mjs';
import { ROOT } from '../support/index.mjs';

const LONGEST_DELAY_MS = 250;
const MODULE_BUILD = `<script type="module">
  import * as kit from '/dist/hybrid-stage.module.js';
  window.HybridStage = kit;
</script>`;

/** The same page on the module build, whose code comes in many downloads. Its own scripts still follow the kit. */
function withModuleBuild(page) {
  return page
    .replaceAll('<script>', '<script type="module">')
    .replaceAll('<script src=', '<script defer src=')
    .replace(/<script defer src="[^"]*\/hybrid-stage\.js"><\/script>/, MODULE_BUILD);
}

/** Serves the demos on loopback with the module build, and delays each file by a time derived from its URL. */
export async function serveShuffled() {
  const server = createServer(async (request, response) => {
    const demo = /^\/demo\/([\w-]+)\/$/.exec(request.url)?.[1];
    if (demo) {
      const page = await readFile(join(ROOT, 'demo', demo, 'index.html'), 'utf8');
      response.writeHead(200, { 'content-type': 'text/html' }).end(withModuleBuild(page));
      return;
    }
    const share = createHash('sha256').update(request.url).digest()[0] / 255;
    await delay(share * LONGEST_DELAY_MS);
    await sendFile({ '/': ROOT }, request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => void server.close().closeAllConnections(),
  };
}
