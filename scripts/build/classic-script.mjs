import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SCRIPT_URL = 'hybridStageScriptUrl';

/** Gives a classic script two features of a module: it runs once however often it is included, and knows its URL. */
export function classicScript(globalName) {
  return {
    name: 'classic-script',
    // An x.classic.ts replaces the x.ts beside it.
    resolveId(source, importer) {
      if (!importer?.endsWith('.ts') || !/^\..*\.js$/.test(source)) return null;
      const standIn = join(dirname(importer), source.replace(/\.js$/, '.classic.ts'));
      return existsSync(standIn) ? standIn : null;
    },
    // Pasted into a page, the script has no address, and a srcdoc or blob page may have none to resolve against either.
    intro: `
      if (globalThis.${globalName}) return globalThis.${globalName};
      const ${SCRIPT_URL} =
        [document.currentScript?.src, document.baseURI].find((url) => url && !/^(about|blob|data):/.test(url)) ?? 'file:///';`,
    // Under type="module" the script's own `var` is not a global.
    footer: `globalThis.${globalName} = ${globalName};`,
    resolveImportMeta: (property) => (property === 'url' ? SCRIPT_URL : null),
    resolveFileUrl: ({ relativePath }) => `new URL(${JSON.stringify(relativePath)}, ${SCRIPT_URL}).href`,
  };
}
