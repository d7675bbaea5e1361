import { join } from 'node:path';
import { build } from 'esbuild';
import { withoutLazyParts } from './build/checker.mjs';
import { ROOT } from './project.mjs';

const EXPORTS = `
  export { html } from '@codemirror/lang-html';
  export { EditorState, StateEffect, StateField } from '@codemirror/state';
  export { oneDark } from '@codemirror/theme-one-dark';
  export { Decoration, EditorView } from '@codemirror/view';
  export { basicSetup } from 'codemirror';`;

/** Writes demo/tour/codemirror.js, and checker.js, which is `hybrid-stage check` for a page. Neither is part of the kit. */
export function buildTourEditor() {
  const bundle = (name, options) =>
    build({
      outfile: join(ROOT, 'demo/tour', name),
      bundle: true,
      format: 'esm',
      target: 'es2022',
      minify: true,
      ...options,
    });
  return Promise.all([
    bundle('codemirror.js', { stdin: { contents: EXPORTS, resolveDir: ROOT } }),
    bundle('checker.js', { entryPoints: [join(ROOT, 'src/check.ts')], plugins: [withoutLazyParts] }),
  ]);
}
