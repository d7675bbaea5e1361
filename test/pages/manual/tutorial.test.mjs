import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { unzipSync } from 'fflate';
import { DOCS } from '../../../scripts/manual/contents.mjs';
import { examplesIn } from '../../../scripts/manual/examples.mjs';
import { makeSite, ROOT, runCommand } from '../support/index.mjs';

const blocksOf = (page, wanted) =>
  examplesIn(readFileSync(join(DOCS, page), 'utf8')).flatMap(({ language, code }) => (language === wanted ? code : []));

describe('the manual, followed in a new game', () => {
  let site;
  const at = (name) => join(site.folder, name);
  // A test runner inside a test runner would report to this one.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined, npm_config_offline: 'true' };
  const run = (command) => execSync(command, { cwd: site.folder, env, encoding: 'utf8' });

  before(async () => {
    site = await makeSite({}, { withBuild: false });
    await runCommand(site.folder, ['new', '.']);
  });
  after(() => site?.remove());

  it('passes the test of testing.md', () => {
    writeFileSync(at('game.test.mjs'), blocksOf('testing.md', 'js')[0]);
    assert.match(run('node --test --test-reporter=tap'), /^# pass 1$/m);
  });

  it('goes through tutorial.md to a packed game', () => {
    const starter = readFileSync(at('index.html'), 'utf8');
    writeFileSync(
      at('index.html'),
      starter.replace('<!-- The rules. -->', `${blocksOf('tutorial.md', 'html').join('')}$&`),
    );
    cpSync(join(ROOT, 'demo/models/tree.glb'), at('tree.glb'));
    writeFileSync(at('pad.json'), blocksOf('tutorial.md', 'json')[0]);
    // The first block makes the game, and serves it.
    const [played] = blocksOf('tutorial.md', 'sh').slice(1).map(run);
    assert.match(played, /score = 10\n/);
    assert.deepEqual(['pad.png', 'game.html'].map(at).map(existsSync), [true, true]);
    assert.deepEqual(
      Object.keys(unzipSync(readFileSync(at('game.zip')))).filter((name) => !name.startsWith('hybrid-stage/')),
      ['index.html', 'tree.glb'],
    );
  });
});
