import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../project.mjs';

/** Resolves `./x.js` to `./x.ts` from JavaScript tests. The esbuild plugin does so only from TypeScript. */
export function sourceImports() {
  return {
    name: 'source-imports',
    resolveImport({ source, context }) {
      if (!source.startsWith('.') || !source.endsWith('.js')) return undefined;
      const typed = source.replace(/\.js$/, '.ts');
      return existsSync(join(ROOT, dirname(context.path), typed)) ? typed : undefined;
    },
  };
}
