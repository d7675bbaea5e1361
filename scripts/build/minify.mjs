import { transform } from 'esbuild';
import { minify as oxc } from 'rolldown/utils';
import { rewrite } from './rewrite.mjs';

const BANNER = '/*! hybrid-stage, MIT licence. The notices of the libraries in it are in THIRD-PARTY-NOTICES.txt. */';
const READABLE = Boolean(process.env.HYBRID_STAGE_READABLE);

const ESBUILD = { minify: !READABLE, target: 'es2022', charset: 'ascii', legalComments: 'none' };
const OXC = { compress: { target: 'es2022' }, codegen: { asciiOnly: true, legalComments: 'inline' } };

const NOT_ASCII = /[\u0080-\uffff]/g;
const escapeUnit = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Minifies to ASCII, so that a script reads the same in a page that declares no encoding. */
export function minify() {
  return {
    name: 'minify',
    // esbuild escapes strings, but not tagged templates or regular expressions.
    transform: (code, id) => (id.endsWith('.ts') ? rewrite(code, (text) => text.replace(NOT_ASCII, escapeUnit)) : null),
    async renderChunk(source, { isEntry }, { sourcemap }) {
      const { code, map } = await transform(source, {
        ...ESBUILD,
        banner: isEntry ? BANNER : '',
        sourcemap: Boolean(sourcemap),
        sourcesContent: false,
      });
      return { code, map: map || null };
    },
  };
}

/** Goes after `minify()`, and runs Oxc's minifier too. Its choice of names gzips 4% smaller. */
export function minifyFurther() {
  return {
    name: 'minify-further',
    async renderChunk(source, { fileName }, { sourcemap, format }) {
      if (READABLE) return null;
      const options = { ...OXC, module: format === 'es', sourcemap: Boolean(sourcemap) };
      const { code, map, errors } = await oxc(fileName, source, options);
      return errors.length ? this.error(errors[0].message) : { code, map };
    },
  };
}
