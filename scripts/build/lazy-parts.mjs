import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

const DECLARATION = /(new LazyPart\b[^;]*?\(\) =>\s*)(import\('([^']+)'\))/g;
const MARK = '__atOnce';
const MARKED = new RegExp(
  `${MARK}\\(Promise\\.resolve\\(\\)\\.then\\(function \\(\\) \\{ return ([\\w$]+); \\}\\)\\)`,
  'g',
);

/** The module of every `LazyPart` in a folder. */
function partsIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith('.ts'));
  return files.sort().flatMap((file) => {
    const code = readFileSync(join(folder, file), 'utf8').replace(/^\s*\* .*$/gm, '');
    return [...code.matchAll(DECLARATION)].map(([, , , source]) =>
      source.startsWith('.') ? `./${join(dirname(file), source).replaceAll('\\', '/')}` : source,
    );
  });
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
      return [marked, ...partsIn(dirname(id)).map((source) => `import '${source}';`)].join('\n');
    },
    renderChunk(code) {
      const direct = code.replace(MARKED, '$1');
      const left = direct.split('\n').find((line) => line.includes(MARK) && !/^\s*\*/.test(line));
      return left ? this.error(`This lazy part was not inlined as expected: ${left.trim()}`) : direct;
    },
  };
}
