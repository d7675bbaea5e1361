import { basename } from 'node:path';
import { transform } from 'esbuild';
import { rollup } from 'rollup';
import { isBeside } from './side-chunks.mjs';

const WORKER = /\.worker\.ts$/;
const INLINE = '\0inline-job:';
const JOBS = 'hybridStageJobs';

const nameOf = (id) => basename(id, '.ts');
const built = new Map();

/** A `*.worker.ts` file and all that it imports, as a self-contained function that returns the job. */
async function build(input, { plugins, onwarn }) {
  const noAddress = { name: 'no-address', resolveImportMeta: () => "''" };
  const bundle = await rollup({ input, onwarn, plugins: [...plugins, noAddress] });
  const { output } = await bundle.generate({ format: 'iife', name: 'job', inlineDynamicImports: true });
  const minify = !process.env.HYBRID_STAGE_READABLE;
  const { code } = await transform(output[0].code, { minify, target: 'es2022', legalComments: 'none' });
  return `function () {\n${code}\nreturn job;\n}`;
}

/** The same function is called on the page and, as text, starts a worker from a blob. */
const loaded = (make) => `${make}().load().then(({ work }) => ({ work, source: '"use strict";(' + ${make} + ')()' }))`;

/**
 * Substitutes a loader for each `*.worker.ts` file (see core/workers/job.ts).
 * @param {'classic' | 'module' | 'bundler'} kind The classic script is its own worker file, but for the jobs of its side
 *   chunks. The module has a file for each job. A bundler's output has none, since bundlers share no way of naming one.
 */
export function workers(kind, options) {
  const makers = new Map();
  const inScript = new Set();
  const fetched = (name, url) =>
    `{ url: ${url}, load: () => import(${JSON.stringify(INLINE + name)}).then((inline) => inline.default) }`;
  const inFile = (name, context, naming) => {
    const source = `/*! See THIRD-PARTY-NOTICES.txt. */\n"use strict";(${makers.get(name)})();\n`;
    return fetched(name, `import.meta.ROLLUP_FILE_URL_${context.emitFile({ type: 'asset', source, ...naming })}`);
  };
  const standIns = {
    classic(name, context, id) {
      if (isBeside(id, id)) return inFile(name, context, { fileName: `hybrid-stage.${name}.js` });
      inScript.add(name);
      return `{ url: ${JOBS}.url, name: '${name}', load: () => (${JOBS}.loaded['${name}'] ??= ${loaded(`${JOBS}['${name}']`)}) }`;
    },
    bundler: (name) => fetched(name, 'null'),
    module: (name, context) => inFile(name, context, { name: `${name}.js` }),
  };
  return {
    name: 'workers',
    resolveId: (source) => (source.startsWith(INLINE) ? source : null),
    async load(id) {
      if (id.startsWith(INLINE))
        return `const make = ${makers.get(id.slice(INLINE.length))};\nexport default ${loaded('make')};`;
      if (!WORKER.test(id)) return null;
      if (!built.has(id)) built.set(id, build(id, options));
      makers.set(nameOf(id), await built.get(id));
      return `export default ${standIns[kind](nameOf(id), this, id)};`;
    },
    intro({ isEntry }) {
      if (kind !== 'classic' || !isEntry) return '';
      const jobs = [...inScript]
        .sort()
        .map((name) => `'${name}': ${makers.get(name)},`)
        .join('\n');
      return `
        const ${JOBS} = { ${jobs} loaded: {}, url: globalThis.document?.currentScript?.src || null };
        if ('importScripts' in globalThis) return ${JOBS}[globalThis.name]();`;
    },
  };
}
