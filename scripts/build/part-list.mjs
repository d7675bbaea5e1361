import { readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { ROOT } from '../project.mjs';

/** A game can need one of these modules, or files, only if it has one of the words beside it. */
const ON_REQUEST = [
  [/^src\/devtools\/flow-graph\//, ['flow-graph', 'inspect']],
  [/^src\/devtools\/flow-editor\//, ['editable', 'inspect']],
  [/^src\/devtools\//, ['flow-graph', 'inspect']],
  [/^src\/render\/lights\/panel-tables/, ['panel']],
  [/nats/, ['nats']],
  [/rapier3d-compat|plain-engine/, ['plain']],
  [/^decoders\/draco/, ['khr_draco_mesh_compression']],
  [/^decoders\/basis/, ['khr_texture_basisu']],
];

/** What these features load is needed only with one of their own tags. */
const BY_TAG = /^src\/features\/(lobby|navigation|net|paths|queries|scatter|terrain|vehicles)\//;

const pathOf = (id) => relative(ROOT, id).replaceAll(sep, '/');
const wordsFor = (path) => ON_REQUEST.find(([pattern]) => pattern.test(path))?.[1];

function tagsOfFeature(path) {
  const folder = BY_TAG.exec(path)?.[0];
  const { modules } = JSON.parse(readFileSync(join(ROOT, 'custom-elements.json'), 'utf8'));
  const own = folder ? modules.filter((module) => module.path.startsWith(folder)) : [];
  const tags = own.flatMap(({ declarations }) => declarations.flatMap(({ tagName }) => tagName ?? []));
  return tags.length ? tags : undefined;
}

/**
 * Writes `<script>.parts.json`, from which `hybrid-stage pack` chooses the files of the kit that a game needs. For each
 * file it lists those that it may load, as `[file]` or `[file, words]`.
 * @param {string[]} extra - Files that the entry loads, and that another output writes.
 */
export function partList(extra = []) {
  return {
    name: 'part-list',
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter(({ type }) => type === 'chunk');
      const fileOf = new Map(chunks.flatMap(({ fileName, moduleIds }) => moduleIds.map((id) => [id, fileName])));
      // A chunk that only re-exports a module stands for it.
      for (const { facadeModuleId, fileName } of chunks) if (facadeModuleId) fileOf.set(facadeModuleId, fileName);
      const onDemand = (id) =>
        (this.getModuleInfo(id)?.dynamicallyImportedIds ?? [])
          .filter((target) => fileOf.has(target))
          .map((target) => [fileOf.get(target), wordsFor(pathOf(target)) ?? tagsOfFeature(pathOf(id))]);
      const loadsOf = ({ isEntry, imports, referencedFiles, moduleIds }) =>
        [
          ...imports.map((file) => [file]),
          ...[...referencedFiles, ...(isEntry ? extra : [])].map((file) => [file, wordsFor(file)]),
          ...moduleIds.flatMap(onDemand),
        ].map((load) => load.filter(Boolean));
      const loads = Object.fromEntries(chunks.map((chunk) => [chunk.fileName, loadsOf(chunk)]));
      const fileName = chunks.find(({ isEntry }) => isEntry).fileName.replace(/js$/, 'parts.json');
      this.emitFile({ type: 'asset', fileName, source: JSON.stringify({ version: 1, loads }) });
    },
  };
}
