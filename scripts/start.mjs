// Serves the demos and the build on loopback. PORT chooses the port.
import { join } from 'node:path';
import { ROOT } from './project.mjs';
import { serve } from './static-server.mjs';

const USUAL_PORT = 8000;
const ANY_FREE_PORT = 0;

const mounts = { '/demo/': join(ROOT, 'demo'), '/dist/': join(ROOT, 'dist') };
// The engines that two of the demos link to.
for (const name of ['phaser', 'pixi.js'])
  mounts[`/node_modules/${name}/dist/`] = join(ROOT, 'node_modules', name, 'dist');
const serveOn = (port) => serve(mounts, { port, home: '/demo/' });
const { PORT } = process.env;

try {
  const { origin } = await (PORT ? serveOn(Number(PORT)) : serveOn(USUAL_PORT).catch(() => serveOn(ANY_FREE_PORT)));
  console.log(`\nThe demos are at ${origin}/demo/ (Ctrl+C stops the server).`);
} catch (error) {
  console.error(`Could not serve on PORT=${PORT ?? ''}: ${error.message}`);
  process.exitCode = 1;
}
