import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { GameFiles } from '../files/game-files.mjs';
import { commonFolder, isInside, nameIn } from '../files/paths.mjs';
import { kitFiles } from './kit.mjs';

export const NOTICE =
  /^((third[-_ ]party[-_ ])?(licen[cs]es?|notices?)|copying|credits|attribution|ofl)([-_ ][^.]*)?(\.(txt|md))?$/i;

/**
 * @typedef {object} Pack
 * @property {Map<string, Buffer>} files - By their paths in the pack.
 * @property {string} page - The path of the game's page. It is in a folder if the game names files outside its own.
 * @property {Set<string>} kit - The paths that belong to the kit.
 */

/**
 * The licences and credits in the folders that the game's files come from, up to the game's own.
 * @type {(game: GameFiles, folder: string) => string[]}
 */
function noticesOf(game, folder) {
  const folders = new Set([...game.found.values()].map((path) => dirname(path)));
  // A package keeps its licence above its code.
  for (const each of folders)
    if (each !== folder && (isInside(folder, each) || /node_modules.+[\\/]/.test(each))) folders.add(dirname(each));
  return [...folders].flatMap((each) =>
    readdirSync(each, { withFileTypes: true })
      .filter((entry) => entry.isFile() && NOTICE.test(entry.name))
      .map(({ name }) => join(each, name)),
  );
}

/**
 * Follows a page to its files.
 * @param {string} page
 * @param {string[]} included - More files and folders, named from the working folder or from the game's.
 */
export function findFiles(page, included) {
  const folder = dirname(page);
  const game = new GameFiles(folder).follow(page);
  for (const name of included) {
    const path = [resolve(folder, name), resolve(name)].find((each) => statSync(each, { throwIfNoEntry: false }));
    if (!path) throw new Error(`--include ${name}: there is no such file or folder.`);
    for (const file of statSync(path).isDirectory() ? game.filesUnder(path) : [path]) game.follow(file);
  }
  return game;
}

/**
 * Reads all that goes into a pack.
 * @param {string} page
 * @param {GameFiles} game
 * @returns {Pack & { leftOut: string[] }}
 */
export function gather(page, game) {
  const folder = dirname(page);
  const kit = kitFiles(game);
  const sources = [...game.found, ...noticesOf(game, folder).map((path) => [path, path])];
  const files = new Map([
    ...sources.map(([path, onDisk]) => /** @type {const} */ ([path, readFileSync(onDisk)])),
    ...kit,
  ]);
  const root = commonFolder([...files.keys()]);
  const taken = new Set([...sources.map(([, onDisk]) => onDisk), ...kit.keys()]);
  const kitFolders = [...game.kits].map((script) => dirname(script));
  const isOfKit = (/** @type {string} */ path) =>
    kitFolders.some((each) =>
      /^(hybrid-stage\.|(chunks|decoders|editors|types|bundler|cli)\/)/.test(nameIn(each, path)),
    );
  const isEarlierPack = (/** @type {string} */ path) => basename(path).endsWith('.zip');
  return {
    files: new Map([...files].map(([path, bytes]) => [nameIn(root, path), bytes])),
    page: nameIn(root, page),
    kit: new Set([...kit.keys()].map((path) => nameIn(root, path))),
    leftOut: game
      .filesUnder()
      .filter((path) => !taken.has(path) && !isOfKit(path) && !isEarlierPack(path))
      .map((path) => relative(folder, path)),
  };
}
