import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import html from 'vscode-html-languageservice';
import { ROOT } from '../../scripts/project.mjs';

const readJson = (file) => JSON.parse(readFileSync(join(ROOT, file), 'utf8'));
const tags = readJson('custom-elements.json')
  .modules.flatMap(({ declarations }) => declarations)
  .filter(({ tagName }) => tagName);

describe("VS Code's HTML service, with the kit's data", () => {
  const data = html.newHTMLDataProvider('hybrid-stage', readJson('dist/editors/vscode.html-custom-data.json'));
  const service = html.getLanguageService({ customDataProviders: [data], useDefaultDataProvider: false });

  /** Asks for completions at the `|` in the markup. */
  function ask(method, marked) {
    const text = html.TextDocument.create('page.html', 'html', 1, marked.replace('|', ''));
    return service[method](text, text.positionAt(marked.indexOf('|')), service.parseHTMLDocument(text));
  }
  const offered = (marked) => ask('doComplete', marked).items.map(({ label }) => label);

  it('offers every tag, with its attributes', () => {
    assert.deepEqual(
      tags.filter(({ tagName }) => !offered('<|').includes(tagName)),
      [],
    );
    assert.ok(offered('<rigid-body |').includes('gravity-scale'));
    assert.ok(!offered('<mesh-shape |').includes('gravity-scale'));
  });

  it('offers keywords and events as values', () => {
    assert.deepEqual(offered('<rigid-body type="|">'), ['dynamic', 'fixed', 'kinematic']);
    assert.ok(offered('<flow-activator event="|">').includes('zone-enter'));
  });

  it('explains an attribute, with its default', () => {
    assert.match(ask('doHover', '<hybrid-stage gra|vity>').contents.value, /Takes .* Default: `0 -9.81 0`/s);
  });
});

describe("JetBrains' Web Types", () => {
  it('are where package.json says, and have every tag and attribute', () => {
    const { elements } = readJson(readJson('package.json')['web-types']).contributions.html;
    const outline = (name, attributes) => [name, ...attributes.map((attribute) => attribute.name)].join(' ');
    assert.deepEqual(
      elements.map(({ name, attributes }) => outline(name, attributes)),
      tags.map(({ tagName, attributes }) => outline(tagName, attributes)),
    );
  });
});

describe('the JSX and Vue typings', () => {
  it('accept two apps, and reject each of their mistakes', () => {
    const args = ['node_modules/vue-tsc/bin/vue-tsc.js', '-p', 'test/package/fixtures/apps'];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
    assert.deepEqual([stdout + stderr, status], ['', 0]);
  });
});
