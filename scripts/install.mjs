// Usage: node scripts/install.mjs [<folder of another package>]
// Installs the dependencies when they are missing or differ from the lock file. It may import only Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './project.mjs';

const PACKAGE = join(ROOT, process.argv[2] ?? '');

const readJson = (...path) => JSON.parse(readFileSync(join(PACKAGE, ...path), 'utf8'));

function isInstalled([folder, { version, optional }]) {
  // Optional packages are binaries for one platform each, so most are rightly absent.
  if (!existsSync(join(PACKAGE, folder, 'package.json'))) return Boolean(optional);
  return !folder || readJson(folder, 'package.json').version === version;
}

if (!Object.entries(readJson('package-lock.json').packages).every(isInstalled)) {
  console.log('Installing dependencies with npm ci.');
  // On Windows npm is a batch file, which only a shell can start. No dependency needs its install script, and this
  // package's own would build it.
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', {
    cwd: PACKAGE,
    stdio: 'inherit',
    shell: true,
  });
  process.exitCode = status ?? 1;
}
