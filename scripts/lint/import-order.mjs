import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { ROOT } from '../project.mjs';

/** The folders of src. Each imports only from those before it. */
const FOLDERS = [
  'math',
  'core',
  'expressions',
  'assets',
  'input',
  'scene',
  'render',
  'physics',
  'state',
  'features',
  'stage',
  'devtools',
];

/** The folder of src that a path is in; null for a file directly in src. */
function folderOf(path) {
  const [first, ...rest] = relative(join(ROOT, 'src'), path).split(sep);
  return rest.length ? first : null;
}

/** The folder of src/features that a path is in, or null. */
function featureOf(path) {
  const [layer, feature, ...rest] = relative(join(ROOT, 'src'), path).split(sep);
  return layer === 'features' && rest.length ? feature : null;
}

const pluginFile = (feature) => join(ROOT, 'src/features', feature, 'plugin.ts');

function dependenciesOf(feature) {
  const text = existsSync(pluginFile(feature)) ? readFileSync(pluginFile(feature), 'utf8') : '';
  return /dependencies: \[([^\]]*)\]/.exec(text)?.[1].match(/[\w-]+/g) ?? [];
}

/** Whether one feature builds on another, directly or through others. */
function dependsOn(feature, other) {
  const reached = new Set(dependenciesOf(feature));
  for (const each of reached) for (const next of dependenciesOf(each)) reached.add(next);
  return reached.has(other);
}

function featureFaultOf(from, to) {
  if (!from || !to || from === to) return null;
  if (dependsOn(to, from)) return `features/${to} depends on features/${from}, which therefore may not import it.`;
  return dependenciesOf(from).includes(to) ? null : `Add '${to}' to the dependencies in features/${from}/plugin.ts.`;
}

function faultOf(file, source) {
  const from = folderOf(file);
  if (!source.startsWith('.')) {
    if (from === 'math') return 'math/ imports nothing.';
    const mayUseRapier = file.startsWith(join(ROOT, 'src/physics/rapier') + sep);
    return source.startsWith('@dimforge/') && !mayUseRapier ? 'Only physics/rapier/ imports Rapier.' : null;
  }
  const target = resolve(dirname(file), source);
  const to = folderOf(target);
  if (from === 'features' && to === from) return featureFaultOf(featureOf(file), featureOf(target));
  if (!from || to === from || FOLDERS.slice(0, FOLDERS.indexOf(from)).includes(to)) return null;
  return `${from}/ may not import ${to ? `${to}/` : source}: see the order in scripts/lint/import-order.mjs.`;
}

/** An ESLint rule. Unlike no-restricted-imports, it also sees `import()`, in code and in types. */
export const importOrder = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    function check({ source }) {
      const message = typeof source?.value === 'string' && faultOf(context.filename, source.value);
      if (message) context.report({ node: source, message });
    }
    return {
      Program(node) {
        const feature = featureOf(context.filename);
        if (feature && !existsSync(pluginFile(feature)))
          context.report({ node, message: `Give features/${feature} a plugin.ts.` });
        const folder = folderOf(context.filename);
        if (!folder || FOLDERS.includes(folder)) return;
        context.report({ node, message: `Give ${folder}/ its place in scripts/lint/import-order.mjs.` });
      },
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};
