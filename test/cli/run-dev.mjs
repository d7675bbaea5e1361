import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from './run-relay.mjs';

/** Runs `hybrid-stage dev` in a folder, on a free port. It needs the build. The caller stops it. */
export async function runDev(folder, { cli = CLI, port = 0 } = {}) {
  const child = spawn(process.execPath, [cli, 'dev', '--port', port], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  let output = '';
  child.stdout.on('data', (data) => (output += data));
  await Promise.race([once(child.stdout, 'data'), ended]);
  const origin = /http:\/\/[\d.:]+/.exec(output)?.[0];
  if (!origin) throw new Error(`dev did not start: ${output}`);
  return { origin, output: () => output, stop: () => (child.kill(), ended) };
}
