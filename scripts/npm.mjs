import { execSync } from 'node:child_process';

const QUICK = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };

/** Runs npm in a folder, and returns what it prints. On Windows npm is a batch file, which only a shell can start. */
export function npm(args, cwd) {
  const line = ['npm', ...args.map((arg) => `"${arg}"`)].join(' ');
  return execSync(line, { cwd, encoding: 'utf8', stdio: 'pipe', env: { ...process.env, ...QUICK } });
}
