import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ts } from '@custom-elements-manifest/analyzer';
import { build } from 'esbuild';
import { ROOT } from '../project.mjs';
import { attributesOf } from './syntax.mjs';

function factsOf(module) {
  return module.statements
    .filter(ts.isClassDeclaration)
    .flatMap((node) =>
      attributesOf(node).map(
        ({ property, parser, initial }) =>
          `"${node.name.text}.${property}": { initial: (${initial}), expects: (${parser}).expected(''), choices: (${parser}).choices }`,
      ),
    );
}

/**
 * Runs each attribute's default and parser in the module that declares it, so that `ZERO` is documented as "0 0 0".
 * @returns {Promise<Record<string, { initial: unknown, expects: string, choices?: string[] }>>} By "Class.property".
 */
export async function evaluateAttributes(modules) {
  const declaring = modules.filter((module) => factsOf(module).length);
  const contents = [
    // The kit's own entry goes first, so that modules which import each other start in their usual order.
    ...modules.filter(({ fileName }) => fileName === 'src/index.ts').map(({ fileName }) => `import './${fileName}';`),
    ...declaring.map(({ fileName }, index) => `export { attributeFacts as facts${index} } from './${fileName}';`),
  ].join('\n');

  function load({ path }) {
    const module = declaring.find(({ fileName }) => fileName === relative(ROOT, path).replaceAll(sep, '/'));
    return module && { contents: `${module.text}\nexport const attributeFacts = {${factsOf(module)}};`, loader: 'ts' };
  }

  // The bundle must lie inside the repository to find its packages.
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  const folder = mkdtempSync(join(ROOT, '.cache/manifest-'));
  const outfile = join(folder, 'attributes.mjs');
  try {
    await build({
      stdin: { contents, resolveDir: ROOT },
      plugins: [{ name: 'attribute-facts', setup: (esbuild) => esbuild.onLoad({ filter: /\.ts$/ }, load) }],
      bundle: true,
      packages: 'external',
      format: 'esm',
      target: 'es2022',
      outfile,
    });
    return Object.assign({}, ...Object.values(await import(pathToFileURL(outfile))));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
