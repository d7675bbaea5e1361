import { spawnSync } from 'node:child_process';
import puppeteer from 'puppeteer-core';
import { startDisplay } from './display.mjs';
import { findOnPath } from '../../cli/play/find-browser.mjs';

/** The program that HYBRID_STAGE_FIREFOX names, by path or on PATH; null when the tests in Firefox are off. */
export function firefoxPath() {
  const named = process.env.HYBRID_STAGE_FIREFOX;
  if (!named) return null;
  const path = findOnPath(named) ?? named;
  if (spawnSync(path, ['--version']).status === 0) return path;
  throw new Error(`HYBRID_STAGE_FIREFOX is "${named}", which is not a program that runs. Correct it or unset it.`);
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
