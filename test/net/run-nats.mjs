import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

/** Runs a `nats-server` of the test's own with nats.conf, on a free port or the given one. The caller stops it. */
export async function startNats(port = -1) {
  const folder = mkdtempSync(join(tmpdir(), 'hybrid-stage-'));
  const [file, settings] = [join(folder, 'nats.conf'), readFileSync(new URL('nats.conf', import.meta.url), 'utf8')];
  writeFileSync(file, settings.replace(/(websocket.*):-1/, `$1:${port}`));
  // Debian's package puts it in /usr/sbin.
  const env = { ...process.env, PATH: [process.env.PATH, '/usr/sbin'].join(delimiter) };
  const child = spawn('nats-server', ['-c', file], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  const ended = once(child, 'exit').finally(() => rmSync(folder, { recursive: true }));
  let log = '';
  const ready = new Promise((resolve) =>
    child.stderr.on('data', (text) => /is ready/.test((log += text)) && resolve()),
  );
  await Promise.race([ready, ended]);
  const url = /ws:\/\/\S+/.exec(log)?.[0];
  if (!url) throw new Error(`The NATS server did not start: ${log}`);
  return { url, stop: () => (child.kill(), ended) };
}
