const GLSL = /\/\* ?glsl ?\*\/\s*`([^`]*)`/g;
const CSS = /\bcss ?`([^`]*)`/g;

/** Lines stay, for the preprocessor, and so do the spaces within them, which `onBeforeCompile` hooks search for. */
const tidyGlsl = (text) => text.replace(/\/\/.*|\/\*[^]*?\*\//g, '').replace(/\s*\n\s*/g, '\n');

/** Hooks see three's chunks only as `#include` lines, so those can lose their spaces too, but for the preprocessor's. */
const CHUNK = /[\\/]ShaderChunk[\\/]/;
const squeezeGlsl = (text) =>
  tidyGlsl(text)
    .split(/(^#.*\n?)/m)
    .map((part, i) =>
      i % 2 ? part : part.replace(/\n(?!$)/g, ' ').replace(/ *([()[\]{},;=*<>?:&|!]) *| ([-+/]) (?![-+])/g, '$1$2'),
    )
    .join('');

const tidyCss = (text) =>
  text
    .replace(/\/\*[^]*?\*\//g, '')
    .replace(/\s*\n\s*/g, ' ')
    .replace(/(?<!\$\{[^}]*)([;{}]) /g, '$1')
    .trim();

/** Takes the comments and the indentation out of shaders and style sheets, which a minifier sees only as strings. */
export function embeddedText() {
  return {
    name: 'embedded-text',
    transform(code, id) {
      if (!/\.ts$|[\\/]three[\\/]src[\\/]/.test(id)) return null;
      return code
        .replace(GLSL, (_all, text) => `\`${(CHUNK.test(id) ? squeezeGlsl : tidyGlsl)(text)}\``)
        .replace(CSS, (_all, text) => `css\`${tidyCss(text)}\``);
    },
  };
}
