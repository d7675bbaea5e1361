import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { withoutSourceMap } from '../files/text.mjs';

const NOTICES = ['LICENSE', 'THIRD-PARTY-NOTICES.txt'];
/** A model on another server may use either decoder. */
const DECODERS = ['khr_draco_mesh_compression', 'khr_texture_basisu'];

/**
 * The files that a script of the kit may load for a game, by the list that the build has left beside it.
 * @param {string} script
 * @param {Set<string>} words
 */
function partsOf(script, words) {
  const list = script.replace(/js$/, 'parts.json');
  if (!existsSync(list)) {
    const beside = readdirSync(dirname(script), { recursive: true, encoding: 'utf8' });
    return beside.filter((name) => /^(hybrid-stage\.(?!module)|chunks\W|decoders\W).*(js|wasm)$/.test(name));
  }
  /** @type {{ loads: Record<string, [file: string, words?: string[]][]> }} */
  const { loads } = JSON.parse(readFileSync(list, 'utf8'));
  const parts = new Set([basename(script)]);
  for (const part of parts)
    for (const [file, wanted] of loads[part] ?? [])
      if (wanted?.some((word) => words.has(word)) ?? true) parts.add(file);
  return [...parts];
}

/**
 * The parts of the kit that a game needs, with the kit's notices, by path.
 * @param {import('../files/game-files.mjs').GameFiles} game
 */
export function kitFiles({ kits, words, remote }) {
  const hasRemoteModel = [...remote].some((address) => /\.gl(b|tf)($|\?)/i.test(address));
  const known = new Set([...words, ...(hasRemoteModel ? DECODERS : [])]);
  /** @type {Map<string, Buffer>} */
  const files = new Map();
  for (const script of kits) {
    for (const name of [basename(script), ...partsOf(script, known), ...NOTICES]) {
      const path = join(dirname(script), name);
      if (!existsSync(path)) throw new Error(`the kit lacks ${name}; copy all of dist/ to ${dirname(script)}.`);
      const bytes = readFileSync(path);
      files.set(path, name.endsWith('.js') ? Buffer.from(withoutSourceMap(String(bytes))) : bytes);
    }
  }
  return files;
}
