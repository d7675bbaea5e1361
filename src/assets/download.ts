import { causeOf } from '../core/problems.js';

/**
 * Fetches a file, and on failure throws an error whose message says why in plain words.
 * @param url - After a redirect it is changed to where the file was found, since the file's own addresses start there.
 */
export async function download(url: URL): Promise<ArrayBuffer> {
  if (url.protocol === 'file:') {
    throw new Error(
      'browsers do not let a page that was opened from file:// read other files; serve the folder over HTTP',
    );
  }
  let response: Response;
  try {
    response = await fetch(url);
  } catch (error) {
    const foreign = url.origin !== location.origin && url.protocol.startsWith('http');
    const hint = foreign ? '; another site must allow it with an Access-Control-Allow-Origin header' : '';
    throw new Error(`it could not be fetched (${causeOf(error)})${hint}`, { cause: error });
  }
  if (!response.ok) throw new Error(`the server answered ${`${response.status} ${response.statusText}`.trim()}`);
  if (response.redirected) url.href = response.url;
  const bytes = await response.arrayBuffer();
  if (!bytes.byteLength) throw new Error('the file is empty');
  return bytes;
}

/** Many servers answer a missing file with a web page and status 200. */
export function isWebPage(bytes: ArrayBuffer): boolean {
  return /^\s*<(!doctype|html|head|body|h1)/i.test(new TextDecoder().decode(bytes.slice(0, 256)));
}

export function refuseWebPage(bytes: ArrayBuffer, wanted: string): void {
  if (isWebPage(bytes)) throw new Error(`it is an HTML page, not ${wanted}; check the address`);
}
