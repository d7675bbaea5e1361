import { expect } from '@open-wc/testing';
import { byId, expectWarnings, stageOf } from '../support/page.js';

const utf8 = (text) => new TextEncoder().encode(text);
const utf16 = (text) => Uint16Array.from(`\ufeff${text}`.split(''), (unit) => unit.charCodeAt(0));
const ansi = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

/** Ways to save one text. */
const SAVED = {
  plain: utf8,
  'a byte order mark': (text) => utf8(`\ufeff${text}`),
  CRLF: (text) => utf8(text.replaceAll('\n', '\r\n')),
  'UTF-16': utf16,
  'big-endian UTF-16': (text) => utf16(text).map((unit) => (unit << 8) | (unit >> 8)),
  'blank lines': (text) => utf8(`\n\n \t${text}\n\n`),
};

const { fetch } = window;
afterEach(() => (window.fetch = fetch));

let sites = 0;
/** Serves files from a folder of their own, and returns its address. A file that is a URL redirects there. */
function site(files) {
  const folder = new URL(`/site-${++sites}/`, location.href).href;
  window.fetch = async (address, ...rest) => {
    const file = files[decodeURI(String(address).replace(folder, ''))];
    if (!file) return fetch(address, ...rest);
    if (!file.movedTo) return new Response(file);
    return Object.defineProperties(new Response(files[file.movedTo]), {
      redirected: { value: true },
      url: { value: folder + file.movedTo },
    });
  };
  return folder;
}

const LEVEL = `<rigid-body id="दरवाज़ा" type="fixed"\n position="1\n2 3"></rigid-body>
<flow-var name="größe" value="2"></flow-var><p id="sign">Café 東京 {नाम}</p>
<flow-script src="stories/día.html"></flow-script>`;
const SCRIPT = `<flow-start>
  <flow-do target="दरवाज़ा" action="hide"></flow-do>
  <flow-set name="total" value="größe\n* 3"></flow-set>
</flow-start>`;

async function levelFrom(level, script) {
  const stage = await stageOf(
    `<prefab-copy src="${site({ 'a/level.html': level, 'a/stories/día.html': script })}a/level.html" data-नाम="x"></prefab-copy>`,
  );
  stage.step();
  const { दरवाज़ा: door, sign } = byId(stage);
  return [door.position, door.hidden, sign.textContent, stage.vars.total];
}

const DIALOGUE = '{\n"café": [{"speaker": "Zoë", "text": "こんにちは", "choices": [{"text": "Да", "value": 7}]}]\n}';

async function lineFrom(file) {
  const stage = await stageOf(`<dialogue-box src="${site({ 'talk.json': file })}talk.json"></dialogue-box>
    <flow-script><flow-start><flow-dialogue entry="café"></flow-dialogue></flow-start></flow-script>`);
  stage.step();
  return stage.firstElementChild.line;
}

describe('files as people save them', () => {
  const PLAYED = [{ x: 1, y: 2, z: 3 }, true, 'Café 東京 x', 6];
  const LINE = { speaker: 'Zoë', text: 'こんにちは', choices: [{ text: 'Да', value: 7 }] };

  for (const [way, save] of Object.entries(SAVED)) {
    it(`a level, a script and dialogue are the same with ${way}`, async () => {
      expect(await levelFrom(save(LEVEL), save(SCRIPT))).to.eql(PLAYED);
      expect(await lineFrom(save(DIALOGUE))).to.eql(LINE);
    });
  }

  it('markup is the same in capitals, with stray spaces, and as a word processor writes it', async () => {
    const shouted = (text) => text.replace(/<\/?[a-z-]+|\s[a-z]+=|"(fixed|hide)"/g, (part) => part.toUpperCase());
    const spaced = (text) => text.replace(/(TYPE|ACTION|TARGET|SRC|NAME)="([^"]*)"/g, '$1 = " $2\u00a0"');
    const script = SCRIPT.replace('\n* 3', '\u00a0*\u00a0\u2212\u22123');
    expect(await levelFrom(spaced(shouted(LEVEL)), spaced(shouted(script)))).to.eql(PLAYED);
  });

  it('an id is found however its accents were typed', async () => {
    const stage = await stageOf(`<mesh-shape id="${'pórtico'.normalize('NFD')}"></mesh-shape>
      <flow-script><flow-start><flow-do target="#pórtico" action="hide"></flow-do></flow-start></flow-script>`);
    stage.step();
    expect(stage.firstElementChild.hidden).to.equal(true);
  });

  it('dialogue is the same with other letter case, stray spaces and accents, and names a misspelt field', async () => {
    const typed = DIALOGUE.replace(/"([a-z]+)":/g, (_, key) => `" ${key.toUpperCase()}":`).replace(
      'café',
      ' CAFÉ '.normalize('NFD'),
    );
    expect(await lineFrom(typed)).to.eql(LINE);
    await lineFrom(DIALOGUE.replace('speaker', 'speeker'));
    expectWarnings(/talk.json.*in the entry "café", line 1 has "speeker" \(did you mean "speaker"\?\)/);
  });

  it('a file in a Windows code page is named with its line, whatever it declares', async () => {
    const signIn = async (head) => {
      const file = ansi(`${head}<scene-group></scene-group>\n<p id="sign">Café</p>`);
      return byId(await stageOf(`<prefab-copy src="${site({ 'old.html': file })}old.html"></prefab-copy>`)).sign
        .textContent;
    };
    for (const head of ['', '<meta charset="windows-1252">']) {
      expect(await signIn(head)).to.equal('Caf\ufffd');
      expectWarnings(/old.html.*letters that cannot be read, the first in line 2; save it as UTF-8/);
    }
  });

  it('bindings are the same with a byte order mark, CRLF, capitals and stray spaces', async () => {
    const stage = await stageOf('<input-action name="Lançar" keys="KeyF"></input-action>');
    stage.input.rebind('jump', { keys: 'KeyJ' });
    stage.input.rebind('Lançar', { keys: 'KeyK', buttons: 'rt' });
    const { bindings } = stage.input;
    stage.input.bindings = null;
    const typed = JSON.stringify(bindings, null, 2).replace(
      /"([^"]+)"/g,
      (_, word) => `" ${word.toUpperCase().normalize('NFD')} "`,
    );
    stage.input.bindings = `\ufeff${typed.replaceAll('\n', '\r\n')}`;
    expect(stage.input.bindings).to.eql(bindings);
  });

  it('addresses in a fetched file are relative to that file, also after a redirect', async () => {
    const level = `<scene-group></scene-group><template id="later"><a id="link" href="..\\help.html#top"></a></template>
      <prefab-copy template="later"></prefab-copy><source id="picture" srcset="a.png, b.png 2x">
      <i id="styled" hidden style="background: URL( 'c d.png')"></i><style id="sheet">.none { background: url(e.png) }</style>`;
    const folder = site({ 'level.html': { movedTo: 'new/one/level.html' }, 'new/one/level.html': level });
    const { link, picture, styled, sheet } = byId(
      await stageOf(`<prefab-copy src="${folder}level.html"></prefab-copy>`),
    );
    expect(link.href).to.equal(`${folder}new/help.html#top`);
    expect(picture.srcset).to.equal(`${folder}new/one/a.png, ${folder}new/one/b.png 2x`);
    expect(styled.style.backgroundImage).to.equal(`url("${folder}new/one/c%20d.png")`);
    expect(sheet.textContent).to.contain(`url("${folder}new/one/e.png")`);
  });

  it('fetched markup runs no script and no handler', async () => {
    const code = 'window.ran=1';
    const level = `<scene-group onclick="${code}"></scene-group><script>${code}</script><img ONERROR="${code}" src="data:,">
      <svg onload="${code}"><script>${code}</script><a xlink:href="javascript:${code}"><set attributeName="href" to="javascript:${code}"/></a></svg>
      <iframe srcdoc="<script>parent.ran=1</script>"></iframe><details open ontoggle="${code}"></details><a href="\tjavascript:${code}"></a>
      <form><button formaction="javascript:${code}"></button></form><noscript><p title="</noscript><img src onerror=${code}>"></p></noscript>
      <template id="inner"><script>${code}</script><b onclick="${code}"></b></template><prefab-copy template="inner"></prefab-copy>`;
    const stage = await stageOf(`<prefab-copy src="${site({ 'level.html': level })}level.html"></prefab-copy>`);
    for (const element of stage.querySelectorAll('scene-group, b')) element.click();
    expectWarnings('fetched markup runs no code');
    expect([window.ran, stage.innerHTML.includes(code)]).to.eql([undefined, false]);
  });
});
