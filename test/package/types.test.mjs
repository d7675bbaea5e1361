import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import ts from 'typescript';
import { describeDiagnostics } from '../../scripts/build/tsconfig.mjs';
import { examplesIn } from '../../scripts/manual/examples.mjs';
import { ROOT } from '../../scripts/project.mjs';

const consumer = join(ROOT, 'test/package/fixtures/consumer.ts');
const guide = join(ROOT, 'docs/frameworks.md');
const { code: example } = examplesIn(readFileSync(guide, 'utf8')).find(({ language }) => language === 'ts');

describe('the shipped types', () => {
  for (const [module, moduleResolution] of [
    ['esnext', 'bundler'],
    ['nodenext', 'nodenext'],
  ]) {
    it(`compile with a strict consumer and the guide's example, under ${moduleResolution} resolution`, () => {
      const settings = { module, moduleResolution, target: 'es2022', strict: true, noEmit: true, types: [] };
      const { options } = ts.convertCompilerOptionsFromJson(settings, ROOT);
      const host = ts.createCompilerHost(options);
      host.readFile = (file) => (file.endsWith('.md.ts') ? example : ts.sys.readFile(file));
      const program = ts.createProgram([consumer, `${guide}.ts`], options, host);
      assert.ok(program.getSourceFile(`${guide}.ts`));
      // Checking our declarations too finds any that names something which @internal has stripped.
      const ours = program.getSourceFiles().filter(({ fileName }) => !fileName.includes('/node_modules/'));
      assert.ok(ours.some(({ fileName }) => fileName.endsWith('dist/types/index.d.ts')));
      assert.equal(describeDiagnostics(ours.flatMap((file) => ts.getPreEmitDiagnostics(program, file))), '');
    });
  }
});
