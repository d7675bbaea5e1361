import { transform } from 'esbuild';
import { minify as terser } from 'terser';
import { rewrite } from './rewrite.mjs';

const BANNER = '/*! hybrid-stage, MIT licence. The notices of the libraries in it are in THIRD-PARTY-NOTICES.txt. */';
const READABLE = Boolean(process.env.HYBRID_STAGE_READABLE);

const ESBUILD = { minify: !READABLE, target: 'es2022', charset: 'ascii', legalComments: 'none', banner: BANNER };
// A function that is moved into its one caller would be made anew on each call. Sequences gzip worse than statements.
const TERSER = {
  module: true,
  ecma: 2022,
  compress: { passes: 2, reduce_funcs: false, sequences: false },
  format: { ascii_only: true },
};

const NOT_ASCII = /[\u0080-\uffff]/g;
const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Minifies to ASCII, so that a script reads the same in a page that declares no encoding. */
export function minify() {
  return {
    name: 'minify',
    // esbuild escapes strings, but not tagged templates or regular expressions.
    transform: (code, id) => (id.endsWith('.ts') ? rewrite(code, (text) => text.replace(NOT_ASCII, escapeUnit)) : null),
    async renderChunk(source, _chunk, { sourcemap }) {
      const { code, map } = await transform(source, {
        ...ESBUILD,
        sourcemap: Boolean(sourcemap),
        sourcesContent: false,
      });
      return { code, map: map || null };
    },
  };
}

/** Goes after `minify()`, and runs terser on the chunk that holds `moduleId`. That saves 3% more and takes seconds. */
export function minifyFurther(moduleId) {
  return {
    name: 'minify-further',
    async renderChunk(source, { moduleIds }, { sourcemap }) {
      if (READABLE || !moduleIds.includes(moduleId)) return null;
      const { code, map } = await terser(source, { ...TERSER, sourceMap: Boolean(sourcemap) });
      return { code, map };
    },
  };
}
