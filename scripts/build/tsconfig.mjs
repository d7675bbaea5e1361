import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../project.mjs';

/** The settings and file list of tsconfig.json. */
export function readTsconfig() {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  return ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
}

export function describeDiagnostics(diagnostics) {
  const host = { getCanonicalFileName: (name) => name, getCurrentDirectory: () => ROOT, getNewLine: () => '\n' };
  return ts.formatDiagnostics(diagnostics, host);
}
