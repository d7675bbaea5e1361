import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../project.mjs';

/** Writes dist/cli/check.js: src/check.ts for Node, with src/devtools/check/css.ts in the place of the browser's knowledge of CSS. */
export async function buildChecker() {
  let replaced = false;
  const withoutBrowser = {
    name: 'css-without-browser',
    setup: (esbuild) =>
      esbuild.onResolve({ filter: /\/css\.js$/ }, () => {
        replaced = true;
        return { path: join(ROOT, 'src/devtools/check/css.ts') };
      }),
  };
  await build({
    entryPoints: [join(ROOT, 'src/check.ts')],
    outfile: join(ROOT, 'dist/cli/check.js'),
    plugins: [withoutBrowser],
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'es2022',
    minify: !process.env.HYBRID_STAGE_READABLE,
  });
  if (!replaced) throw new Error('The checker no longer imports a css.js. Has the file moved?');
}
