import { readFileSync } from 'node:fs';
import { requireModules } from './rewrite.mjs';

const COPY = '?for-libraries';

/**
 * Gives libraries a copy of fflate of their own. It is one module, which cannot be split, so all that a lazy part uses
 * of it would otherwise be in the entry, beside the little that saves need.
 */
export function ownFflate() {
  return {
    name: 'own-fflate',
    async resolveId(source, importer) {
      if (source !== 'fflate' || !importer.includes('node_modules')) return null;
      return (await this.resolve(source, importer)).id + COPY;
    },
    load: (id) => (id.endsWith(COPY) ? readFileSync(id.slice(0, -COPY.length), 'utf8') : null),
    buildEnd: requireModules(/\?for-libraries$/),
  };
}
