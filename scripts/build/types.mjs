// Writes dist/types. It does not check the source: `npm run typecheck` does.
import { appendFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../project.mjs';
import { describeDiagnostics, readTsconfig } from './tsconfig.mjs';
import { widenVectorSetters } from './vector-setters.mjs';

const outDir = join(ROOT, 'dist/types');
const { fileNames, options } = readTsconfig();
const program = ts.createProgram(
  fileNames.filter((name) => !/\.classic\.ts$|\/src\/(devtools\/)?check[./]/.test(name)),
  { ...options, outDir, noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true },
);

function specifier(from, to) {
  const path = relative(dirname(from), to)
    .replaceAll(sep, '/')
    .replace(/\.d\.ts$/, '.js');
  return path.startsWith('.') ? path : `./${path}`;
}

const entry = join(outDir, 'index.d.ts');
const imports = [];
const { diagnostics } = program.emit(undefined, (file, text) => {
  ts.sys.writeFile(file, widenVectorSetters(text, specifier(file, join(outDir, 'math/vector.js'))));
  if (/^declare (global|module) /m.test(text) && relative(entry, file))
    imports.push(`import '${specifier(entry, file)}';\n`);
});

// A file that adds event or tag types counts only if the entry reaches it, and declarations drop the imports of values.
appendFileSync(entry, imports.join(''));

if (diagnostics.length) {
  console.error(describeDiagnostics(diagnostics));
  process.exitCode = 1;
}
