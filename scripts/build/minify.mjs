import { transform } from 'esbuild';

const BANNER = '/*! hybrid-stage, MIT licence. The notices of the libraries in it are in THIRD-PARTY-NOTICES.txt. */';

/** Minifies to ASCII, so that a script reads the same in a page that declares no encoding. */
export function minify() {
  const options = {
    minify: !process.env.HYBRID_STAGE_READABLE,
    target: 'es2022',
    charset: 'ascii',
    legalComments: 'none',
    banner: BANNER,
  };
  return {
    name: 'minify',
    renderChunk: async (code) => (await transform(code, options)).code,
  };
}
