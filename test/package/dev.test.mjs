import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { on, once } from 'node:events';
import * as fs from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { after, before, describe, it } from 'node:test';
import { WebSocket } from 'ws';
import { PROTOCOL } from '../../cli/relay/relay.mjs';
import { npm } from '../../scripts/npm.mjs';
import { runDev } from '../cli/run-dev.mjs';
import { CLI } from '../cli/run-relay.mjs';
import { makeSite } from '../pages/support/site.mjs';

const PAGE = '<!doctype html>\r\n<hybrid-stage><rigid-body colour="red"></rigid-body></hybrid-stage>\r\n';
const AS_PAGE = { accept: 'text/html' };

describe('hybrid-stage dev', () => {
  let site, dev, token;
  const at = (name) => join(site.folder, 'game', name);

  /** Sends the path and the headers as they are, which `fetch` would not. */
  async function send(method, path, headers = {}, body) {
    const [response] = await once(request(dev.origin, { method, path, headers, agent: false }).end(body), 'response');
    const bytes = await buffer(response);
    return { status: response.statusCode, headers: response.headers, bytes, text: String(bytes) };
  }
  const own = (more) => ({ origin: dev.origin, 'x-hybrid-stage-token': token, ...more });
  const etagOf = async (path) => (await send('GET', path)).headers.etag;
  const socketTo = (path, ...options) => new WebSocket(dev.origin.replace('http', 'ws') + path, ...options);

  before(async () => {
    const files = {
      'game/index.html': PAGE,
      'game/levels/a b.html': 'one',
      'game/latin.html': Buffer.from('<meta charset="windows-1252">\xe9', 'latin1'),
      'game/wide.html': Buffer.from('\ufeff<p>é', 'utf16le'),
      'game/game.js': '0123456789',
      'game/.env': 'private',
      'game/.git/page.html': 'private',
      'game/node_modules/x/a.png': '',
      'game-notes/page.html': 'private',
    };
    site = await makeSite(files, { withBuild: false });
    fs.symlinkSync(join(site.folder, 'game-notes'), at('linked'));
    fs.symlinkSync(at('.git/page.html'), at('alias.html'));
    fs.symlinkSync(join(site.folder, 'game-notes/new.png'), at('dangling.png'));
    dev = await runDev(at('.'));
    ({ token } = JSON.parse((await send('GET', '/.hybrid-stage/session')).text));
  });
  after(() => dev?.stop().then(() => site.remove()));

  it('adds its script to a page, in the encoding of the page, and to nothing else', async () => {
    assert.match(
      (await send('GET', '/', AS_PAGE)).text.replace(PAGE, ''),
      /^<script src="[^"]+client.js"[^>]*><\/script>$/,
    );
    assert.equal((await send('GET', '/')).text, PAGE);
    assert.match((await send('GET', '/wide.html', AS_PAGE)).bytes.toString('utf16le'), /^\ufeff<p>é<script /);
    const types = [await send('GET', '/'), await send('GET', '/latin.html')].map(
      ({ headers }) => headers['content-type'],
    );
    assert.deepEqual(types, ['text/html; charset=utf-8', 'text/html']);
  });

  it('serves ranges, and lists the files of a game', async () => {
    assert.equal((await send('GET', '/game.js', { range: 'bytes=2-4' })).text, '234');
    assert.equal((await send('GET', '/levels')).headers.location, './levels/');
    assert.match((await send('GET', '/levels/')).text, /href="\/levels\/a%20b.html"/);
    const files = JSON.parse((await send('GET', '/.hybrid-stage/files')).text);
    assert.deepEqual(files.sort(), ['/index.html', '/latin.html', '/levels/a%20b.html', '/wide.html']);
  });

  it('neither reads nor writes a dotfile, or anything outside its folder', async () => {
    const paths = [
      '/.env',
      '/%2egit/page.html',
      '/..%2Fgame-notes/page.html',
      '/..%5Cgame-notes/page.html',
      '/linked/page.html',
      '/alias.html',
    ];
    for (const path of paths) {
      const asset = path.replace('page.html', 'new.png');
      const answers = [
        send('GET', path),
        send('PUT', path, own({ 'if-match': '"x"' }), 'x'),
        send('POST', asset, own(), 'x'),
      ];
      assert.deepEqual(
        (await Promise.all(answers)).map(({ status }) => status),
        [403, 403, 403],
        path,
      );
    }
    assert.equal((await send('GET', '/../game-notes/page.html')).status, 404);
    assert.equal((await send('POST', '/dangling.png', own(), 'x')).status, 404);
    assert.equal((await send('GET', '/%')).status, 400);
    assert.deepEqual(
      [join(site.folder, 'game-notes'), at('.git')].flatMap((each) => fs.readdirSync(each)),
      ['page.html', 'page.html'],
    );
  });

  it('answers to no other name, and takes writes only from its own pages', async () => {
    const good = own({ 'if-match': await etagOf('/') });
    const without = (name) => Object.fromEntries(Object.entries(good).filter(([each]) => each !== name));
    const refused = [
      { ...good, host: 'game.example', origin: 'http://game.example' },
      { ...good, origin: 'http://game.example' },
      { ...good, origin: 'null' },
      { ...good, 'x-hybrid-stage-token': token.replace(/./, 'z') },
      without('origin'),
      without('x-hybrid-stage-token'),
    ];
    for (const headers of refused) assert.equal((await send('PUT', '/', headers, 'x')).status, 403);
    assert.equal((await send('GET', '/.hybrid-stage/session', { host: 'localhost.example' })).status, 403);
    assert.equal((await send('PUT', '/', without('if-match'), 'x')).status, 428);
    assert.equal((await send('PUT', '/game.js', own({ 'if-match': await etagOf('/game.js') }), 'x')).status, 403);
    assert.equal((await send('POST', '/new.js', own(), 'x')).status, 403);
    assert.equal((await send('POST', '/huge.glb', own({ 'content-length': 2 ** 30 }))).status, 413);
    await assert.rejects(once(socketTo('/.hybrid-stage/watch', { origin: 'http://game.example' }), 'open'));
    assert.equal(fs.readFileSync(at('index.html'), 'utf8'), PAGE);
  });

  it('replaces a file in one step, keeps its mode, and never replaces one that has changed', async () => {
    const [path, file] = ['/levels/a%20b.html', at('levels/a b.html')];
    fs.chmodSync(file, 0o640);
    const reader = fs.openSync(file);
    const headers = own({ 'if-match': await etagOf(path) });
    const both = await Promise.all(['two', 'two'].map((body) => send('PUT', path, headers, body)));
    assert.deepEqual(both.map(({ status }) => status).sort(), [200, 412]);
    assert.deepEqual(
      [reader, file].map((each) => fs.readFileSync(each, 'utf8')),
      ['one', 'two'],
    );
    fs.closeSync(reader);
    assert.deepEqual([fs.statSync(file).mode & 0o777, fs.readdirSync(at('levels'))], [0o640, ['a b.html']]);
  });

  it('adds a dropped file once, and gives another of that name a number', async () => {
    const paths = [];
    for (const body of ['fox', 'fox', 'cat', 'cat'])
      paths.push(JSON.parse((await send('POST', '/assets/Zo%C3%AB.GLB', own(), body)).text).pathname);
    assert.deepEqual(paths.map(decodeURI), [
      '/assets/Zoë.GLB',
      '/assets/Zoë.GLB',
      '/assets/Zoë-2.GLB',
      '/assets/Zoë-2.GLB',
    ]);
    assert.equal(fs.readFileSync(at('assets/Zoë.GLB'), 'utf8'), 'fox');
  });

  it("prints check's findings, and tells a page of them and of changes", async () => {
    const socket = socketTo('/.hybrid-stage/watch?page=/', { origin: dev.origin });
    const messages = on(socket, 'message');
    const next = async () => JSON.parse((await messages.next()).value[0]);
    assert.match((await next()).findings.join(), /^index.html:2:27: .*did you mean "color"/);
    assert.match(dev.output(), /^index.html:2:27: /m);
    assert.match(dev.output(), /^.dangling.png was asked for, and is not in the folder/m);
    for (const message of ['not JSON', '["/.env", null]', `["/", ${await etagOf('/')}]`]) socket.send(message);
    fs.writeFileSync(at('index.html'), PAGE.replace('colour', 'color'));
    assert.deepEqual(await next(), { changed: ['/'] });
    assert.deepEqual(await next(), { findings: [] });
    socket.close();
  });

  it('runs a relay', async () => {
    const [a, b] = ['a', 'b'].map((name) =>
      socketTo(`/relay?room=den&key=${name.repeat(16)}`, PROTOCOL, { origin: dev.origin }),
    );
    const heard = on(b, 'message');
    await Promise.all([once(a, 'open'), once(b, 'open')]);
    a.send(Buffer.from('\0hello'));
    for await (const [bytes] of heard) if (bytes.includes('hello')) break;
    assert.equal(b.readyState, WebSocket.OPEN);
    for (const socket of [a, b]) socket.close();
  });

  it('names the cause when it cannot start', () => {
    const said = (...args) =>
      spawnSync(process.execPath, [CLI, 'dev', ...args], { cwd: at('.'), encoding: 'utf8' }).stderr;
    assert.match(said('nowhere'), /there is no folder "nowhere"/);
    assert.match(said('--port', '80a'), /expected a whole number/);
    assert.match(said('--port', new URL(dev.origin).port), /is in use/);
  });

  it('runs from the folder that new writes, as check does, with nothing installed', async () => {
    const folder = join(site.folder, 'fresh game');
    spawnSync(process.execPath, [CLI, 'new', folder]);
    for (const command of [
      ['run', '--silent', 'check'],
      ['exec', '--offline', '--', 'hybrid-stage', 'check', '.'],
    ])
      assert.equal(npm(command, folder).trim(), 'No problems in 1 file.');
    const copy = await runDev(folder, { cli: 'hybrid-stage/cli/hybrid-stage.mjs' });
    const client = await fetch(`${copy.origin}/.hybrid-stage/client.js`).then((response) => response.text());
    await copy.stop();
    assert.match(client, /hybridStageDev/);
  });
});
