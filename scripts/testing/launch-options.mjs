import { getBrowser } from './get-browser.mjs';

const FLAGS = [
  // For the tests that check what is let go of.
  '--js-flags=--expose-gc',
  // Software WebGL draws the same pixels on every machine, with or without a GPU.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

/** Puppeteer's launch options for every suite and script. */
export async function launchOptions() {
  // Chromium refuses to start as root with its sandbox on.
  const args = process.getuid?.() === 0 ? [...FLAGS, '--no-sandbox'] : FLAGS;
  return { executablePath: await getBrowser(), headless: true, args };
}
