import { basename, dirname, join, relative, sep } from 'node:path';
import { ROOT } from '../project.mjs';

/** What a file in one of these folders loads with `import()` is not in the classic script, but in a file beside it. */
const FOLDERS = /^src\/(devtools|features\/(lobby|navigation|net|paths|queries|scatter|terrain|vehicles))\//;
/** These are beside it too, wherever they are imported. */
const ALWAYS = /^src\/render\/lights\/panel-tables\.ts$/;
/** A page can play online with the one file. */
const NEVER = /^src\/features\/net\/session\.ts$/;

const pathOf = (id) => relative(ROOT, id).replaceAll(sep, '/');

/** Whether the module `target`, which `importer` loads on demand, is left out of the classic script. */
export function isBeside(importer, target) {
  return (FOLDERS.test(pathOf(importer)) || ALWAYS.test(pathOf(target))) && !NEVER.test(pathOf(target));
}

/** The modules of the classic script itself. */
function modulesInside(entry, getModuleInfo) {
  const inside = new Set([entry]);
  for (const id of inside) {
    const { importedIds, dynamicallyImportedIds } = getModuleInfo(id);
    for (const target of importedIds) inside.add(target);
    for (const target of dynamicallyImportedIds) if (!isBeside(id, target)) inside.add(target);
  }
  return inside;
}

/** The output options that split the classic script from its side chunks, and name those after their modules. */
export function sideChunks(entry) {
  let inside;
  return {
    manualChunks(id, { getModuleInfo }) {
      inside ??= modulesInside(join(ROOT, entry), getModuleInfo);
      return inside.has(id) ? 'hybrid-stage' : null;
    },
    chunkFileNames({ name, moduleIds }) {
      const folder = basename(dirname(moduleIds.at(-1)));
      return `hybrid-stage.${/^index\d*$/.test(name) ? folder : name.replace(/^_inline-job_/, 'inline-')}.js`;
    },
  };
}
