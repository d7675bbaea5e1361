import { expect } from '@open-wc/testing';
import { addressOf, glb } from '../models/gltf-files.js';
import { pngHeader, textured } from '../models/packed-files.js';
import { frontOn, huesAt, imageOf } from '../render/scenes.js';
import { byId, expectWarnings, listen, mount, stageOf, takeWarnings } from '../support/page.js';
import { manualSeconds, serve, silence, skipPauses, status } from '../support/server.js';

const LEVEL = '<scene-group id="room"></scene-group>';
const BLUE = await (await fetch(imageOf(['blue']))).blob();
const HUGE = { 'content-length': 600 * 1024 * 1024 };

function wave() {
  const text = (letters) => new TextEncoder().encode(letters);
  const format = Uint32Array.of(16, 0x1_0001, 8000, 8000, 0x8_0001);
  const parts = [text('RIFF'), Uint32Array.of(836), text('WAVEfmt '), format, text('data'), Uint32Array.of(800)];
  return new Blob([...parts, new Uint8Array(800)]);
}

const centreIs = (hue) => (stage) => huesAt(stage, [0, 0, 0]) === hue;
const has = (selector) => (stage) => stage.querySelector(selector) !== null;
const MAP = { width: 3, height: 1, tilewidth: 8, tileheight: 8, layers: [], tilesets: [] };

/** The markup that names a file, its content, and how to see that it has arrived where no `load` event is enough. */
const KINDS = {
  level: [(src) => `<prefab-copy src="${src}"></prefab-copy>`, LEVEL, has('#room')],
  'level script': [(src) => `<flow-script src="${src}"></flow-script>`, '<flow-start></flow-start>', has('flow-start')],
  model: [(src) => `<rigid-body type="fixed" color="white" src="${src}"></rigid-body>`, glb(), centreIs('red')],
  texture: [(src) => `<mesh-shape color="white" texture="${src}"></mesh-shape>`, BLUE, centreIs('blue')],
  sprite: [(src) => `<flat-sprite in-scene billboard size="2 2" src="${src}"></flat-sprite>`, BLUE, centreIs('blue')],
  sky: [(src) => `<stage-sky src="${src}"></stage-sky>`, BLUE],
  sound: [(src) => `<stage-sound src="${src}"></stage-sound>`, wave()],
  dialogue: [(src) => `<dialogue-box src="${src}"></dialogue-box>`, '{"hi": ["Hello"]}'],
  map: [(src) => `<tile-map src="${src}"></tile-map>`, JSON.stringify(MAP), ({ lastChild }) => lastChild.size.x === 3],
};

for (const [kind, [markupFor, content, shows]] of Object.entries(KINDS)) {
  describe(`a ${kind} that failed`, () => {
    let server, stage;
    beforeEach(async () => {
      skipPauses();
      server = serve({ file: status(503) });
      stage = await frontOn(markupFor(`${server.folder}file`));
      expectWarnings('could not be loaded: the server answered 503');
      expect(server.count('file')).to.equal(4);
      server.files.file = content;
    });

    async function expectArrival(element) {
      const events = listen(element, 'load', 'error');
      await stage.settled;
      expect([server.count('file'), stage.step()]).to.eql([5, 1]);
      expect(shows ? shows(stage) : events.types.join() === 'load').to.be.true;
    }

    it('is requested again by a restart', async () => {
      stage.restart();
      await expectArrival(stage.lastChild);
      stage.restart();
      expect([stage.step(), server.count('file'), shows?.(stage) ?? true]).to.eql([1, 5, true]);
    });

    it('is requested again by the next element that uses it', async () => {
      stage.lastChild.disabled = true;
      stage.insertAdjacentHTML('beforeend', markupFor(`${server.folder}file`));
      await expectArrival(stage.lastChild);
    });
  });
}

describe('a level', () => {
  const ahead = ({ folder }) => `<template id="next"><prefab-copy src="${folder}level"></prefab-copy></template>`;

  it('that a template preloads is available, though the server answered 503 once', async () => {
    skipPauses();
    const stage = await stageOf(ahead(serve({ level: [status(503), LEVEL] })));
    stage.spawn('next');
    await stage.settled;
    expect(stage.querySelector('#room')).to.exist;
  });

  it('that could not be preloaded is requested on instantiation, and is then kept', async () => {
    const server = serve({ level: [status(404), LEVEL] });
    const stage = await stageOf(ahead(server));
    for (let i = 0; i < 2; i++) {
      const copy = stage.spawn('next');
      await stage.settled;
      expect(copy.querySelector('#room')).to.exist;
      copy.remove();
      await stage.settled;
    }
    expect(server.count('level')).to.equal(2);
  });

  it('that could not be preloaded is preloaded by a restart, and the files that did load are kept', async () => {
    const server = serve({ level: [status(404), LEVEL], model: glb() });
    const model = `<gltf-model src="${server.folder}model"></gltf-model>`;
    const stage = await stageOf(ahead(server).replace('</template>', `${model}$&`));
    stage.restart();
    await stage.settled;
    expect([server.count('level'), server.count('model')]).to.eql([2, 1]);
  });

  it('reports why it failed, and is requested once by each restamp and each return to its address', async () => {
    const server = serve({ other: '<b></b>' });
    const stage = await stageOf(`<prefab-copy id="level" src="${server.folder}level"></prefab-copy>`);
    const { level } = byId(stage);
    expect(level.prefabContent.failure).to.equal('the server answered 404');
    const after = async (act) => {
      act();
      await stage.settled;
      stage.step(3);
      return server.count('level');
    };
    expect(await after(() => level.restamp())).to.equal(2);
    await after(() => (level.src = `${server.folder}other`));
    expect(await after(() => (level.src = `${server.folder}level`))).to.equal(3);
    server.files.level = LEVEL;
    expect(await after(() => level.restamp())).to.equal(4);
    expect([level.firstChild.id, level.prefabContent.failure]).to.eql(['room', null]);
    expectWarnings('404');
  });

  it('that a restart goes back to is requested again, though the game had moved on to another', async () => {
    const server = serve({ other: '<b></b>' });
    const stage = await stageOf(`<prefab-copy id="level" src="${server.folder}level"></prefab-copy>`);
    expectWarnings('404');
    byId(stage).level.src = `${server.folder}other`;
    await stage.settled;
    server.files.level = LEVEL;
    stage.restart();
    await stage.settled;
    expect(byId(stage).level.firstChild.id).to.equal('room');
  });
});

describe('a file that never answers', () => {
  const beside = (change) => (folder) => `<rigid-body src="${addressOf(glb([{}], (json) => change(json, folder)))}">`;
  for (const [what, markupFor] of Object.entries({
    "a collider's model": (folder) => `<rigid-body src="${folder}file">`,
    'a level': (folder) => `<prefab-copy src="${folder}file">`,
    'a texture': (folder) => `<mesh-shape texture="${folder}file">`,
    "a model's .bin": beside((json, folder) => (json.buffers[0].uri = `${folder}file`)),
    "a model's image": (folder) => `<rigid-body src="${textured([`${folder}file`])}">`,
  })) {
    it(`is a problem as ${what}, and the stage starts`, async () => {
      const pass = manualSeconds();
      let asked;
      const request = new Promise((resolve) => (asked = resolve));
      const { folder } = serve({ file: () => (asked(), silence()) });
      const stage = mount(`<hybrid-stage manual>${markupFor(folder)}`).firstChild;
      await request;
      await pass(30);
      await stage.settled;
      expectWarnings('could not be loaded: the server sent nothing for 30 seconds');
      expect(stage.step()).to.equal(1);
    });
  }
});

describe('a file past its limit', () => {
  it('is refused at the header, whatever names it', async () => {
    const { folder } = serve({ file: () => new Response('x', { headers: HUGE }) });
    const src = `${folder}file`;
    const models = [addressOf(glb([{}], (json) => (json.buffers[0].uri = src))), textured([src])];
    const markup = [...Object.values(KINDS).map(([markupFor]) => markupFor(src)), ...models.map(KINDS.model[0])];
    await stageOf(markup.join(''));
    const warnings = takeWarnings();
    expect(warnings).to.have.length(markup.length);
    for (const warning of warnings) expect(warning).to.match(/it is (at least )?60[01] MB, and the limit is \d+ MB/);
  });

  it('is refused before it is decoded, if it is a texture', async () => {
    await stageOf(KINDS.texture[0](`${serve({ file: pngHeader(30_000, 30_000) }).folder}file`));
    expectWarnings('it unpacks to 3434 MB, and the limit is 1024 MB');
  });
});

describe("a model's image", () => {
  it('is retried after a 503', async () => {
    skipPauses();
    const { folder } = serve({ image: [status(503), BLUE] });
    expect(huesAt(await frontOn(`<gltf-model src="${textured([`${folder}image`])}">`), [0, 0, 0])).to.equal('blue');
  });

  it('that was missing is requested once by a restart, for all the copies', async () => {
    const server = serve({});
    const copy = `<gltf-model src="${textured([`${server.folder}image`])}"></gltf-model>`;
    const stage = await frontOn(`${copy.repeat(2)}<template>${copy}</template>`);
    expectWarnings('404', '404');
    server.files.image = BLUE;
    stage.restart();
    await stage.settled;
    expect([huesAt(stage, [0, 0, 0]), server.count('image')]).to.eql(['blue', 2]);
  });
});

describe('an SVG texture from a server', () => {
  it('is read whatever type the server gives it', async () => {
    const svg = `<?xml version="1.0"?><!DOCTYPE svg><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">
      <rect width="1" height="1" fill="blue"/></svg>`;
    const stage = await frontOn(KINDS.texture[0](`${serve({ 'a.svg': svg }).folder}a.svg`));
    expect(huesAt(stage, [0, 0, 0])).to.equal('blue');
  });
});
