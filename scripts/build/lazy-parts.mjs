import { posix, resolve } from 'node:path';
import { rewrite } from './rewrite.mjs';
import { sourceFiles } from './source-files.mjs';

const DECLARATION = /(new LazyPart\b[^;]*?\(\) =>\s*)(import\(['"]([^'"]+)['"]\))/g;
const MARK = '__atOnce';
const MARKED = new RegExp(
  `${MARK}\\(Promise\\.resolve\\(\\)\\.then\\(function \\(\\) \\{ return ([\\w$]+); \\}\\)\\)`,
  'g',
);

/** The import specifier of every `LazyPart`'s module, relative to the entry. */
function allParts() {
  return sourceFiles().flatMap(({ path, text }) =>
    [...text.replace(/^\s*\* .*$/gm, '').matchAll(DECLARATION)].map(([, , , source]) =>
      source.startsWith('.') ? `./${posix.join(posix.dirname(path), source)}` : source,
    ),
  );
}

/** For a build with its dynamic imports inlined: each `LazyPart` gets its module with no promise in between. */
export function partsAtOnce(entry) {
  return {
    name: 'parts-at-once',
    transform(code, id) {
      if (!id.endsWith('.ts')) return null;
      return rewrite(code, (text) => {
        text.replace(DECLARATION, `$1${MARK}($2)`);
        // Rollup would run the parts after the entry, whose last act is to define the tags that use them.
        if (id === resolve(entry)) for (const source of allParts()) text.append(`\nimport '${source}';`);
      });
    },
    renderChunk(code) {
      // The padding keeps every position, and so the source map.
      const direct = code.replace(MARKED, (call, module) => module.padEnd(call.length));
      const left = direct.split('\n').find((line) => line.includes(MARK) && !/^\s*\*/.test(line));
      return left
        ? this.error(`This lazy part was not inlined as expected: ${left.trim()}`)
        : { code: direct, map: null };
    },
  };
}
