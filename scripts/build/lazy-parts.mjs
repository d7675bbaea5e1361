import { dirname, join, posix, resolve } from 'node:path';
import { ROOT } from '../project.mjs';
import { rewrite } from './rewrite.mjs';
import { isBeside } from './side-chunks.mjs';
import { sourceFiles } from './source-files.mjs';

const DECLARATION = /(new LazyPart\b[^;]*?\(\) =>\s*)(import\(['"]([^'"]+)['"]\))/g;
const MARK = '__atOnce';
const MARKED = new RegExp(
  `${MARK}\\(Promise\\.resolve\\(\\)\\.then\\(function \\(\\) \\{ return ([\\w$]+); \\}\\)\\)`,
  'g',
);

const isInside = (importer, source) => !isBeside(importer, join(dirname(importer), source.replace(/\.js$/, '.ts')));

/** The import specifier of every `LazyPart`'s module that is inside the classic script, relative to the entry. */
function allParts() {
  return sourceFiles().flatMap(({ path, text }) =>
    [...text.replace(/^\s*\* .*$/gm, '').matchAll(DECLARATION)]
      .map(([, , , source]) => source)
      .filter((source) => isInside(join(ROOT, 'src', path), source))
      .map((source) => (source.startsWith('.') ? `./${posix.join(posix.dirname(path), source)}` : source)),
  );
}

/** For the classic script: each `LazyPart` that is inside it gets its module with no promise in between. */
export function partsAtOnce(entry) {
  return {
    name: 'parts-at-once',
    transform(code, id) {
      if (!id.endsWith('.ts')) return null;
      return rewrite(code, (text) => {
        text.replace(DECLARATION, (all, start, call, source) =>
          isInside(id, source) ? `${start}${MARK}(${call})` : all,
        );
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
