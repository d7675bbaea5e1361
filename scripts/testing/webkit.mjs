import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { startDisplay } from './display.mjs';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** WebKitGTK, through the WebDriver program that HYBRID_STAGE_WEBKIT names. It has one page. The caller closes it. */
export async function launchWebKit() {
  const [display, port] = await Promise.all([startDisplay(), freePort()]);
  const driver = spawn(process.env.HYBRID_STAGE_WEBKIT, [`--port=${port}`, '--host=127.0.0.1'], {
    env: { ...process.env, DISPLAY: display.name },
    stdio: 'ignore',
  });
  const stop = () => [driver.kill(), display.stop()];
  async function call(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit's driver: ${value.message || value.error}`);
    return value;
  }
  try {
    await once(driver, 'spawn');
    for (let tries = 0; tries < 50 && !(await call('GET', '/status').catch(() => null)); tries++) await delay(100);
    const { sessionId } = await call('POST', '/session', {
      capabilities: { alwaysMatch: { pageLoadStrategy: 'none' } },
    });
    const goto = (url) => call('POST', `/session/${sessionId}/url`, { url });
    return {
      newPage: async () => ({ goto, close: () => goto('about:blank') }),
      close: () => call('DELETE', `/session/${sessionId}`).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
