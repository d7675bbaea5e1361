import { it } from 'node:test';
import { playQuickStart, readmePage } from './quick-start.mjs';
import { launchBrowser, makeSite, serve, thirdPartyMounts } from './support/index.mjs';

it("plays the README's first page with a real model for the crate, which rests on its own shape", async () => {
  const page = readmePage().replace('id="crate"', 'id="crate" src="/third-party/kenney/platformer/brick.glb"');
  const site = await makeSite({ 'index.html': page });
  const server = await serve({ '/': site.folder, ...thirdPartyMounts() });
  const browser = await launchBrowser();
  try {
    // The brick's origin is in its bottom face; a box would rest at 0.5.
    const crateColor = ([red, green, blue]) => red > 1.5 * green && red > 2 * blue;
    await playQuickStart(browser, `${server.origin}/index.html`, { restingHeight: 0, crateColor });
  } finally {
    await Promise.all([browser.close(), server.close(), site.remove()]);
  }
});
