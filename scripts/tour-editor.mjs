import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './project.mjs';

const EXPORTS = `
  export { html } from '@codemirror/lang-html';
  export { EditorState, StateField } from '@codemirror/state';
  export { oneDark } from '@codemirror/theme-one-dark';
  export { Decoration, EditorView } from '@codemirror/view';
  export { basicSetup } from 'codemirror';`;

/** Writes demo/tour/codemirror.js. It is no part of the kit, so it stays out of dist. */
export function buildTourEditor() {
  const outfile = join(ROOT, 'demo/tour/codemirror.js');
  return build({ stdin: { contents: EXPORTS, resolveDir: ROOT }, outfile, bundle: true, format: 'esm', minify: true });
}
