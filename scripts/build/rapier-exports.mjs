import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../project.mjs';

const PREFIX = '\0used-of:';
const PACKAGE = /^@dimforge\/rapier3d(-simd)?-compat$/;

/** Puts a module between the kit's `import()` and Rapier, which exports only what the type `Rapier` lists, and `wasm`. */
export function usedRapierExports() {
  return {
    name: 'used-rapier-exports',
    resolveDynamicImport: (source) => (PACKAGE.test(source) ? PREFIX + source : null),
    load(id) {
      if (!id.startsWith(PREFIX)) return null;
      const engine = readFileSync(join(ROOT, 'src/physics/rapier/engine.ts'), 'utf8');
      const [list] = /export type Rapier = Pick<[^>]*>/.exec(engine) ?? this.error('engine.ts no longer lists them.');
      const names = [...list.matchAll(/'(\w+)'/g)].map(([, name]) => name);
      return `export { wasm, ${names.join(', ')} } from '${id.slice(PREFIX.length)}';`;
    },
  };
}
