import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ROOT } from '../../scripts/project.mjs';

export const CLI = join(ROOT, 'cli/hybrid-stage.mjs');

/** Runs `hybrid-stage relay` on a free port, unless the options name one. The caller stops it. */
export async function startRelay(...options) {
  const child = spawn(process.execPath, [CLI, 'relay', '--port', '0', ...options], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  const [said] = await Promise.race([once(child.stdout, 'data'), ended]);
  const url = /ws:\S+/.exec(said)?.[0];
  if (!url) throw new Error(`The relay did not start: ${said}`);
  return { url, child, stop: () => (child.kill(), ended) };
}
