import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { digestOfSource } from './build-name.mjs';

const SCRIPT_URL = 'hybridStageScriptUrl';

/** Runs the entry's AMD module at once, and makes its public exports the global. */
function aroundEntry(globalName, { fileName, moduleIds }, build) {
  if (moduleIds.length < 2) throw new Error('The classic script has been split from its entry.');
  // Pasted into a page, the script has no address, and a srcdoc or blob page may have none to resolve against either.
  const before = `var ${globalName} = globalThis.${globalName} ?? (function () {
    const ${SCRIPT_URL} =
      [globalThis.document?.currentScript?.src, globalThis.document?.baseURI].find((url) => url && !/^(about|blob|data):/.test(url)) ?? 'file:///';
    const exports = {};
    const require = ([id], resolve, reject) =>
      Promise.resolve().then(() => exports.loadChunk(id, '${build}', shared)).then(resolve, reject);
    const shared = { require, exports, module: {}, './${basename(fileName, '.js')}': exports };
    const define = (dependencies, factory) => factory(...dependencies.map((id) => shared[id]));`;
  // Under type="module" the script's own `var` is not a global.
  const after = `return { ...exports.kit };
    })();
    globalThis.${globalName} = ${globalName};`;
  return [before, after];
}

/** Leaves a side chunk's AMD module in a global, for src/core/loading/side-chunks.ts to run. */
function aroundChunk({ fileName }, build) {
  return [`globalThis['./${basename(fileName, '.js')}@${build}'] = function (define, ${SCRIPT_URL}) {`, '};'];
}

/**
 * Makes a classic script of Rollup's AMD output, with three features of a module: it runs once however often it is
 * included, knows its URL, and loads chunks on demand.
 */
export function classicScript(globalName) {
  const build = digestOfSource();
  const around = (chunk) => (chunk.isEntry ? aroundEntry(globalName, chunk, build) : aroundChunk(chunk, build));
  return {
    name: 'classic-script',
    // An x.classic.ts replaces the x.ts beside it.
    resolveId(source, importer) {
      if (!importer?.endsWith('.ts') || !/^\..*\.js$/.test(source)) return null;
      const standIn = join(dirname(importer), source.replace(/\.js$/, '.classic.ts'));
      return existsSync(standIn) ? standIn : null;
    },
    banner: (chunk) => around(chunk)[0],
    footer: (chunk) => around(chunk)[1],
    resolveImportMeta: (property) => (property === 'url' ? SCRIPT_URL : null),
    resolveFileUrl({ fileName }) {
      const address = fileName.startsWith('hybrid-stage.') ? `${fileName}?v=${build}` : fileName;
      return `new URL(${JSON.stringify(address)}, ${SCRIPT_URL}).href`;
    },
  };
}
