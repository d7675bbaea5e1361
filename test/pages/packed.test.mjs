import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { unzipSync } from 'fflate';
import { launchBrowser, makeSite, openPage, ROOT, runCommand, serve, thirdPartyFolder } from './support/index.mjs';

const demo = (path) => readFileSync(join(ROOT, 'demo', path));
const THIRD_PARTY = thirdPartyFolder();
const COMPRESSED = THIRD_PARTY ? '<mesh-shape src="BoxDraco/Box.gltf" position="3 1 0"></mesh-shape>' : '';

/** It names files outside its own folder, and is not in UTF-8. */
const gamePage = (script) =>
  Buffer.from(
    `<!doctype html><html lang="fr"><meta charset="windows-1252"><title>Café</title><link rel="icon" href="data:,">
    <link rel="stylesheet" href="style.css">${script}<script type="module" src="js/game.js"></script>
    <hybrid-stage manual quality="low">
      <ground-plane></ground-plane>${COMPRESSED}
      <prefab-copy src="levels/one.html"></prefab-copy>
      <scene-path id="way" points="0 1 0; 4 1 0; 4 1 4"></scene-path>
      <mesh-shape><pose-tween path="#way" duration="3" autoplay></pose-tween></mesh-shape>
      <stage-sound id="coin" src="../sounds/coin.wav"></stage-sound>
      <img id="face" src="coin.png" alt="">
    </hybrid-stage>`,
    'latin1',
  );

const FILES = {
  'game/index.html': gamePage('<script src="../hybrid-stage.js"></script>'),
  'game/module.html': gamePage('<script type="module" src="../hybrid-stage.module.js"></script>'),
  'game/style.css': 'body { background: url(coin.png) }',
  'game/coin.png': demo('side-step/art/coin.png'),
  'game/levels/one.html': '<rigid-body src="../tree.glb" position="0 4 0" rotation="20 0 10"></rigid-body>',
  'game/tree.glb': demo('models/tree.glb'),
  'game/js/game.js': `import { name } from './name.js';
    window.extras = Promise.all([
      fetch(\`data/\${name}.json\`).then((response) => response.json()),
      import('./' + 'late.js').then((late) => late.default),
      Object.assign(new Image(), { src: new URL('../coin.png', import.meta.url) }).decode().then(() => 'decoded'),
    ]);`,
  'game/js/name.js': "export const name = 'one';",
  'game/js/late.js': "export default 'late';",
  'game/data/one.json': '"data"',
  'sounds/coin.wav': demo('sounds/coin.wav'),
};

/** What the game has come to after two seconds. */
async function outcomeIn(frame) {
  const stage = await frame.waitForSelector('hybrid-stage');
  return stage.evaluate(async (game) => {
    await window.customElements.whenDefined('hybrid-stage');
    await game.ready;
    await game.settled;
    game.step(120);
    return {
      hash: game.hash(),
      problems: game.problems.map(({ message }) => message),
      title: document.title,
      extras: await window.extras,
      picture: document.querySelector('#face').naturalWidth > 0,
      styled: getComputedStyle(document.body).backgroundImage !== 'none',
    };
  });
}

describe('a packed game', () => {
  let browser, site, expected;

  async function open(t, url) {
    const opened = await openPage(browser, url, { width: 200, height: 150 });
    t.after(() => opened.page.close());
    return opened;
  }

  async function pack(...args) {
    const { status, stderr } = await runCommand(site.folder, ['pack', ...args]);
    assert.equal(status, 0, stderr);
  }

  async function host(t, page, ...args) {
    await pack(page, ...args);
    const folder = join(site.folder, `host-${page.replace(/\W/g, '')}${args}`);
    for (const [name, bytes] of Object.entries(unzipSync(readFileSync(join(site.folder, 'game.zip'))))) {
      const path = join(folder, 'html/12 34', name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, bytes);
    }
    const server = await serve(folder);
    t.after(() => server.server.listening && server.close());
    return { ...server, folder, url: `${server.origin}/html/12%2034/` };
  }

  before(async () => {
    [browser, site] = await Promise.all([launchBrowser(), makeSite(FILES)]);
    if (THIRD_PARTY)
      cpSync(join(THIRD_PARTY, 'gltf/BoxDraco'), join(site.folder, 'game/BoxDraco'), { recursive: true });
    const server = await serve(site.folder);
    const { page } = await openPage(browser, `${server.origin}/game/`, { width: 200, height: 150 });
    const { hash } = await outcomeIn(page);
    expected = { hash, problems: [], title: 'Café', extras: ['data', 'late', 'decoded'], picture: true, styled: true };
    await Promise.all([page.close(), server.close()]);
  });
  after(() => Promise.all([browser?.close(), site?.remove()]));

  it('plays in a subfolder, inside a sandboxed frame of another site', async (t) => {
    const { url, origin, folder } = await host(t, 'game/module.html');
    const sandbox = 'allow-scripts allow-same-origin allow-pointer-lock';
    writeFileSync(join(folder, 'index.html'), `<iframe sandbox="${sandbox}" src="${url}index.html"></iframe>`);
    const { page, errors } = await open(t, origin.replace('127.0.0.1', 'localhost'));
    assert.deepEqual(await outcomeIn(await (await page.$('iframe')).contentFrame()), expected);
    assert.deepEqual(errors, []);
  });

  it('can be installed, and plays with no server after one visit', async (t) => {
    const server = await host(t, 'game', '--offline');
    const { page, errors } = await open(t, server.url);
    assert.deepEqual(await outcomeIn(page), expected);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const session = await page.createCDPSession();
    assert.deepEqual((await session.send('Page.getInstallabilityErrors')).installabilityErrors, []);
    await server.close();
    await page.goto(`${server.url}?again`);
    assert.deepEqual(await outcomeIn(page), expected);
    assert.deepEqual(errors, []);
  });

  for (const name of ['index.html', 'module.html']) {
    it(`plays from file:// as one file, made of ${name}`, async (t) => {
      await pack(`game/${name}`, '--out=alone/game.html');
      const url = site.fileUrl('alone/game.html');
      const { page, errors, requests } = await open(t, url);
      assert.deepEqual(await outcomeIn(page), expected);
      assert.deepEqual([errors, requests], [[], [url]]);
      assert.match(await page.$eval('[data-notice^=THIRD]', ({ content }) => content.textContent), /three/);
    });
  }
});
