import { transform } from 'esbuild';
import { minify as terser } from 'terser';

const BANNER = '/*! hybrid-stage, MIT licence. The notices of the libraries in it are in THIRD-PARTY-NOTICES.txt. */';
const READABLE = Boolean(process.env.HYBRID_STAGE_READABLE);

const ESBUILD = { minify: !READABLE, target: 'es2022', charset: 'ascii', legalComments: 'none' };
// A function that is moved into its one caller would be made anew on each call. Sequences gzip worse than statements.
const TERSER = {
  module: true,
  ecma: 2022,
  compress: { passes: 2, reduce_funcs: false, sequences: false },
  format: { ascii_only: true },
};

/**
 * Minifies to ASCII, so that a script reads the same in a page that declares no encoding.
 * @param deservesMore Picks the chunks for terser, which saves 3% more and takes seconds.
 */
export function minify(deservesMore = () => false) {
  return {
    name: 'minify',
    async renderChunk(source, chunk) {
      let { code } = await transform(source, ESBUILD);
      if (!READABLE && deservesMore(chunk)) ({ code } = await terser(code, TERSER));
      return `${BANNER}\n${code}`;
    },
  };
}
