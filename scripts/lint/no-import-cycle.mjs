import { relative, resolve, sep } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from '../project.mjs';

let graph;

/** For each source file, the files that it imports statically at run time. The compiler has dropped imports of types. */
function importGraph() {
  const entryPoints = ['src/index.ts', 'src/check.ts', 'src/**/*.worker.ts'];
  const options = { bundle: true, packages: 'external', format: 'esm', outdir: 'unused', write: false, metafile: true };
  const { inputs } = buildSync({ ...options, entryPoints, absWorkingDir: ROOT, logLevel: 'silent' }).metafile;
  const isStatic = ({ kind, external }) => kind === 'import-statement' && !external;
  return new Map(
    Object.entries(inputs).map(([file, { imports }]) => [file, imports.filter(isStatic).map(({ path }) => path)]),
  );
}

/** The shortest chain of imports from one file to another, or null. */
function chainBetween(from, to) {
  graph ??= importGraph();
  const chains = new Map([[from, [from]]]);
  for (const [file, chain] of chains) {
    if (file === to) return chain;
    for (const next of graph.get(file) ?? []) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return null;
}

const nameOf = (path) => relative(ROOT, path).replaceAll(sep, '/').replace(/\.js$/, '.ts');

/** An ESLint rule. In a cycle, whether a module is ready when another runs depends on which was imported first. */
export const noImportCycle = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    function check({ source, importKind, exportKind }) {
      if (!source?.value.startsWith('.') || importKind === 'type' || exportKind === 'type') return;
      const chain = chainBetween(nameOf(resolve(context.filename, '..', source.value)), nameOf(context.filename));
      if (chain)
        context.report({ node: source, message: `This import closes a run-time cycle: ${chain.join(' → ')}.` });
    }
    return { ImportDeclaration: check, ExportAllDeclaration: check, ExportNamedDeclaration: check };
  },
};
