import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { lineFor, loadChecker } from './checker.mjs';

const USAGE = `Usage: hybrid-stage check [options] <files or folders>

Reads HTML pages with the levels, scripts and dialogue that they load, and the HTML examples in Markdown files.
Prints each problem as file:line:column, and exits with 1 if there is one.

  --root <folder>  Where addresses that begin with / start. Without it, they are not followed.
  --plugin <file>  A script that defines a plugin, whose tags are then checked too. It is run. Repeat it for more.`;

const OPTIONS = /** @type {const} */ ({
  help: { type: 'boolean', short: 'h' },
  root: { type: 'string' },
  plugin: { type: 'string', multiple: true },
});
const CHECKED = /\.(html?|md|markdown)$/i;
const SKIPPED = /(^|[\\/])(\.[^\\/]*|node_modules|dist|hybrid-stage[\\/]cli)$/;

/** @type {(folder: string) => string[]} */
const filesUnder = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return SKIPPED.test(path) ? [] : filesUnder(path);
    return CHECKED.test(entry.name) ? [path] : [];
  });

/** @param {string} path */
function filesAt(path) {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new Error(`there is no file or folder "${path}".`);
  if (found.isFile() && !CHECKED.test(path)) throw new Error(`"${path}" is not an .html or .md file.`);
  const files = found.isDirectory() ? filesUnder(path) : [path];
  if (!files.length) throw new Error(`"${path}" holds no .html or .md file.`);
  return files;
}

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count || 'No'} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string[]} args */
export async function run(args) {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (!positionals.length) throw new Error(`name the files or folders to check.\n\n${USAGE}`);
  if (values.root && !statSync(values.root, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`--root ${values.root}: there is no such folder.`);
  const files = [...new Set(positionals.flatMap(filesAt).map((file) => resolve(file)))];
  const check = await loadChecker(values.plugin);
  const findings = check(files, values.root);
  for (const finding of findings) console.log(lineFor(finding));
  console.log(`${counted(findings.length, 'problem')} in ${counted(files.length, 'file')}.`);
  if (findings.length) process.exitCode = 1;
}
