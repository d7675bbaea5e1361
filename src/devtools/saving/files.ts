/** How long a browser is given to start a download. */
const DOWNLOAD_MS = 60_000;

/** A file's address without its query. A folder's address names its index.html. */
export function plainUrl(address: string): string {
  return address.replace(/[?#].*/s, '').replace(/\/$/, '/index.html');
}

export function fileNameOf(url: string): string {
  const name = plainUrl(url).replace(/.*[/:]/, '');
  const decoded = new URLSearchParams(`name=${name.replace(/[+&]/g, encodeURIComponent)}`).get('name') ?? name;
  return decoded.includes('.') ? decoded : `${decoded}.html`;
}

/** A file's bytes as they are on its server now. Null if they cannot be read, as from `file://`. */
export async function readFile(url: string): Promise<{ bytes: Uint8Array; etag: string | null } | null> {
  const response = /^https?:/.test(url) ? await fetch(url, { cache: 'no-store' }).catch(() => null) : null;
  return response?.ok
    ? { bytes: new Uint8Array(await response.arrayBuffer()), etag: response.headers.get('etag') }
    : null;
}

export function offerDownload(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'text/html' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
