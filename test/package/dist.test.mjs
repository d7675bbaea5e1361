import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { BUDGETS, gzippedSize, withImports } from '../../scripts/build/sizes.mjs';
import { ROOT } from '../../scripts/project.mjs';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');

/** The source, its text and its line for each occurrence of `text` in a file of dist, by that file's source map. */
function originsOf(text, file) {
  const code = read('dist', file);
  const [, name] = /^\/\/# sourceMappingURL=(.+)$/m.exec(code);
  const payload = JSON.parse(read('dist', file, '..', name));
  const map = new SourceMap(payload);
  const origins = [];
  for (let at = code.indexOf(text); at >= 0; at = code.indexOf(text, at + 1)) {
    const lines = code.slice(0, at).split('\n');
    const { originalSource: source = '', originalLine: line } = map.findEntry(lines.length - 1, lines.at(-1).length);
    origins.push({ source, line, content: payload.sourcesContent[payload.sources.indexOf(source)] });
  }
  return origins;
}

describe('the build', () => {
  it(`keeps the classic script within ${BUDGETS.classic} kB gzipped`, () => {
    const size = gzippedSize(['hybrid-stage.js']);
    assert.ok(size <= BUDGETS.classic, `it is ${size} kB`);
  });

  it('can be imported on a server, and exports the class of every tag', async () => {
    const kit = await import('hybrid-stage');
    const classes = JSON.parse(read('custom-elements.json')).modules.flatMap(({ declarations }) => declarations);
    const missing = classes.filter(({ tagName, name }) => tagName && typeof kit[name] !== 'function');
    assert.deepEqual(
      missing.map(({ name }) => name),
      [],
    );
  });

  it('exports, besides those, only what the manual promises', async () => {
    const classes = JSON.parse(read('custom-elements.json')).modules.flatMap(({ declarations }) => declarations);
    const tags = classes.filter(({ tagName }) => tagName).map(({ name }) => name);
    assert.deepEqual(
      Object.keys(await import('hybrid-stage')).filter((name) => !tags.includes(name)),
      ['FlowNode', 'MeshBuilder', 'SteerRule', 'TargetRule', 'atan2', 'cos', 'extend', 'loadThree', 'sin', 'vec'],
    );
  });

  it('gives plugins one API, as hybrid-stage/extend and as extend, and the guide lists all of it', async () => {
    const [{ extend }, entry] = [await import('hybrid-stage'), await import('hybrid-stage/extend')];
    assert.deepEqual({ ...entry }, { ...extend });
    const guide = read('docs/plugins.md');
    const names = [...Object.keys(entry), ...Object.keys(entry.parsers), ...Object.keys(entry.schema)];
    assert.deepEqual(
      names.filter((name) => !new RegExp(`\`(new |@)?${name}[\`(]`).test(guide)),
      [],
    );
  });

  it('leaves three, Lit and Rapier to a bundler', () => {
    const code = readdirSync(join(ROOT, 'dist/bundler'))
      .filter((file) => file.endsWith('.js'))
      .map((file) => read('dist/bundler', file))
      .join('\n');
    assert.match(code, /from 'three'/);
    assert.match(code, /import\('@dimforge\/rapier3d-simd-compat'\)/);
    assert.match(code, /from 'lit'/);
    // Lit is published minified, so it is known by a name that it gives a global.
    assert.doesNotMatch(code, /class WebGLRenderer|litHtmlVersions/);
  });

  for (const entry of ['hybrid-stage.js', 'hybrid-stage.module.js', 'bundler/index.js']) {
    it(`maps ${entry} back to its TypeScript source`, () => {
      // The second is in a class with decorators, which is rewritten once more.
      for (const [text, path] of [
        ['was used before it was loaded', 'src/core/loading/lazy-part.ts'],
        ['.coverChildren(', 'src/features/models/gltf-model.ts'],
      ]) {
        const found = withImports(entry).flatMap((file) => originsOf(text, file));
        const origin = found.find(({ source }) => source.endsWith(path));
        assert.ok(origin, `"${text}" does not map to ${path}`);
        assert.equal(origin.content, read(path));
        assert.ok(origin.content.split('\n')[origin.line].includes(text), `${path}:${origin.line + 1}`);
      }
    });
  }

  it('writes its classic scripts in ASCII, for pages that declare no encoding', () => {
    const scripts = readdirSync(join(ROOT, 'dist')).filter((file) => file.endsWith('.js'));
    assert.deepEqual(
      scripts.filter((file) => /[\u0080-\uffff]/.test(read('dist', file))),
      [],
    );
  });

  it('ships the notices of what it bundles', () => {
    const notices = read('dist/THIRD-PARTY-NOTICES.txt');
    const names = [
      'three.js authors',
      'rapier3d-compat',
      'rapier3d-simd-compat',
      'Apache License',
      'Draco',
      'Basis Universal',
      'meshoptimizer',
      'Zstandard',
    ];
    assert.deepEqual(
      names.filter((name) => !notices.includes(name)),
      [],
    );
  });

  it('installs from whichever registry npm is set to', () => {
    assert.doesNotMatch(read('package-lock.json'), /"resolved"/);
  });
});
