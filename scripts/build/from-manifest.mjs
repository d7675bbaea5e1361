import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../project.mjs';
import { vsCodeData, webTypes } from './editor-data.mjs';
import { reactTypes, vueTypes } from './framework-types.mjs';

const readJson = (file) => JSON.parse(readFileSync(join(ROOT, file), 'utf8'));

/** Writes the editor data and framework types in dist, from custom-elements.json. */
export function writeFromManifest() {
  const classes = readJson('custom-elements.json').modules.flatMap(({ declarations }) => declarations);
  const tags = classes.filter(({ tagName }) => tagName);
  const files = {
    'editors/vscode.html-custom-data.json': JSON.stringify(vsCodeData(tags)),
    'editors/web-types.json': JSON.stringify(webTypes(tags, readJson('package.json'))),
    'types/react.d.ts': reactTypes(tags),
    'types/vue.d.ts': vueTypes(tags),
  };
  for (const [name, text] of Object.entries(files)) {
    const file = join(ROOT, 'dist', name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}
