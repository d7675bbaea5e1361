import { statSync } from 'node:fs';
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';

/**
 * Runs plugins against the checker's own copy of the kit, whether they use `HybridStage` or import it.
 * @param {string[]} files
 * @param {{ extend: object }} kit
 */
export async function runPlugins(files, kit) {
  Object.assign(globalThis, { HybridStage: kit });
  register('./plugin-imports.mjs', import.meta.url, {
    data: { kit: Object.keys(kit), extend: Object.keys(kit.extend) },
  });
  for (const file of files) {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile())
      throw new Error(`--plugin ${file}: there is no such file.`);
    try {
      await import(pathToFileURL(file).href);
    } catch (error) {
      throw new Error(`--plugin ${file}: ${error instanceof Error ? error.message : error}`, { cause: error });
    }
  }
}
