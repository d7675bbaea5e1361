import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { unzipSync } from 'fflate';
import { DIST, makeSite, runCommand } from '../pages/support/index.mjs';
import { randomMap } from '../pages/support/tmx.mjs';

const page = (inside, after = '') =>
  `<!doctype html><script src="dist/hybrid-stage.js"></script><hybrid-stage>${inside}</hybrid-stage>${after}`;
const model = (more) => JSON.stringify({ asset: { version: '2.0' }, ...more });
const empty = (...names) => Object.fromEntries(names.map((name) => [name, '.']));

async function pack(t, files, ...args) {
  const site = await makeSite(files, { withBuild: false });
  t.after(site.remove);
  symlinkSync(DIST, join(site.folder, 'dist'), 'junction');
  const result = await runCommand(site.folder, ['pack', ...args]);
  const zip = join(site.folder, 'game.zip');
  const names = existsSync(zip) ? Object.keys(unzipSync(readFileSync(zip))) : null;
  const [kit, own] = [true, false].map((wanted) => names?.filter((name) => name.startsWith('dist/') === wanted));
  return { ...result, folder: site.folder, own, kit: kit?.map((name) => name.slice('dist/'.length)) };
}

describe('hybrid-stage pack', () => {
  it('packs the starter into under 1,600 kB, with the notices and without the tools', async (t) => {
    const site = await makeSite({}, { withBuild: false });
    t.after(site.remove);
    await runCommand(site.folder, ['new', '.']);
    const program = join(site.folder, 'hybrid-stage/cli/hybrid-stage.mjs');
    const { stdout } = await runCommand(site.folder, ['pack'], { program });
    const zip = readFileSync(join(site.folder, 'game.zip'));
    assert.ok(zip.length < 1_600_000, `it is ${zip.length} bytes`);
    assert.deepEqual(Object.keys(unzipSync(zip)), [
      'hybrid-stage/LICENSE',
      'hybrid-stage/THIRD-PARTY-NOTICES.txt',
      'hybrid-stage/hybrid-stage.js',
      'index.html',
    ]);
    assert.match(stdout, /kB {2}the kit, in 3 files\n.*index.html\nWrote game.zip: [\d,]+ kB, 4 files/);
  });

  it('follows levels, maps, models, styles and scripts to their files, and lists the rest', async (t) => {
    const named = {
      ...randomMap(1, { format: 'csv' }),
      'index.html': page(
        `<prefab-copy src="levels/First%20level.html?v=2"></prefab-copy><tile-map src="levels/map.tmx"></tile-map>
        <template id="prop"><mesh-shape texture="props/{kind}.png"></mesh-shape></template>
        <prefab-copy template="prop" data-kind="a"></prefab-copy>`,
        '<link rel="stylesheet" href="css/a.css"><script type="module" src="js/game.js"></script>',
      ),
      'levels/First level.html': '<mesh-shape src="../models/hut.gltf"></mesh-shape>',
      'models/hut.gltf': model({ buffers: [{ uri: 'hut.bin' }], images: [{ uri: 'Textures\\d%C3%A9cor.png' }] }),
      'css/a.css': '@import "b.css"; /* url(gone.png) */',
      'css/b.css': 'p { background: url( "../art/paper.png" ) }',
      'js/game.js': `import './more.js'; // It's fetched later.
        fetch("data/bob's.json"); load(\`waves/\${n}.txt\`); load('boss' + n + '.glb'); load(name + '.ogg', 'win');`,
      "data/bob's.json": '{ "face": "bob.png" }',
      ...empty('models/hut.bin', 'models/Textures/décor.png', 'models/License.txt', 'art/paper.png', 'js/more.js'),
      ...empty('data/bob.png', 'waves/1.txt', 'waves/last.txt', 'boss2.glb', 'win.ogg', 'props/a.png', 'CREDITS.md'),
    };
    const unnamed = empty('art/hero.blend', 'draft.ogg', 'secret.json');
    const tools = empty('.env', '.git/config', 'waves/.old.txt', 'package.json', 'node_modules/a/b.js', 'a.test.mjs');
    const { own, stdout, stderr } = await pack(
      t,
      { ...named, ...unnamed, ...tools, 'extra/x.bin': '.' },
      '--include=extra',
    );
    assert.deepEqual(own, [...Object.keys(named), 'extra/x.bin'].sort(), stderr);
    assert.match(stdout, /add it with --include:\n {2}art.hero.blend\n {2}draft.ogg\n {2}secret.json\nWrote/);
  });

  it('takes the parts of the kit that the game asks for, and no others', async (t) => {
    const { kit } = await pack(t, {
      'index.html': page(
        '<!-- inspect --><scene-path points="0 0 0; 1 0 1"></scene-path><mesh-shape src="a.gltf"></mesh-shape>',
      ),
      'a.gltf': model({ extensionsUsed: ['KHR_draco_mesh_compression'] }),
    });
    for (const part of ['hybrid-stage.paths.js', 'decoders/draco_decoder.wasm']) assert.ok(kit.includes(part), part);
    assert.deepEqual(
      kit.filter((name) => /basis|inspector|flow|nats|plain|panel|vehicle|lobby|\.map$/.test(name)),
      [],
    );
  });

  for (const [what, files, message] of [
    [
      'a slip that check finds',
      { 'index.html': page('<mesh-shape size="big"></mesh-shape>') },
      /index.html:1:\d+: .*size="big"/,
    ],
    [
      "a model's file with other capitals",
      {
        'index.html': page('<mesh-shape src="a.gltf"></mesh-shape>'),
        'a.gltf': model({ images: [{ uri: 'skin.png' }] }),
        'Skin.png': '.',
      },
      /a.gltf names "skin.png", which is missing, or has other capitals/,
    ],
    [
      'an address from the root',
      { 'index.html': page('<img src="/a.png">'), 'a.png': '.' },
      /not be found in a subfolder/,
    ],
    ['a dotfile', { 'index.html': page('<img src=".art/a.png">'), '.art/a.png': '.' }, /hidden by the dot/],
  ]) {
    it(`packs nothing for ${what}`, async (t) => {
      const { status, stderr, own } = await pack(t, files);
      assert.match(stderr, message);
      assert.deepEqual([status, own], [1, undefined]);
    });
  }

  it("never writes over one of the user's pages", async (t) => {
    const { stderr, folder } = await pack(t, { 'index.html': page('') }, '--out=index.html');
    assert.match(stderr, /not an earlier pack/);
    assert.equal(readFileSync(join(folder, 'index.html'), 'utf8'), page(''));
  });
});
