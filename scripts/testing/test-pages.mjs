import { readFileSync, rmSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import { lowerDecorators } from '../build/decorators.mjs';
import { ROOT } from '../project.mjs';

const OWN_PAGE = /^\/\/ Needs a page of its own/m;
const MAX_FILES = 24;

/** Compiles the source as the build does, and keeps each file's own address as its `import.meta.url`. */
function projectFiles() {
  const loaded = new Map();
  const load = (file) => {
    const path = `/${relative(ROOT, file).replaceAll(sep, '/')}`;
    const text = readFileSync(file, 'utf8').replaceAll('import.meta.url', `(location.origin + '${path}')`);
    return { contents: path.startsWith('/src/') ? lowerDecorators(text, file) : text, loader: 'default' };
  };
  return {
    name: 'project-files',
    setup(bundler) {
      bundler.onResolve({ filter: /^\// }, () => ({ external: true }));
      bundler.onLoad(
        { filter: /\.(m?js|ts)$/ },
        ({ path }) => loaded.get(path) ?? loaded.set(path, load(path)).get(path),
      );
    },
  };
}

/**
 * Bundles browser test files into pages, since fetching the source file by file and compiling its shaders takes each
 * page seconds. Lazy parts stay separate downloads.
 * @returns The scripts to run: pages of many files, and one for each file that says that it needs its own.
 */
export function bundlePages(files, cacheName) {
  const folder = `.cache/${cacheName}`;
  const alone = files.filter((file) => OWN_PAGE.test(readFileSync(join(ROOT, file), 'utf8')));
  const rest = files.filter((file) => !alone.includes(file));
  const pages = [];
  while (rest.length) pages.push(rest.splice(0, MAX_FILES));
  const plugins = [projectFiles()];
  rmSync(join(ROOT, folder), { recursive: true, force: true });
  return Promise.all(
    [...pages, ...alone.map((file) => [file])].map(async (page, index) => {
      const outdir = `${folder}/${index + 1}`;
      const name = page.length === 1 ? basename(page[0], '.js') : 'shared.test';
      await build({
        stdin: { contents: page.map((file) => `import './${file}';`).join('\n'), resolveDir: ROOT },
        ...{ absWorkingDir: ROOT, outdir, entryNames: name, plugins, logLevel: 'error' },
        ...{ bundle: true, splitting: true, packages: 'external', format: 'esm', target: 'es2022', sourcemap: true },
      });
      return `${outdir}/${name}.js`;
    }),
  );
}
