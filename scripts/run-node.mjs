import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ROOT } from './project.mjs';

/**
 * Runs Node in the repository's folder, and resolves to whether it succeeded.
 * @param held Buffers the output until the process ends, for a job that runs in parallel with another.
 */
export async function runNode(args, { env = {}, held = false } = {}) {
  const output = held ? 'pipe' : 'inherit';
  const options = { cwd: ROOT, stdio: ['ignore', output, output], env: { ...process.env, ...env } };
  const child = spawn(process.execPath, args, options);
  const chunks = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => chunks.push(chunk));
  const [status] = await once(child, 'close');
  process.stdout.write(Buffer.concat(chunks));
  return status === 0;
}
