import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { makeSite, ROOT } from '../pages/support/index.mjs';

function run(cwd, ...args) {
  const command = [join(ROOT, 'cli/hybrid-stage.mjs'), 'check', ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd, encoding: 'utf8' });
  return { status, lines: (stdout + stderr).trim().replaceAll('\\', '/').split('\n') };
}

const inFlow = (nodes) => `<flow-script><flow-start>${nodes}</flow-start></flow-script>`;

/** Markup with one mistake, the text that it is reported at, and the expected message. */
const SLIPS = [
  ['<rigid-bdy></rigid-bdy>', '<rigid', /no such tag \(did you mean <rigid-body>\?\)/],
  ['<rigid-body colour="red"></rigid-body>', 'colour', /no such attribute \(did you mean "color"\?\)/],
  ['<rigid-body restitution="0.5"></rigid-body>', 'restitution', /did you mean "bounce"/],
  ['<rigid-body shape="spere"></rigid-body>', 'shape', /did you mean "sphere"/],
  ['<rigid-body color="pru"></rigid-body>', 'color', /did you mean "peru"/],
  ['<rigid-body mass="heavy"></rigid-body>', 'mass', /expected a number/],
  ['<rigid-body mass="1,500"></rigid-body>', 'mass', /expected "1500" or "1.500"/],
  ['<button commandfor="hero" command="--hurt" value="1,500"></button>', 'value', /expected "1500" or "1.500"/],
  ['<rigid-body />', '<rigid', /HTML ignores the "\/"/],
  [
    '<template id="t"><mesh-shape></mesh-shape></templat>',
    '</templat>',
    /ends nothing \(did you mean <\/template>\?\)/,
  ],
  ['<template id="t"><mesh-shape></mesh-shape>', '<template', /it has no end tag/],
  ['<mesh-shape></mesh-shap>', '</mesh-shap>', /did you mean <\/mesh-shape>/],
  ['<player-control></player-control>', '<player', /must be inside/],
  ['<stage-camera target="#hreo"></stage-camera>', 'target', /no element has the id "hreo" \(did you mean "hero"\?\)/],
  ['<trigger-zone match=".hero"></trigger-zone>', 'match', /did you mean "#hero"/],
  ['<gltf-model src="art/Crate.glb"></gltf-model>', 'src', /no file "Crate.glb" \(did you mean "crate.glb"\?\)/],
  ['<mesh-shape material="Bark: #hreo"></mesh-shape>', 'material', /no element has the id "hreo"/],
  [
    '<mesh-shape material="#hero"></mesh-shape>',
    'material',
    /expected a <stage-material>, but that is a <character-body>/,
  ],
  ['<mesh-shape texture="#hero"></mesh-shape>', 'texture', /expected a <canvas> or a <video>/],
  ['<stage-material normal-map="art/n.png"></stage-material>', 'normal-map', /no file "n.png"/],
  ['<hud-value value="scroe"></hud-value>', 'value=', /variable "scroe" \(did you mean "score"\?\)/],
  ['<hud-value value="score +"></hud-value>', 'value=', /score \+/],
  ['<flow-activator event="zone-entre"></flow-activator>', 'event', /did you mean "zone-enter"/],
  ['<button commandfor="game" command="--restrat"></button>', 'command=', /did you mean "restart"/],
  [inFlow('<flow-do target="#hero" action="jmp"></flow-do>'), 'action', /did you mean "jump"/],
  [inFlow('<flow-attr target="#hero" name="speed" value="fast"></flow-attr>'), 'value', /expected a number/],
  [inFlow('<flow-dialogue entry="helo"></flow-dialogue>'), 'entry', /did you mean "hello"/],
  [inFlow('<flow-if test="false"><flow-log></flow-log></flow-if>'), '<flow-log', /never run: the test in line 2/],
  [inFlow('<flow-while test="true"></flow-while><flow-log></flow-log>'), '<flow-log', /never ends/],
  ['<flow-script><flow-on></flow-on></flow-script>', '<flow-on', /never run: give it an activator/],
  ['<flow-script manual></flow-script>', '<flow-script', /nothing can set it off/],
  [
    '<template id="t"><rigid-body mass="{kg}"></rigid-body></template><prefab-copy template="t" data-kg="x"></prefab-copy>',
    'mass',
    /mass="x".*expected a number/,
  ],
];

const pageWith = (markup) => `<hybrid-stage id="game">
${markup}
<character-body id="hero"></character-body><flow-var name="score"></flow-var>
<dialogue-box src="art/en.json"></dialogue-box></hybrid-stage>`;

describe('hybrid-stage check', () => {
  let site, result;
  const linesOf = (file) => result.lines.filter((line) => line.startsWith(`${file}:`));

  before(async () => {
    const files = {
      ...Object.fromEntries(SLIPS.map(([markup], i) => [`${i}.html`, pageWith(markup)])),
      'art/crate.glb': '',
      'art/en.json': '{ "hello": [{ "text": "Hi" }] }',
      'game.html': pageWith('<prefab-copy src="levels/one.html"></prefab-copy>'),
      'levels/one.html': `\ufeff<GLTF-MODEL SRC="../art/crate.glb"></GLTF-MODEL>\r\n  <stage-camera target="#héro"></stage-camera>`,
      'own.html': pageWith(`<my-thing></my-thing><stage-camera target="#later" data-x class="a"></stage-camera>
        <script>customElements.define('my-thing', class extends HTMLElement { id = 'later'; })</script>`),
      'map.html': pageWith('<tile-map src="levels/a.tmx"></tile-map><stage-camera target="#gate"></stage-camera>'),
      'levels/a.tmx': '<?xml version="1.0"?>\n<map><objectgroup><object name="gate" type="door"/></objectgroup></map>',
      'guide.md': '# Guide\n\n```html\n<gltf-model src="any.glb" scal="2"></gltf-model>\n```\n',
    };
    site = await makeSite(files, { withBuild: false });
    result = run(site.folder, '.');
  });
  after(() => site?.remove());

  for (const [i, [markup, at, said]] of SLIPS.entries()) {
    it(`finds the mistake in ${markup}`, () => {
      const lines = linesOf(`${i}.html`);
      assert.deepEqual(
        lines.map((line) => line.split(': ')[0]),
        [`${i}.html:2:${markup.indexOf(at) + 1}`],
        lines.join('\n'),
      );
      assert.match(lines[0], said);
    });
  }

  it('checks a level together with its page, however it was saved', () => {
    assert.match(linesOf('levels/one.html').join('\n'), /^levels.one.html:2:17: .*did you mean "hero"\?\)\.$/);
  });

  it('accepts a .tmx map, and the names in it', () => {
    assert.deepEqual(linesOf('map.html'), []);
  });

  it('reads the examples in Markdown', () => {
    assert.match(linesOf('guide.md').join('\n'), /^guide.md:4:27: .*did you mean "scale"\?\)\.$/);
  });

  it("leaves a page's own tags and ids alone, and exits with 1 for the rest", () => {
    assert.deepEqual([...linesOf('own.html'), ...linesOf('game.html')], []);
    assert.equal(result.lines.at(-1), `${SLIPS.length + 2} problems in ${SLIPS.length + 5} files.`);
    assert.equal(result.status, 1);
  });

  it('reads UTF-16, and names a level that has lost letters but not a page that declares its charset', async () => {
    const wide = Buffer.from('\ufeff<stage-camera target="#héro"></stage-camera>', 'utf16le');
    const ansi = (markup) => Buffer.from(`<meta charset="windows-1252">\n<p>Café</p>${markup}`, 'latin1');
    const files = {
      'game.html': ansi('<hybrid-stage><prefab-copy src="be.html"></prefab-copy><b id="hero"></b></hybrid-stage>'),
      'be.html': Buffer.from(wide).swap16(),
      'le.html': Buffer.from(`\ufeff${pageWith('<rigid-body mass="é"></rigid-body>')}`, 'utf16le'),
      'old.html': ansi('<scene-group></scene-group>'),
    };
    const saved = await makeSite({ ...files, 'art/en.json': '{}' }, { withBuild: false });
    const found = run(saved.folder, '.').lines.join('\n');
    await saved.remove();
    assert.match(found, /^be.html:1:15: .*"héro"/m);
    assert.match(found, /^le.html:2:13: .*mass="é"/m);
    assert.match(found, /^old.html.*letters that cannot be read, the first in line 2/m);
    assert.match(found, /^3 problems/m);
  });

  it('names a file that is not there', () => {
    const lines = ['hybrid-stage check: there is no file or folder "nope.html".'];
    assert.deepEqual(run(site.folder, 'nope.html'), { status: 1, lines });
  });

  it('finds nothing in the demos, or in the examples of the manual', () => {
    const { status, lines } = run(ROOT, 'demo', 'docs', 'README.md');
    assert.match(lines.join('\n'), /^No problems in \d\d files\.$/);
    assert.equal(status, 0);
  });
});
