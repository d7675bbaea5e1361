import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { serve } from '../../scripts/static-server.mjs';
import { makeSite } from '../pages/support/site.mjs';

describe('the demo server', () => {
  let site, server;
  const get = (path) => fetch(server.origin + path);

  before(async () => {
    const files = { 'demo/index.html': 'gallery', 'demo/a b/index.html': 'game', 'demo/a.wasm': '', 'outside.txt': '' };
    site = await makeSite(files, { withBuild: false });
    server = await serve({ '/demo/': join(site.folder, 'demo') }, { home: '/demo/' });
  });

  after(() => Promise.all([server.close(), site.remove()]));

  it('resolves a folder to its page', async () => {
    assert.equal(await (await get('/')).text(), 'gallery');
    assert.equal(await (await get('/demo')).text(), 'gallery');
    assert.equal((await get('/demo/a b')).url, `${server.origin}/demo/a%20b/`);
  });

  it('gives wasm the type that streaming needs', async () => {
    assert.equal((await get('/demo/a.wasm')).headers.get('content-type'), 'application/wasm');
  });

  it('serves only its folders, and survives a malformed address', async () => {
    assert.equal((await get('/demo/%')).status, 400);
    assert.equal((await get('/outside.txt')).status, 404);
    assert.equal((await get('/demo/..%2Foutside.txt')).status, 404);
  });
});
