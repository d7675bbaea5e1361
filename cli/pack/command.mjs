import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, join, relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { deflateRawSync } from 'node:zlib';
import { lineFor, loadChecker } from '../check/checker.mjs';
import { writeAtomically } from '../files/write.mjs';
import { findFiles, gather } from './contents.mjs';
import { addOfflineFiles } from './offline.mjs';
import { MARK, oneFileOf } from './one-file.mjs';
import { addIndex, zipOf } from './zip.mjs';

const USAGE = `Usage: hybrid-stage pack [folder or page] [options]

Checks a game, and packs it with the files that it names and the parts of the kit that it needs.

  --out <file>      A .zip to upload, or an .html that plays from file://; game.zip by default.
  --offline         Makes the zip an app that can be installed, and that plays with no network after one visit.
  --include <path>  Also packs a file or folder that nothing names. Repeat it for more.
  --plugin <file>   As for check.`;

const OPTIONS = /** @type {const} */ ({
  help: { type: 'boolean', short: 'h' },
  out: { type: 'string', short: 'o', default: 'game.zip' },
  offline: { type: 'boolean' },
  include: { type: 'string', multiple: true },
  plugin: { type: 'string', multiple: true },
});
const ITCH = { files: 1000, bytes: 500e6 };
const LARGEST_SHOWN = 5;

/** @type {(bytes: number) => string} */
const kilobytes = (bytes) => `${Math.ceil(bytes / 1000).toLocaleString('en')} kB`;

/** @type {(path: string) => boolean} */
const isEarlierPack = (path) => /\.html?$/i.test(path) && readFileSync(path).includes(MARK);

/** @param {import('./contents.mjs').Pack} pack */
function printSizes({ files, kit }) {
  const sizes = [...files].map(([name, bytes]) => ({ name, size: deflateRawSync(bytes).length }));
  const [ofKit, own] = [true, false].map((wanted) => sizes.filter(({ name }) => kit.has(name) === wanted));
  const largest = own.sort((a, b) => b.size - a.size).splice(0, LARGEST_SHOWN);
  const together = (/** @type {typeof sizes} */ list, /** @type {string} */ name) =>
    list.length ? [{ name, size: list.reduce((sum, { size }) => sum + size, 0) }] : [];
  console.log('Compressed sizes:');
  for (const { name, size } of [
    ...together(ofKit, `the kit, in ${ofKit.length} files`),
    ...largest,
    ...together(own, `${own.length} more`),
  ])
    console.log(`${kilobytes(size).padStart(12)}  ${name}`);
}

/** @type {(heading: string, lines: Iterable<string>) => void} */
function printList(heading, lines) {
  if ([...lines].length) console.log([heading, ...lines].join('\n  '));
}

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (positionals.length > 1) throw new Error(`name one folder, in quotes if it has spaces.\n\n${USAGE}`);
  const [named = '.'] = positionals;
  const page = resolve(/\.html?$/i.test(named) ? named : join(named, 'index.html'));
  if (!statSync(page, { throwIfNoEntry: false })?.isFile()) throw new Error(`there is no ${relative('', page)}.`);
  const { out, offline, include = [], plugin } = values;
  const isZip = extname(out).toLowerCase() === '.zip';
  if (!isZip && !/\.html?$/i.test(out)) throw new Error(`--out ${out}: expected the name of a .zip or an .html file.`);
  if (offline && !isZip) throw new Error('--offline is for a zip; one HTML file needs no network anyway.');
  if (!isZip && existsSync(out) && !isEarlierPack(out))
    throw new Error(`--out ${out}: that page is not an earlier pack, so it was left alone; choose another name.`);

  const game = findFiles(page, include);
  const pages = [...game.found.values()].filter((path) => /\.html?$/i.test(path));
  const findings = (await loadChecker(plugin))(pages).map((finding) => lineFor(finding));
  const faults = findings.length ? findings : [...game.faults];
  if (faults.length) throw new Error(['nothing was packed, because of these problems:', ...faults].join('\n'));

  const pack = gather(page, game);
  if (isZip) addIndex(pack);
  if (offline) addOfflineFiles(pack.files);
  const bytes = isZip ? zipOf(pack.files) : oneFileOf(pack);
  mkdirSync(dirname(out), { recursive: true });
  writeAtomically(out, bytes);

  printSizes(pack);
  const leftOut = pack.leftOut.filter((path) => !isEarlierPack(join(dirname(page), path)));
  printList('Left out, as nothing names them. If a script loads one, add it with --include:', leftOut);
  printList('Not packed, so the game needs the network for them:', game.remote);
  printList('These links lead out of the game:', game.exits);
  const unpacked = [...pack.files.values()].reduce((sum, { length }) => sum + length, 0);
  if (isZip && (pack.files.size > ITCH.files || unpacked > ITCH.bytes))
    console.log(`itch.io takes at most ${ITCH.files} files and ${ITCH.bytes / 1e6} MB, and this has more.`);
  console.log(`Wrote ${out}: ${kilobytes(bytes.length)}, ${pack.files.size} files.`);
}
