import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { findOnPath } from '../../cli/play/find-browser.mjs';

/** On Linux, Firefox and WebKit have WebGL only on a display. */
export async function startDisplay() {
  if (process.platform !== 'linux') return null;
  if (!findOnPath('Xvfb')) throw new Error('The tests in Firefox and WebKit need Xvfb. Install it.');
  const flags = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x1024x24'];
  const server = spawn('Xvfb', flags, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  if (!Buffer.isBuffer(number)) throw new Error('Xvfb did not start.');
  return { name: `:${String(number).trim()}`, stop: () => server.kill() };
}
