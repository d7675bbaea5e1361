import { nearMiss } from '../../core/diagnostics/suggest.js';

/** The files that a check may read. */
export interface Disk {
  /** Null when there is no such file. */
  read(file: URL): ArrayBuffer | null;
  /** The names in a folder; none when there is no such folder. */
  list(folder: URL): readonly string[];
  /** The base folder for addresses with a leading slash. Without it they are not followed. */
  readonly root: URL | null;
}

/** The file that an address names, or null when it is not on the disk. */
export function locate(disk: Disk, address: string, base: URL): URL | null {
  if (!address || /^([a-z][\w+.-]+:|[/\\]{2}|#)/i.test(address)) return null;
  const [path, from] = /^[/\\]/.test(address) ? [`.${address}`, disk.root] : [address, base];
  if (!from || !URL.canParse(path, from)) return null;
  const file = new URL(path, from);
  file.search = file.hash = '';
  return file.protocol === 'file:' ? file : null;
}

function decoded(step: string): string {
  try {
    return decodeURIComponent(step).normalize();
  } catch {
    return step;
  }
}

/**
 * Why a server would not find a file, or undefined if it would. Names are compared case-sensitively, since some disks
 * ignore case and most servers do not. Folders shared with `known` are assumed to exist.
 */
export function missingFileError(disk: Disk, file: URL, known: URL): string | undefined {
  const [steps, shared] = [file, known].map(({ pathname }) => pathname.split('/'));
  const first = steps.findIndex((step, i) => step !== shared[i]);
  for (let i = first; i > 0 && i < steps.length; i++) {
    const name = decoded(steps[i]);
    const names = disk.list(new URL(`${steps.slice(0, i).join('/')}/`, file)).map((each) => each.normalize());
    if (!name || names.includes(name)) continue;
    const stem = (each: string): string => each.replace(/\.[^.]*$/, '');
    const meant = nearMiss(name, names) ?? names.find((each) => stem(each) === stem(name));
    const kind = i < steps.length - 1 ? 'folder' : 'file';
    return `there is no ${kind} "${name}"${meant ? ` (did you mean "${meant}"?)` : ''}.`;
  }
  return undefined;
}
