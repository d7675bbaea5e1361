import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { build } from 'esbuild';
import { launchBrowser, makeSite, openPage, ROOT, serve } from './support/index.mjs';

const SCRIPTS = {
  classic: '<script src="hybrid-stage.js"></script>',
  module: '<script type="module" src="hybrid-stage.module.js"></script>',
};
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; require-trusted-types-for 'script'; trusted-types hybrid-stage lit-html";

const GAME = `<ground-plane></ground-plane><stage-camera position="0 5 9" look-at="0 0 0"></stage-camera>
  <rigid-body id="crate" position="3 0.5 0" color="red"></rigid-body>
  <character-body id="hero" position="-2 0.9 0"><player-control></player-control></character-body>`;
const stageOf = (inside = GAME, attributes = '') =>
  `<hybrid-stage manual quality="low" ${attributes}>${inside}</hybrid-stage>`;

/** All that parses markup, starts a worker or loads a script. */
const SINKS = `${GAME}<prefab-copy src="level.html"></prefab-copy><destroyable-prop position="0 0.5 -3"></destroyable-prop>
  <dialogue-box><template data-entry="hi"><p>Hello</p></template></dialogue-box>
  <flow-script><flow-start><flow-dialogue entry="hi"></flow-dialogue></flow-start></flow-script>`;

/** A page's own Lit and three, which draw beside the kit. */
const OWN_LIBRARIES = `
  import { html, LitElement } from 'lit';
  import { BoxGeometry, Mesh, MeshBasicMaterial, ShaderChunk } from 'three';
  customElements.define('own-card', class extends LitElement { render() { return html\`<b>Own</b>\`; } });
  window.own = { cube: new Mesh(new BoxGeometry(3, 3, 3), new MeshBasicMaterial({ color: 'blue' })), ShaderChunk, chunks: JSON.stringify(ShaderChunk) };`;

const RESETS = `<style>
  *, ::before, ::after { box-sizing: border-box; margin: 0; padding: 0; border: 0 solid }
  canvas, svg { display: block; max-width: 100%; height: auto }
  main { width: 300px; margin: 30px; transform: translate(10px, 20px) scale(1.25); zoom: 0.8 }
</style>`;

describe('the kit in a host page', () => {
  let browser, site, server, strict;

  before(async () => {
    const own = await build({ stdin: { contents: OWN_LIBRARIES, resolveDir: ROOT }, bundle: true, write: false });
    const pages = Object.entries(SCRIPTS).flatMap(([name, script]) => [
      [
        `${name}-strict.html`,
        `<script src="own.js"></script>${script}<own-card></own-card>${stageOf(SINKS)}<flow-graph></flow-graph>`,
      ],
      [`${name}-two.html`, `${script}${script}${stageOf()}${stageOf()}`],
    ]);
    pages.push(
      ['plain.html', SCRIPTS.classic + stageOf()],
      [
        'framed.html',
        '<p>Above</p><iframe src="plain.html"></iframe><iframe src="plain.html" sandbox="allow-scripts"></iframe>',
      ],
      ['styled.html', `${SCRIPTS.classic}${RESETS}<main dir="rtl">${stageOf(`${GAME}<p id="hud">שלום</p>`)}</main>`],
      [
        'taken.html',
        `<script>customElements.define('scene-group', class extends HTMLElement {})</script>${SCRIPTS.classic}${stageOf(`${GAME}<scene-group>Mine</scene-group>`)}`,
      ],
    );
    site = await makeSite({
      ...Object.fromEntries(pages.map(([name, page]) => [name, `<!doctype html><meta charset="utf-8">${page}`])),
      'own.js': own.outputFiles[0].contents,
      'level.html': '<gltf-model src="obelisk.glb" position="0 0 -9"></gltf-model>',
      'obelisk.glb': readFileSync(join(ROOT, 'demo/wrecking-yard/obelisk.glb')),
    });
    [browser, server, strict] = await Promise.all([
      launchBrowser(),
      serve(site.folder),
      serve(site.folder, { headers: { 'content-security-policy': POLICY } }),
    ]);
  });

  after(() => Promise.all([browser?.close(), server?.close(), strict?.close(), site?.remove()]));

  async function open(t, name, { origin } = server) {
    const opened = await openPage(browser, `${origin}/${name}`, { width: 420, height: 420 });
    t.after(() => opened.page.close());
    return { ...opened, noise: () => [...opened.errors, ...opened.warnings] };
  }

  /** Clicks the crate where the browser shows it, and walks with a real key. */
  async function play(page, frame = page.mainFrame()) {
    const stage = await frame.$('hybrid-stage');
    const share = await stage.evaluate(async (stage) => {
      await stage.ready;
      stage.step();
      stage.draw();
      stage.addEventListener('click', ({ target }) => (window.clicked = target.id));
      const { x, y } = stage.project(document.getElementById('crate').position);
      return { x: x / stage.clientWidth, y: y / stage.clientHeight, from: document.getElementById('hero').position.x };
    });
    const box = await stage.boundingBox();
    await page.mouse.click(box.x + box.width * share.x, box.y + box.height * share.y);
    await page.keyboard.down('ArrowRight');
    const [clicked, x] = await stage.evaluate(
      (stage) => (stage.step(12), [window.clicked, document.getElementById('hero').position.x]),
    );
    await page.keyboard.up('ArrowRight');
    assert.equal(clicked, 'crate');
    assert.ok(Math.abs(x - share.from - 1) < 0.05, `the hero is at ${x}`);
  }

  for (const name of Object.keys(SCRIPTS)) {
    it(`the ${name} build runs under Trusted Types, beside the page's own Lit and three`, async (t) => {
      const { page, noise } = await open(t, `${name}-strict.html`, strict);
      await page.waitForSelector('flow-graph >>> svg', { visible: true });
      const seen = await page.$eval('hybrid-stage', async (stage) => {
        await stage.settled;
        stage.step(2);
        stage.querySelector('destroyable-prop').break();
        await stage.load(await stage.save());
        await stage.settled;
        stage.step(2);
        stage.querySelector('#crate').object3D.add(window.own.cube);
        const { data, width } = stage.capture();
        const { x, y } = stage.project('3 1.5 0');
        const [red, , blue] = data.subarray((Math.round(y) * width + Math.round(x)) * 4);
        return {
          model: stage.querySelector('gltf-model').loaded,
          said: stage.querySelector('dialogue-box').shadowRoot.textContent.includes('Hello'),
          card: document.querySelector('own-card').shadowRoot.textContent,
          cube: blue > 2 * red,
          chunks: JSON.stringify(window.own.ShaderChunk) === window.own.chunks,
        };
      });
      assert.deepEqual(noise(), []);
      assert.deepEqual(seen, { model: true, said: true, card: 'Own', cube: true, chunks: true });
    });

    it(`the ${name} build, included twice, starts Rapier once for two stages`, async (t) => {
      const prepare = (page) =>
        page.evaluateOnNewDocument(() => {
          window.engines = 0;
          for (const method of ['instantiate', 'instantiateStreaming']) {
            const original = WebAssembly[method];
            WebAssembly[method] = (...args) => (window.engines++, original(...args));
          }
        });
      const { page, errors, warnings } = await openPage(browser, `${server.origin}/${name}-two.html`, {
        width: 200,
        height: 300,
        prepare,
      });
      t.after(() => page.close());
      const steps = await page.$$eval('hybrid-stage', (stages) =>
        Promise.all(stages.map((stage) => stage.ready.then(() => stage.step(3)))),
      );
      assert.deepEqual([steps, await page.evaluate('engines'), errors, warnings], [[3, 3], 1, [], []]);
    });
  }

  it('plays in a frame, and in a sandboxed one', async (t) => {
    const { page, noise } = await open(t, 'framed.html');
    const frames = page.mainFrame().childFrames();
    assert.equal(frames.length, 2);
    for (const frame of frames) await play(page, frame);
    assert.deepEqual(noise(), []);
  });

  it('plays under a reset, a transform, zoom and right-to-left text, and then in full screen', async (t) => {
    const { page, noise } = await open(t, 'styled.html');
    await play(page);
    const [stage, hud] = await Promise.all(
      ['hybrid-stage', '#hud'].map(async (selector) => (await page.$(selector)).boundingBox()),
    );
    assert.ok(
      hud.x > stage.x + stage.width / 2 && hud.x + hud.width < stage.x + stage.width,
      'the HUD starts at the right',
    );
    await page.$eval('hybrid-stage', (stage) =>
      stage.requestFullscreen().then(() => new Promise(requestAnimationFrame)),
    );
    await play(page);
    const filled = await page.$eval(
      'hybrid-stage',
      (stage) => Math.round(stage.getBoundingClientRect().height) === innerHeight,
    );
    assert.deepEqual([filled, noise()], [true, []]);
  });

  it("warns of a tag name that the page has taken, and leaves the page's tag alone", async (t) => {
    const { page, noise } = await open(t, 'taken.html');
    await play(page);
    assert.equal(await page.$eval('scene-group', (own) => getComputedStyle(own).display), 'inline');
    assert.match(noise().join('\n'), /^<scene-group>: the page already defines this tag[^\n]*$/);
  });
});
