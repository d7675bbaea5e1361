import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { built } from '../built.mjs';

const USAGE = `Usage: hybrid-stage new <folder>

Writes a small game, index.html, with a copy of the kit beside it. It needs no build and no server.`;

const KIT = 'hybrid-stage';
/** The classic script, and all that it may fetch. */
const NEEDED = /^(hybrid-stage\.(?!module)(.+\.)?js|decoders|editors|LICENSE|THIRD-PARTY-NOTICES\.txt)$/;
/** The starter has no source maps, and developer tools would warn of a missing one. */
const SOURCE_MAP_COMMENT = /^\/\/# sourceMappingURL=.*\n/m;
const SETTINGS = { 'html.customData': [`./${KIT}/editors/vscode.html-custom-data.json`] };

/** @type {(text: string) => string} */
const asHtml = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {string[]} args */
export async function run(args) {
  const options = /** @type {const} */ ({ help: { type: 'boolean', short: 'h' } });
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (positionals.length !== 1) throw new Error(`name one folder, in quotes if it has spaces.\n\n${USAGE}`);
  const [folder] = positionals;
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) throw new Error(`"${folder}" is a file; name a folder.`);
  const taken = ['index.html', KIT].find((name) => existsSync(join(folder, name)));
  if (taken) throw new Error(`${join(folder, taken)} is there already, so nothing was written; name another folder.`);

  const dist = built('./');
  mkdirSync(join(folder, '.vscode'), { recursive: true });
  for (const name of readdirSync(dist).filter((each) => NEEDED.test(each))) {
    const copy = join(folder, KIT, name);
    cpSync(new URL(name, dist), copy, { recursive: true });
    if (name.endsWith('.js')) writeFileSync(copy, readFileSync(copy, 'utf8').replace(SOURCE_MAP_COMMENT, ''));
  }
  const settings = join(folder, '.vscode', 'settings.json');
  if (!existsSync(settings)) writeFileSync(settings, `${JSON.stringify(SETTINGS, null, 2)}\n`);
  else console.log(`${settings} was left as it is. For completion, add ${JSON.stringify(SETTINGS).slice(1, -1)}`);
  const starter = readFileSync(new URL('starter.html', import.meta.url), 'utf8');
  const page = join(folder, 'index.html');
  writeFileSync(
    page,
    starter.replaceAll('My game', () => asHtml(basename(resolve(folder)))),
  );
  console.log(`Wrote ${page}. Open it in a browser to play, and in an editor to change it.`);
}
