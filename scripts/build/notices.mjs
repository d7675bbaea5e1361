import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;
const THREE_LIBRARY = /[\\/]jsm[\\/]libs[\\/]/;
const RULE = '='.repeat(80);

/** Libraries that three carries without their licence files, by the name of the module that brings each in. */
const CARRIED_BY_THREE = {
  'DRACOLoader.js': { title: 'Draco, by The Draco Authors', license: 'apache-2.0.txt' },
  'KTX2Loader.js': { title: 'Basis Universal, by Binomial LLC', license: 'apache-2.0.txt' },
  'ktx-parse.module.js': { title: 'ktx-parse', license: 'ktx-parse.txt' },
  'meshopt_decoder.module.js': { title: 'meshoptimizer', license: 'meshoptimizer.txt' },
  'zstddec.module.js': { title: 'zstddec and Zstandard', license: 'zstddec.txt' },
};

function packageNotice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (!files.length) throw new Error(`${name} is bundled but has no licence file.`);
  return [`${name} ${version} (${license})`, files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n')];
}

function carriedNotice(id) {
  const { title, license } = CARRIED_BY_THREE[basename(id)] ?? {};
  if (title) return [title, readFileSync(new URL(`licenses/${license}`, import.meta.url), 'utf8')];
  if (THREE_LIBRARY.test(id)) throw new Error(`${id} is bundled: add its licence to scripts/build/notices.mjs.`);
  return null;
}

/** Writes the licence of every library in any output that this one plugin object is given to. */
export function notices(file) {
  const texts = new Map();
  return {
    name: 'notices',
    generateBundle(_options, bundle) {
      const modules = Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? []);
      const ids = modules.flatMap((id) => this.getModuleInfo(id)?.meta.bundled ?? id);
      const folders = new Set(ids.map((id) => PACKAGE_FOLDER.exec(id)?.[0]).filter(Boolean));
      for (const [title, text] of [...[...folders].map(packageNotice), ...ids.map(carriedNotice).filter(Boolean)]) {
        texts.set(title, text.replaceAll('\r', '').trimEnd());
      }
      const sections = [...texts.keys()].sort().map((title) => `${RULE}\n${title}\n${RULE}\n\n${texts.get(title)}\n`);
      writeFileSync(file, ['The files in this folder contain the libraries below.\n', ...sections].join('\n'));
    },
  };
}
