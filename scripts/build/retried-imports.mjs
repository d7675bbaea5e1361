import { join, sep } from 'node:path';
import { ROOT } from '../project.mjs';
import { rewrite } from './rewrite.mjs';

const SOURCE = join(ROOT, 'src') + sep;
const RETRY = join(SOURCE, 'core/loading/retry.ts');
const IMPORT = /\bimport\((["'])([^"']+)\1\)/g;
/** In a bundler's output, Rapier's script has its wasm inside, and takes minutes on a slow network. */
const RAPIER_SECONDS = 300;

/** Gives every `import()` in the source the retries and the deadline of `importCode`. */
export function retriedImports({ wasmInScript = false } = {}) {
  const wrap = (call, _quote, specifier) =>
    `__importCode(() => ${call}${wasmInScript && specifier.includes('rapier3d') ? `, ${RAPIER_SECONDS}` : ''})`;
  return {
    name: 'retried-imports',
    transform(code, id) {
      if (!id.startsWith(SOURCE) || id === RETRY || code.search(IMPORT) < 0) return null;
      const helper = `\nimport { importCode as __importCode } from ${JSON.stringify(RETRY)};`;
      return rewrite(code, (text) => text.replace(IMPORT, wrap).append(helper));
    },
  };
}
