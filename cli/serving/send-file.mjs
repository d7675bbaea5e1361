import { isUtf8 } from 'node:buffer';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { MAX_HASHED_BYTES, versionOf, versionOfBytes } from './folder.mjs';
import { mediaTypeOf } from './media-types.mjs';
import { Refusal } from './refusal.mjs';

/** A browser looks this far for a page's `<meta charset>`. */
const PRESCAN_BYTES = 1024;

/**
 * A charset in the header would overrule the one that a page declares.
 * @type {(page: Buffer) => boolean}
 */
const hasOwnCharset = (page) => /<meta[^>]+charset/i.test(page.toString('latin1', 0, PRESCAN_BYTES)) || !isUtf8(page);

/**
 * Appends ASCII to a page, in the page's encoding. At the end it moves neither the doctype nor any line.
 * @type {(page: Buffer, markup: string) => Buffer}
 */
function withMarkup(page, markup) {
  const mark = page.toString('hex', 0, 2);
  const added = Buffer.from(markup, mark === 'fffe' || mark === 'feff' ? 'utf16le' : 'latin1');
  return Buffer.concat([page, mark === 'feff' ? added.swap16() : added]);
}

/**
 * The first and last byte that a `Range` header asks for. Audio and video elements need ranges to seek.
 * @type {(header: string | undefined, size: number) => { start: number, end: number } | undefined}
 */
function rangeOf(header, size) {
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(header ?? '') ?? [];
  const [start, end] = [Number(first), Math.min(last ? Number(last) : Infinity, size - 1)];
  return start <= end ? { start, end } : undefined;
}

/**
 * Answers with a file. Its version is in `ETag`, and in `Server-Timing`, where a page can read it for all that it loaded.
 * @param {string} file
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 * @param {string} [markup] What to add to an HTML file that is opened as a page.
 */
export async function sendFile(file, { headers }, response, markup) {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found?.isFile()) {
    response.setHeader('server-timing', 'version;desc=""');
    throw new Refusal(404, 'there is no such file');
  }
  let bytes = found.size > MAX_HASHED_BYTES ? null : /** @type {Buffer} */ (readFileSync(file));
  const version = bytes ? versionOfBytes(bytes) : versionOf(file);
  let type = mediaTypeOf(file);
  if (bytes && type.startsWith('text/html')) {
    if (hasOwnCharset(bytes)) type = 'text/html';
    if (markup && headers.accept?.includes('text/html')) bytes = withMarkup(bytes, markup);
  }
  const size = bytes?.length ?? found.size;
  const range = rangeOf(headers.range, size);
  response.writeHead(range ? 206 : 200, {
    'content-type': type,
    'content-length': range ? range.end + 1 - range.start : size,
    ...(range && { 'content-range': `bytes ${range.start}-${range.end}/${size}` }),
    'accept-ranges': 'bytes',
    etag: `"${version}"`,
    'server-timing': `version;desc="${version}"`,
  });
  if (bytes) response.end(range ? bytes.subarray(range.start, range.end + 1) : bytes);
  else await pipeline(createReadStream(file, range), response);
}
