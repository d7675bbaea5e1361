import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import puppeteer from 'puppeteer-core';
import { findOnPath } from './find-browser.mjs';

/** The program that HYBRID_STAGE_FIREFOX names, by path or on PATH; null when the tests in Firefox are off. */
export function firefoxPath() {
  const named = process.env.HYBRID_STAGE_FIREFOX;
  if (!named) return null;
  const path = findOnPath(named) ?? named;
  if (spawnSync(path, ['--version']).status === 0) return path;
  throw new Error(`HYBRID_STAGE_FIREFOX is "${named}", which is not a program that runs. Correct it or unset it.`);
}

/** On Linux, Firefox has WebGL only on a display. */
async function startDisplay() {
  if (process.platform !== 'linux') return null;
  if (!findOnPath('Xvfb'))
    throw new Error('The tests in Firefox need Xvfb. Install it, or unset HYBRID_STAGE_FIREFOX.');
  const flags = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x1024x24'];
  const server = spawn('Xvfb', flags, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await Promise.race([once(server.stdout, 'data'), once(server, 'exit')]);
  if (!Buffer.isBuffer(number)) throw new Error('Xvfb did not start.');
  return { name: `:${String(number).trim()}`, stop: () => server.kill() };
}

/** The caller closes it. */
export async function launchFirefox() {
  const display = await startDisplay();
  try {
    const browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath: firefoxPath(),
      headless: !display,
      env: { ...process.env, ...(display && { DISPLAY: display.name }) },
      // Tests are served on 127.0.0.1, and Firefox need look up no host of its own.
      extraPrefsFirefox: { 'webgl.force-enabled': true, 'network.dns.disabled': true },
    });
    browser.process().once('exit', () => display?.stop());
    return browser;
  } catch (error) {
    display?.stop();
    throw error;
  }
}
