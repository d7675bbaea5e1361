import { build } from 'esbuild';
import { ROOT } from '../project.mjs';

const PATH = '/bundled/react.js';
const EXPORTS = `
  export { createElement } from 'react';
  export { flushSync } from 'react-dom';
  export { createRoot } from 'react-dom/client';`;

/** Serves React as an ES module. Its packages are CommonJS only, which a browser test cannot import. */
export function bundledReact() {
  return {
    name: 'bundled-react',
    async serve({ path }) {
      if (path !== PATH) return undefined;
      const { outputFiles } = await build({
        stdin: { contents: EXPORTS, resolveDir: ROOT },
        define: { 'process.env.NODE_ENV': '"production"' },
        bundle: true,
        format: 'esm',
        write: false,
      });
      return outputFiles[0].text;
    },
  };
}
