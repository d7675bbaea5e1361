const ADDRESS = /^([a-z][a-z\d+.-]+:\/\/|data:|blob:)/i;
const ON_ONE_COMPUTER = /^([a-z]:[\\/]|\\\\)/i;

/**
 * The candidate URLs of a referenced file, the likeliest first. Tiled writes a path and not a URL, so `#`, `?` and `%`
 * are part of the name. Copying between systems may change a name's Unicode normalization, and people write `%20`.
 */
export function addressesOf(written: string, base: URL): URL[] {
  const path = written.trim();
  if (ON_ONE_COMPUTER.test(path)) throw new Error('that is a path on one computer; keep the file beside the map');
  const escaped = (text: string, marks: RegExp): string =>
    text.replaceAll('\\', '/').replace(marks, encodeURIComponent);
  const forms = [path, path.normalize('NFC'), path.normalize('NFD')].map((form) => escaped(form, /[#?%:]/g));
  if (/%[\da-f]{2}/i.test(path)) forms.push(escaped(path, /[#?:]/g));
  const from = /^(data|blob):/.test(base.protocol) ? document.baseURI : base;
  return [...new Set(ADDRESS.test(path) ? [path] : forms)].map((address) => {
    if (!URL.canParse(address, from)) throw new Error('that is not an address');
    return new URL(address, from);
  });
}

/** Loads a referenced file. If every candidate URL fails, throws the error of the likeliest. */
export async function loadBeside<T>(path: string, base: URL, load: (url: URL) => Promise<T>): Promise<[T, URL]> {
  const errors: unknown[] = [];
  for (const url of addressesOf(path, base)) {
    try {
      return [await load(url), url];
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}
