import assert from 'node:assert/strict';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { findBrowser } from '../../cli/play/find-browser.mjs';
import { makeSite } from '../pages/support/site.mjs';

const { folder, remove } = await makeSite({ chromium: '', other: '' }, { withBuild: false });
const [chromium, other] = ['chromium', 'other'].map((name) => join(folder, name));
for (const file of [chromium, other]) chmodSync(file, 0o755);

describe('finding a browser', () => {
  after(remove);

  it('looks on PATH', () => assert.equal(findBrowser({ PATH: folder }), chromium));

  it('prefers CHROME_PATH', () => assert.equal(findBrowser({ PATH: folder, CHROME_PATH: other }), other));

  it('says when CHROME_PATH is wrong', () => {
    assert.throws(() => findBrowser({ PATH: folder, CHROME_PATH: folder }), /CHROME_PATH .* not a program/);
  });
});
