import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { ROOT } from '../project.mjs';
import { lowerDecorators } from './decorators.mjs';

const tsconfigRaw = readFileSync(join(ROOT, 'tsconfig.json'), 'utf8');

/** Compiles one TypeScript file to `{ code, map }`, without checking types. */
function compile(source, file) {
  return transform(lowerDecorators(source, file), {
    loader: 'ts',
    target: 'es2022',
    tsconfigRaw,
    sourcefile: file,
    sourcemap: 'external',
  });
}

/** A Rollup plugin that compiles each file once for all outputs. */
export function typescript() {
  const compiled = new Map();
  return {
    name: 'typescript',
    resolveId(source, importer) {
      if (!importer?.endsWith('.ts') || !/^\..*\.js$/.test(source)) return null;
      return this.resolve(source.replace(/\.js$/, '.ts'), importer);
    },
    async transform(source, file) {
      if (!file.endsWith('.ts')) return null;
      if (compiled.get(file)?.source !== source) compiled.set(file, { source, result: compile(source, file) });
      const { code, map } = await compiled.get(file).result;
      return { code, map };
    },
  };
}
