// Serves the demos, the manual, the build and a relay on loopback. PORT chooses the port.
import { join } from 'node:path';
import { Relay } from '../cli/relay/relay.mjs';
import { writeSite } from './manual/site.mjs';
import { ROOT } from './project.mjs';
import { serve } from './static-server.mjs';
import { buildTourEditor } from './tour-editor.mjs';

const USUAL_PORT = 8000;
const ANY_FREE_PORT = 0;

const mounts = { '/demo/': join(ROOT, 'demo'), '/dist/': join(ROOT, 'dist'), '/docs/': writeSite() };
// The engines that two of the demos link to.
for (const name of ['phaser', 'pixi.js'])
  mounts[`/node_modules/${name}/dist/`] = join(ROOT, 'node_modules', name, 'dist');
const serveOn = (port) => serve(mounts, { port, home: '/demo/' });
const { PORT } = process.env;

await buildTourEditor();
try {
  const { origin, server } = await (PORT
    ? serveOn(Number(PORT))
    : serveOn(USUAL_PORT).catch(() => serveOn(ANY_FREE_PORT)));
  new Relay().attach(server);
  console.log(`\nThe demos are at ${origin}/demo/ (Ctrl+C stops the server).`);
  console.log(`A relay for <net-session> is at ${origin.replace('http', 'ws')}/relay.`);
} catch (error) {
  console.error(`Could not serve on PORT=${PORT ?? ''}: ${error.message}`);
  process.exitCode = 1;
}
