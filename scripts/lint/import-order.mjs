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

function faultOf(file, source) {
  const from = folderOf(file);
  if (!source.startsWith('.')) {
    if (from === 'math') return 'math/ imports nothing.';
    return source.startsWith('@dimforge/') && from !== 'physics' ? 'Only physics/ imports Rapier.' : null;
  }
  const to = folderOf(resolve(dirname(file), source));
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
