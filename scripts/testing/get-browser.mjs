import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Browser, getInstalledBrowsers, install } from '@puppeteer/browsers';
import { PUPPETEER_REVISIONS } from 'puppeteer-core/internal/revisions.js';
import { ROOT } from '../project.mjs';
import { findBrowser, findOnPath } from '../../cli/play/find-browser.mjs';

const cacheDir = join(ROOT, '.cache', 'browsers');

async function downloadedBefore() {
  const installed = await getInstalledBrowsers({ cacheDir });
  return installed.find(({ browser }) => browser === Browser.CHROME)?.executablePath;
}

function installWithApt() {
  if (process.getuid?.() !== 0 || !findOnPath('apt-get')) return undefined;
  console.log("No browser in CHROME_PATH or on PATH: installing Debian's chromium with apt-get.");
  const options = { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  spawnSync('apt-get', ['update', '-qq'], options);
  spawnSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], options);
  // Ubuntu's package of that name is a stub that needs snap.
  const path = findBrowser();
  return path && spawnSync(path, ['--version']).status === 0 ? path : undefined;
}

async function download() {
  const buildId = PUPPETEER_REVISIONS.chrome;
  console.log(`No browser in CHROME_PATH or on PATH: downloading Chrome for Testing ${buildId} to ${cacheDir}.`);
  try {
    return (await install({ browser: Browser.CHROME, buildId, cacheDir })).executablePath;
  } catch (cause) {
    throw new Error('Could not download a browser. Install Chrome or Chromium, or name one in CHROME_PATH.', { cause });
  }
}

/** The path of a browser, which is installed first if there is none. */
export async function getBrowser() {
  const named = process.env.CHROME_PATH ? findBrowser() : undefined;
  return named ?? (await downloadedBefore()) ?? findBrowser() ?? installWithApt() ?? (await download());
}
