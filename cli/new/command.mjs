import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { built } from '../built.mjs';
import { asHtml, withoutSourceMap } from '../files/text.mjs';

const USAGE = `Usage: hybrid-stage new <folder>

Writes a small game, index.html, with a copy of the kit and of these commands beside it. It needs no build,
no server and no install.`;

const KIT = 'hybrid-stage';
/** The classic script, all that it may fetch, and the commands. */
const NEEDED =
  /^(hybrid-stage\.(?!module)(.+\.)?js(on)?|cli|decoders|editors|llms\.txt|LICENSE|THIRD-PARTY-NOTICES\.txt)$/;
const SETTINGS = { 'html.customData': [`./${KIT}/editors/vscode.html-custom-data.json`] };
const COMMAND = `${KIT}/cli/hybrid-stage.mjs`;
/** It has no dependencies, and its `bin` makes npx run the copy in the folder, so nothing is asked of a registry. */
const PACKAGE = {
  name: 'game',
  private: true,
  bin: { [KIT]: COMMAND },
  scripts: {
    dev: `node ${COMMAND} dev`,
    check: `node ${COMMAND} check .`,
    play: `node ${COMMAND} play index.html`,
    pack: `node ${COMMAND} pack . --out game.zip`,
  },
};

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
    if (name.endsWith('.js')) writeFileSync(copy, withoutSourceMap(readFileSync(copy, 'utf8')));
  }
  const settings = join(folder, '.vscode', 'settings.json');
  if (!existsSync(settings)) writeFileSync(settings, `${JSON.stringify(SETTINGS, null, 2)}\n`);
  else console.log(`${settings} was left as it is. For completion, add ${JSON.stringify(SETTINGS).slice(1, -1)}`);
  const manifest = join(folder, 'package.json');
  const hasManifest = existsSync(manifest);
  if (hasManifest) console.log(`${manifest} was left as it is. Run the commands as: node ${COMMAND} <command>`);
  else writeFileSync(manifest, `${JSON.stringify(PACKAGE, null, 2)}\n`);
  const starter = readFileSync(new URL('starter.html', import.meta.url), 'utf8');
  const page = join(folder, 'index.html');
  writeFileSync(
    page,
    starter.replaceAll('My game', () => asHtml(basename(resolve(folder)))),
  );
  console.log(`Wrote ${page}. Open it in a browser to play.`);
  console.log(
    `To build levels in the browser, run this in its folder: ${hasManifest ? `node ${COMMAND}` : 'npm run'} dev`,
  );
}
