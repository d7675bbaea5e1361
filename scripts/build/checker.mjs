// Writes dist/cli: the checker, and a copy of the commands that needs no node_modules, which `new` puts beside a game.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../project.mjs';
import { noticesFor } from './notices.mjs';

const OUT = join(ROOT, 'dist/cli');
/** The files that a command reads from its own folder. */
const READ_BY_COMMANDS = /\.(html|browser\.js)$/;

const FOR_NODE = {
  absWorkingDir: ROOT,
  outdir: OUT,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  metafile: true,
  platform: 'node',
  format: 'esm',
  target: 'es2022',
  minify: !process.env.HYBRID_STAGE_READABLE,
};

/** A check runs nothing that the kit loads on demand. */
export const withoutLazyParts = {
  name: 'without-lazy-parts',
  setup: (esbuild) =>
    esbuild.onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === 'dynamic-import' ? { path, external: true } : null,
    ),
};

/** src/check.ts, with src/devtools/check/css.ts in the place of the browser's knowledge of CSS. */
async function bundleChecker() {
  let replaced = false;
  const withoutBrowser = {
    name: 'without-browser',
    setup(esbuild) {
      esbuild.onResolve({ filter: /\/css\.js$/ }, ({ importer }) => {
        if (!importer.endsWith('.ts')) return null;
        replaced = true;
        return { path: join(ROOT, 'src/devtools/check/css.ts') };
      });
    },
  };
  const result = await build({
    ...FOR_NODE,
    entryPoints: ['src/check.ts'],
    plugins: [withoutBrowser, withoutLazyParts],
  });
  if (!replaced) throw new Error('The checker no longer imports a css.js. Has the file moved?');
  return result;
}

/** Leaves out what Puppeteer needs only to download a browser, or to drive Firefox. */
const leanPuppeteer = {
  name: 'lean-puppeteer',
  setup(esbuild) {
    const filter = /^(proxy-agent|extract-zip|tar-fs|progress|yargs(\/helpers)?)$|\/bidi\.js$/;
    esbuild.onResolve({ filter }, ({ path }) => ({ path, namespace: 'unused' }));
    esbuild.onLoad({ filter: /./, namespace: 'unused' }, () => ({ contents: 'module.exports = {};' }));
  },
};

/** All of cli/ in one flat folder, whose parent holds the kit. */
function bundleCommands() {
  const besideKit = {
    name: 'beside-kit',
    setup: (esbuild) =>
      esbuild.onLoad({ filter: /[\\/]cli[\\/]built\.mjs$/ }, ({ path }) => {
        const source = readFileSync(path, 'utf8');
        if (!source.includes('`../dist/')) throw new Error('cli/built.mjs no longer names ../dist/.');
        return { contents: source.replace('`../dist/', '`../') };
      }),
  };
  return build({
    ...FOR_NODE,
    entryPoints: ['cli/hybrid-stage.mjs', 'cli/check/plugin-imports.mjs', { in: 'cli/play/index.mjs', out: 'play' }],
    entryNames: '[name]',
    splitting: true,
    plugins: [besideKit, leanPuppeteer],
    // Libraries written as CommonJS require Node's own modules.
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
  });
}

export async function buildChecker() {
  rmSync(OUT, { recursive: true, force: true });
  const results = await Promise.all([bundleChecker(), bundleCommands()]);
  for (const name of readdirSync(join(ROOT, 'cli'), { recursive: true }))
    if (READ_BY_COMMANDS.test(name)) copyFileSync(join(ROOT, 'cli', name), join(OUT, basename(name)));

  const { modules } = JSON.parse(readFileSync(join(ROOT, 'custom-elements.json'), 'utf8'));
  const declarations = modules
    .flatMap((each) => each.declarations)
    .map(({ events = [] }) => ({ events: events.map(({ name }) => ({ name })) }));
  writeFileSync(join(OUT, 'events.json'), JSON.stringify({ modules: [{ declarations }] }));

  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  writeFileSync(join(OUT, 'THIRD-PARTY-NOTICES.txt'), noticesFor(inputs.map((input) => join(ROOT, input))));
}
