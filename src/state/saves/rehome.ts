import type { SaveFile } from './file.js';

/** Longer than servers accept. The limit matters because the page's address is scanned for each address in the save. */
const MAX_ADDRESS_LENGTH = 8192;

/** The new address of a game's file, after its page has moved from `from` to `to`. */
function moved(address: string, from: URL, to: string): string {
  if (!address.startsWith(`${from.origin}/`)) return address;
  const [folders, path] = [from.pathname.split('/').slice(0, -1), address.slice(from.origin.length).split('/')];
  let shared = 0;
  while (shared < Math.min(folders.length, path.length - 1) && folders[shared] === path[shared]) shared++;
  const folder = new URL(`./${'../'.repeat(folders.length - shared)}`, to);
  return folder.href + path.slice(shared).join('/');
}

/**
 * Rebases the addresses in a save from another host or folder. This is needed because level files make them absolute.
 */
export function rebasedAddress(file: SaveFile, address: string): SaveFile {
  if (file.address.length > MAX_ADDRESS_LENGTH || !URL.canParse(file.address) || !URL.canParse('.', address))
    return file;
  const from = new URL(file.address);
  const move = <T>(value: T): T => (typeof value === 'string' ? (moved(value, from, address) as T) : value);
  const moveAll = <T>(values: ReadonlyMap<string, T>): Map<string, T> =>
    new Map([...values].map(([name, value]) => [name, move(value)]));
  const elements = file.elements.map((entry) => ({
    ...entry,
    address: move(entry.address),
    attributes: moveAll(entry.attributes),
    initial: entry.initial && moveAll(entry.initial),
    properties: entry.properties && moveAll(entry.properties),
  }));
  return { ...file, elements };
}
