import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../project.mjs';
import { lowerDecorators } from './decorators.mjs';

/** The settings and file list of tsconfig.json. */
export function readTsconfig() {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  return ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
}

export function describeDiagnostics(diagnostics) {
  const host = { getCanonicalFileName: (name) => name, getCurrentDirectory: () => ROOT, getNewLine: () => '\n' };
  return ts.formatDiagnostics(diagnostics, host);
}

/**
 * Compiles each file once for all outputs, without checking types. esbuild would be quicker, but it turns the private
 * fields of a decorated class into WeakMaps and repeats its decorator code in every file.
 */
export function typescript() {
  const compilerOptions = { ...readTsconfig().options, rootDir: ROOT, noEmit: false, importHelpers: true };
  const compiled = new Map();
  return {
    name: 'typescript',
    resolveId(source, importer) {
      if (!importer?.endsWith('.ts') || !/^\..*\.js$/.test(source)) return null;
      return this.resolve(source.replace(/\.js$/, '.ts'), importer);
    },
    transform(source, fileName) {
      if (!fileName.endsWith('.ts')) return null;
      if (compiled.get(fileName)?.source !== source) {
        const result = ts.transpileModule(lowerDecorators(source, fileName), {
          fileName,
          compilerOptions,
          reportDiagnostics: true,
        });
        if (result.diagnostics.length) this.error(describeDiagnostics(result.diagnostics));
        compiled.set(fileName, { source, code: result.outputText });
      }
      return compiled.get(fileName).code;
    },
  };
}
