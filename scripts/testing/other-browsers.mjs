import { launchFirefox } from './firefox.mjs';
import { launchWebKit } from './webkit.mjs';

/** The browsers besides Chromium, each with the variable that turns it on. */
export const OTHER_BROWSERS = {
  Firefox: { variable: 'HYBRID_STAGE_FIREFOX', launch: launchFirefox },
  WebKit: { variable: 'HYBRID_STAGE_WEBKIT', launch: launchWebKit },
};

/** What runs in those too: every part of the kit that leans on the browser, in tests that need no real input. */
export const CORE =
  /^test\/(hard-cases\/|assets\/|core\/|expressions\/|physics\/contacts|scene\/prefabs|flow\/scripts|render\/looks|overlay\/overlay|replay\/(container|saves|slots|slot-owners)\.)/;

/** One of them as a launcher for @web/test-runner. */
export function launcherOf(name) {
  const pages = new Map();
  let browser;
  return {
    name,
    type: 'other',
    async startSession(id, url) {
      const page = await (await (browser ??= OTHER_BROWSERS[name].launch())).newPage();
      pages.set(id, { page, url });
      await page.goto(url, { timeout: 0 });
    },
    async stopSession(id) {
      await pages.get(id)?.page.close();
      pages.delete(id);
      return {};
    },
    isActive: (id) => pages.has(id),
    getBrowserUrl: (id) => pages.get(id)?.url,
    stop: async () => (await browser)?.close(),
  };
}
