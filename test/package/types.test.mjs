import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import ts from 'typescript';
import { describeDiagnostics } from '../../scripts/build/tsconfig.mjs';
import { ROOT } from '../../scripts/project.mjs';

const consumer = join(ROOT, 'test/package/fixtures/consumer.ts');

describe('the shipped types', () => {
  for (const [module, moduleResolution] of [
    ['esnext', 'bundler'],
    ['nodenext', 'nodenext'],
  ]) {
    it(`compile with a strict consumer, under ${moduleResolution} resolution`, () => {
      const settings = { module, moduleResolution, target: 'es2022', strict: true, noEmit: true, types: [] };
      const program = ts.createProgram([consumer], ts.convertCompilerOptionsFromJson(settings, ROOT).options);
      // Checking our declarations too finds any that names something which @internal has stripped.
      const ours = program.getSourceFiles().filter(({ fileName }) => !fileName.includes('/node_modules/'));
      assert.ok(ours.some(({ fileName }) => fileName.endsWith('dist/types/index.d.ts')));
      assert.equal(describeDiagnostics(ours.flatMap((file) => ts.getPreEmitDiagnostics(program, file))), '');
    });
  }
});
