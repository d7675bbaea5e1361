import puppeteer from 'puppeteer-core';
import { findBrowser } from './find-browser.mjs';

const NO_BROWSER = `no Chrome or Chromium was found. Install one, with "apt-get install chromium" on Debian or from
https://www.google.com/chrome, or set CHROME_PATH to its program.`;

/** Starts the installed browser, headless. It draws in software, so that it needs no GPU. */
export async function launchBrowser() {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error(NO_BROWSER);
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-compositing', '--mute-audio'];
  // Chromium refuses to start as root with its sandbox on.
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  // A pipe opens no port, and the browser ends when this process does. The game has its own deadline.
  return puppeteer.launch({ executablePath, args, pipe: true, protocolTimeout: 0 });
}

/**
 * Collects what goes wrong in a page, outside its stage. The kit reports its own downloads, which use `fetch`.
 * @param {import('puppeteer-core').Page} page
 */
export function errorsOf(page) {
  /** @type {Set<string>} */
  const errors = new Set();
  /** @type {(request: import('puppeteer-core').HTTPRequest, cause: string) => void} */
  const failed = (request, cause) => {
    const { pathname } = new URL(request.url());
    if (request.resourceType() !== 'fetch' && pathname !== '/favicon.ico' && cause !== 'net::ERR_ABORTED')
      errors.add(`${pathname} could not be loaded: ${cause}.`);
  };
  page.on('pageerror', (error) => errors.add(`Uncaught ${error}`));
  page.on('console', (message) => {
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource')) errors.add(message.text());
  });
  page.on('requestfailed', (request) => failed(request, request.failure()?.errorText ?? 'the request failed'));
  page.on('response', (response) => {
    if (response.status() >= 400) failed(response.request(), `the server answered ${response.status()}`);
  });
  // An alert would stop the page.
  page.on('dialog', (dialog) => void dialog.dismiss());
  return errors;
}
