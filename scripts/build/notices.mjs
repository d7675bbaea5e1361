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
  // This package comes from Lit's repository, without its licence file.
  if (name === '@lit-labs/ssr-dom-shim')
    return [`${name} ${version} (${license})`, packageNotice(join(folder, '../../lit'))[1]];
  // The Apache licence names no author, so its text is the same for every package.
  if (!files.length && license === 'Apache-2.0')
    return [
      `${name} ${version} (${license})`,
      readFileSync(new URL('licenses/apache-2.0.txt', import.meta.url), 'utf8'),
    ];
  if (!files.length) throw new Error(`${name} is bundled but has no licence file.`);
  return [`${name} ${version} (${license})`, files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n')];
}

function carriedNotice(id) {
  const { title, license } = CARRIED_BY_THREE[basename(id)] ?? {};
  if (title) return [title, readFileSync(new URL(`licenses/${license}`, import.meta.url), 'utf8')];
  if (THREE_LIBRARY.test(id)) throw new Error(`${id} is bundled: add its licence to scripts/build/notices.mjs.`);
  return null;
}

/** The licence of every library that one of the modules is from. */
export function noticesFor(ids) {
  const folders = new Set(ids.map((id) => PACKAGE_FOLDER.exec(id)?.[0]).filter(Boolean));
  const texts = new Map([...[...folders].map(packageNotice), ...ids.map(carriedNotice).filter(Boolean)]);
  const section = (title) => `${RULE}\n${title}\n${RULE}\n\n${texts.get(title).replaceAll('\r', '').trimEnd()}\n`;
  return ['The files in this folder contain the libraries below.\n', ...[...texts.keys()].sort().map(section)].join(
    '\n',
  );
}

/** Writes the licence of every library in any output that this one plugin object is given to. */
export function notices(file) {
  const ids = new Set();
  return {
    name: 'notices',
    generateBundle(_options, bundle) {
      const modules = Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? []);
      for (const id of modules.flatMap((each) => this.getModuleInfo(each)?.meta.bundled ?? each)) ids.add(id);
      writeFileSync(file, noticesFor([...ids]));
    },
  };
}
