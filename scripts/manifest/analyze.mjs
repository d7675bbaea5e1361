import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { ROOT } from '../project.mjs';
import { declarationsPlugin } from './declarations-plugin.mjs';
import { elementsPlugin } from './elements-plugin.mjs';
import { evaluateAttributes } from './evaluate.mjs';

/** The custom elements manifest of some TypeScript files, named from the repository's root. */
export async function analyze(files) {
  const modules = files.map((file) => {
    const text = readFileSync(join(ROOT, file), 'utf8').replaceAll('\r\n', '\n');
    return ts.createSourceFile(file, text, ts.ScriptTarget.ES2022, true);
  });
  return create({ modules, plugins: [declarationsPlugin(await evaluateAttributes(modules)), elementsPlugin()] });
}
