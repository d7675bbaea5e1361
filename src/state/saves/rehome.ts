import type { SaveFile } from './file.js';

/** Longer than servers take. It is gone through for each address in the save. */
const LONGEST_ADDRESS = 8192;

/** Where a file of the game is, now that its page has moved from `from` to `to`. */
function moved(address: string, from: URL, to: string): string {
  if (!address.startsWith(`${from.origin}/`)) return address;
  const [folders, path] = [from.pathname.split('/').slice(0, -1), address.slice(from.origin.length).split('/')];
  let shared = 0;
  while (shared < Math.min(folders.length, path.length - 1) && folders[shared] === path[shared]) shared++;
  const folder = new URL(`./${'../'.repeat(folders.length - shared)}`, to);
  return folder.href + path.slice(shared).join('/');
}

/** A level's file writes its addresses in full. In a save from another host or folder, they follow the page. */
export function rebasedAddress(file: SaveFile, address: string): SaveFile {
  if (file.address.length > LONGEST_ADDRESS || !URL.canParse(file.address) || !URL.canParse('.', address)) return file;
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
