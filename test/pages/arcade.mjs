// What the tests of Coin Dash, Side Step, Meteor Yard and Crossroads share.
import { openPage } from './support/index.mjs';

export const PHONE = { width: 360, height: 700, hasTouch: true, isMobile: true };

/** Opens a game at its title, with a manual stage that is `window.stage`. */
export async function openGame(browser, server, name, viewport = PHONE) {
  async function prepare(page) {
    await page.setViewport(viewport);
    await page.evaluateOnNewDocument(() =>
      addEventListener('DOMContentLoaded', () => {
        window.stage = Object.assign(document.querySelector('hybrid-stage'), { manual: true, quality: 'low' });
      }),
    );
  }
  const opened = await openPage(browser, `${server.origin}/demo/${name}/`, { prepare });
  await opened.page.evaluate(() => window.stage.ready.then(() => window.stage.settled));
  return opened;
}

export const textOf = (page, selector) =>
  page.$eval(selector, (part) => (part.checkVisibility() ? part.innerText.replace(/\s+/g, ' ').trim() : ''));

/** The keys that the title's hints show. */
export const hintsOf = (page) =>
  page.$$eval('#title input-hint', (hints) =>
    hints.map(({ shadowRoot }) =>
      [...shadowRoot.querySelectorAll('[part~=key]')].map((key) => key.textContent).join(''),
    ),
  );

/** Presses Space four times a second, by the page's clock, for the two seconds in which an ending opens. */
export async function hammerJump(page) {
  for (let i = 0; i < 8; i++) {
    await page.evaluate((now) => (performance.now = () => now), 1e7 + 250 * i);
    await page.keyboard.press('Space');
    await page.evaluate(() => window.stage.paused || window.stage.step(15));
  }
  await page.evaluate(() => delete performance.now);
}
