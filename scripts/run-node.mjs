import { spawnSync } from 'node:child_process';
import { ROOT } from './project.mjs';

/** Runs Node in the repository's folder, and tells whether it succeeded. */
export function runNode(args, env = {}) {
  const options = { cwd: ROOT, stdio: ['ignore', 'inherit', 'inherit'], env: { ...process.env, ...env } };
  return spawnSync(process.execPath, args, options).status === 0;
}
