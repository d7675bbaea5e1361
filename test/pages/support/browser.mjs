import puppeteer from 'puppeteer-core';
import { launchOptions } from '../../../scripts/testing/launch-options.mjs';

/** Starts a headless browser. The caller closes it. */
export async function launchBrowser(extraFlags = []) {
  const options = await launchOptions();
  return puppeteer.launch({ ...options, args: [...options.args, ...extraFlags] });
}
