// Writes dist/types. It does not check the source: `npm run typecheck` does.
import { dirname, join, relative, sep } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../project.mjs';
import { describeDiagnostics, readTsconfig } from './typescript.mjs';
import { widenVectorSetters } from './vector-setters.mjs';

const outDir = join(ROOT, 'dist/types');
const { fileNames, options } = readTsconfig();
const program = ts.createProgram(
  fileNames.filter((name) => !name.endsWith('.classic.ts')),
  { ...options, outDir, noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true },
);

const { diagnostics } = program.emit(undefined, (file, text) => {
  const vectorModule = relative(dirname(file), join(outDir, 'math/vector.js')).replaceAll(sep, '/');
  ts.sys.writeFile(file, widenVectorSetters(text, vectorModule.startsWith('.') ? vectorModule : `./${vectorModule}`));
});

if (diagnostics.length) {
  console.error(describeDiagnostics(diagnostics));
  process.exitCode = 1;
}
