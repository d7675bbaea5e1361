import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../../../scripts/project.mjs';

/** Runs `hybrid-stage` in a folder, and resolves to `{ status, stdout, stderr }`. */
export function runCommand(folder, args, { program = join(ROOT, 'cli/hybrid-stage.mjs'), env } = {}) {
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      [program, ...args],
      { cwd: folder, env: { ...process.env, ...env } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}
