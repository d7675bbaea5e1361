import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { withoutEval } from './basis-closures.mjs';
import { requireModules, rewrite } from './rewrite.mjs';

const LOADERS = [/[\\/]DRACOLoader\.js$/, /[\\/]KTX2Loader\.js$/];
const LIBRARY_URL = /new URL\( '\.\.\/libs\/([^']+)', import\.meta\.url \)\.toString\(\)/g;

/** Where each file of three's libs folder goes. The general Draco build is left out: glTF needs only the small one. */
const SHIPPED = {
  'draco/gltf/draco_wasm_wrapper.js': 'decoders/draco_wasm_wrapper.js',
  'draco/gltf/draco_decoder.wasm': 'decoders/draco_decoder.wasm',
  'basis/basis_transcoder.js': 'decoders/basis_transcoder.js',
  'basis/basis_transcoder.wasm': 'decoders/basis_transcoder.wasm',
};

/** Ships the Draco and Basis decoders, and points three's loaders at them. */
export function decoders() {
  return {
    name: 'decoders',
    generateBundle(_options, bundle) {
      const missing = Object.values(SHIPPED).find((file) => !(file in bundle));
      if (missing) this.error(`three's loaders no longer ask for ${missing}.`);
      // Unlike the rest of the package, the decoders are not ES modules.
      this.emitFile({ type: 'asset', fileName: 'decoders/package.json', source: '{ "type": "commonjs" }\n' });
    },
    transform(code, id) {
      if (!LOADERS.some((loader) => loader.test(id))) return null;
      const shippedUrl = (_url, file) => {
        if (!SHIPPED[file]) return 'null';
        const bytes = readFileSync(join(dirname(id), '../libs', file));
        const source = file.endsWith('transcoder.js') ? withoutEval(String(bytes)) : bytes;
        return `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', fileName: SHIPPED[file], source })}`;
      };
      const rewritten = rewrite(code, (text) => text.replace(LIBRARY_URL, shippedUrl));
      if (!rewritten?.code.includes('ROLLUP_FILE_URL') || rewritten.code.includes('import.meta.url')) {
        this.error('three no longer names its decoder files as expected.');
      }
      return rewritten;
    },
    buildEnd: requireModules(...LOADERS),
  };
}
