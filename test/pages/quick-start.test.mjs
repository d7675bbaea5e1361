import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { playQuickStart, readmePage } from './quick-start.mjs';
import { DIST, launchBrowser, makeSite, openPage, pixelsOf, serve } from './support/index.mjs';

const MODULE = '<script type="module" src="hybrid-stage.module.js"></script>';
const COUNT_LOOKS = `<script>
  const { runtime } = document.currentScript.parentElement, { isLoading: holding } = runtime;
  window.looks = 0;
  runtime.isLoading = () => (window.looks++, holding.call(runtime));
</script>`;

describe("the README's first page", () => {
  let browser, site, server;

  before(async () => {
    browser = await launchBrowser();
    const page = readmePage();
    site = await makeSite({
      'classic.html': page,
      'module.html': page.replace(/<script.*<\/script>/, MODULE),
      'coins.html': readmePage(1).replace('id="game"', 'id="game" manual'),
      'many.html': `<script src="hybrid-stage.js"></script><hybrid-stage manual>${COUNT_LOOKS}
        ${'<scene-group></scene-group>'.repeat(2000)}</hybrid-stage>`,
      'missing.html': page.replace('id="crate"', 'id="crate" src="crate.glb"'),
    });
    server = await serve(site.folder);
  });

  after(() => Promise.all([browser?.close(), server?.close(), site?.remove()]));

  it('plays from file://', () => playQuickStart(browser, site.fileUrl('classic.html')));

  it('plays over HTTP with the module build', () => playQuickStart(browser, `${server.origin}/module.html`));

  async function open(t, url, prepare) {
    const opened = await openPage(browser, url, { width: 480, height: 300, prepare });
    t.after(() => opened.page.close());
    return opened;
  }

  const padAfterFall = (page) =>
    page.$eval('hybrid-stage', async (stage) => {
      await stage.ready;
      stage.step(120);
      return stage.querySelector('#pad').color;
    });

  it('is followed by a second that can be won', async (t) => {
    const { page, warnings } = await open(t, site.fileUrl('coins.html'));
    const won = await page.$eval('hybrid-stage', async (stage) => {
      await stage.ready;
      for (const coin of stage.querySelectorAll('trigger-zone')) {
        stage.querySelector('character-body').position = coin.worldPosition;
        stage.step(3);
      }
      stage.draw();
      return [stage.querySelector('h2').textContent, stage.querySelector('hud-panel').open];
    });
    assert.deepEqual([won, warnings], [['12 / 12 coins', true], []]);
  });

  it('says why a model cannot load from file://, and plays with a box', async (t) => {
    const { page, warnings } = await open(t, site.fileUrl('missing.html'));
    assert.equal(await padAfterFall(page), 'limegreen');
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], /<rigid-body id="crate"> src="crate.glb".*file:\/\/.*serve the folder/);
  });

  it('says so without WebGL, and still plays on the minimap', async (t) => {
    const blind = await launchBrowser(['--disable-3d-apis']);
    t.after(() => blind.close());
    const { page, warnings, errors } = await openPage(blind, site.fileUrl('classic.html'));
    assert.equal(await padAfterFall(page), 'limegreen');
    await page.$eval('hybrid-stage', (stage) => stage.draw());
    assert.deepEqual(errors, []);
    assert.deepEqual(
      warnings.map((text) => /no WebGL/.test(text)),
      [true],
    );
    assert.match(await page.$eval('hybrid-stage >>> [part=notice]', (notice) => notice.textContent), /no WebGL/);
    const map = await pixelsOf(await page.$('mini-map'));
    assert.ok(map.count(([red, green]) => green > 2 * red) > 50);
  });

  it('rejects ready with the cause, and still draws, when the physics engine cannot be fetched', async (t) => {
    const { page } = await open(t, `${server.origin}/module.html`, async (tab) => {
      await tab.setRequestInterception(true);
      tab.on('request', (request) => (request.url().endsWith('.wasm') ? request.abort() : request.continue()));
    });
    const outcome = await page.$eval('hybrid-stage', async (stage) => {
      const cause = await stage.ready.catch((error) => error.message);
      stage.draw();
      return { cause, problems: stage.problems.length, steps: stage.step(), drawn: stage.stats.drawCalls > 0 };
    });
    assert.match(outcome.cause, /physics engine could not be loaded: .*fetch/);
    assert.deepEqual({ ...outcome, cause: 0 }, { cause: 0, problems: 1, steps: 0, drawn: true });
  });

  it('has the same run when its HTML arrives tag by tag, or before the script', async (t) => {
    const whole = readmePage().replace('<hybrid-stage>', '<hybrid-stage manual>');
    const [script] = /<script.*<\/script>/.exec(whole);
    const pieces = whole.split(/(?=\n)/);
    let sendMore = () => {};
    const trickle = createServer((request, response) => {
      if (request.url === '/hybrid-stage.js') return response.end(readFileSync(join(DIST, 'hybrid-stage.js')));
      if (request.url === '/more') return (sendMore(), response.end());
      response.setHeader('content-type', 'text/html');
      if (request.url === '/late') return response.end(whole.replace(script, '') + script);
      if (request.url !== '/slow') return response.end(whole);
      // Each piece asks for the next, so the page has run for a moment with only a part of its tags.
      const ask = '<script>setTimeout(() => fetch("/more"), 30)</script>';
      sendMore = () => (pieces.length > 1 ? response.write(pieces.shift() + ask) : response.end(pieces.shift()));
      return sendMore();
    });
    await new Promise((resolve) => trickle.listen(0, '127.0.0.1', resolve));
    t.after(() => trickle.close().closeAllConnections());
    const hashes = [];
    for (const path of ['whole', 'slow', 'late']) {
      const { page, warnings } = await open(t, `http://127.0.0.1:${trickle.address().port}/${path}`);
      assert.equal(await padAfterFall(page), 'limegreen');
      assert.deepEqual(warnings, []);
      hashes.push(await page.$eval('hybrid-stage', (stage) => stage.hash()));
    }
    assert.equal(new Set(hashes).size, 1);
  });

  it('enters the default room only if no lobby follows, when a session arrives before its children', async (t) => {
    let sendRest;
    const trickle = createServer((request, response) => {
      if (request.url === '/more') return (sendRest(), response.end());
      if (request.url.includes('.js')) return response.end(readFileSync(join(DIST, request.url.split('?')[0])));
      response.setHeader('content-type', 'text/html');
      if (request.url === '/favicon.ico') return response.end();
      sendRest = () => response.end(request.url === '/lobby' ? '<net-lobby optional></net-lobby>' : '');
      response.write(`<script src="hybrid-stage.js"></script>
        <script>
          window.rooms = [];
          window.WebSocket = class extends EventTarget {
            constructor(url) { super(); rooms.push(new URL(url).searchParams.get('room')); }
            close() {}
          };
          setTimeout(() => fetch('/more'), 500);
        </script>
        <hybrid-stage manual><net-session url="/relay">`);
    });
    await new Promise((resolve) => trickle.listen(0, '127.0.0.1', resolve));
    t.after(() => trickle.close().closeAllConnections());
    for (const [path, rooms] of Object.entries({ lobby: [], bare: ['lobby'] })) {
      const { page } = await open(t, `http://127.0.0.1:${trickle.address().port}/${path}`);
      await page.$eval('hybrid-stage', (stage) => stage.ready.then(() => stage.settled));
      assert.deepEqual(await page.evaluate('rooms'), rooms);
    }
  });

  it('does not rescan all pending elements after each parsed tag', async (t) => {
    const { page } = await open(t, `${server.origin}/many.html`);
    const looks = await page.$eval('hybrid-stage', (stage) => stage.ready.then(() => window.looks));
    assert.ok(looks > 0 && looks < 500, `${looks} looks`);
  });
});
