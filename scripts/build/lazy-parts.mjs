import { posix, resolve } from 'node:path';
import { sourceFiles } from './source-files.mjs';

const DECLARATION = /(new LazyPart\b[^;]*?\(\) =>\s*)(import\('([^']+)'\))/g;
const MARK = '__atOnce';
const MARKED = new RegExp(
  `${MARK}\\(Promise\\.resolve\\(\\)\\.then\\(function \\(\\) \\{ return ([\\w$]+); \\}\\)\\)`,
  'g',
);

/** The module of every `LazyPart`, as the entry would name it. */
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
      const marked = code.replace(DECLARATION, `$1${MARK}($2)`);
      if (id !== resolve(entry)) return marked;
      // Rollup would run the parts after the entry, whose last act is to define the tags that use them.
      return [marked, ...allParts().map((source) => `import '${source}';`)].join('\n');
    },
    renderChunk(code) {
      const direct = code.replace(MARKED, '$1');
      const left = direct.split('\n').find((line) => line.includes(MARK) && !/^\s*\*/.test(line));
      return left ? this.error(`This lazy part was not inlined as expected: ${left.trim()}`) : direct;
    },
  };
}
