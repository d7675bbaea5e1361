import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { attributeOf, textOf } from '../files/markup.mjs';
import { asHtml } from '../files/text.mjs';
import { ORIGIN, PageEdits, urlOf } from './page-edits.mjs';

const [MANIFEST, WORKER, ICON] = ['app.webmanifest', 'app-worker.js', 'app-icon.svg'];
/** Chrome installs no app whose icon is smaller. */
const MIN_ICON_PIXELS = 144;

/** @type {(name: string) => string} A tile with the name's first letter. */
const letterIcon = (name) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512"><rect width="512" height="512" rx="96" fill="#14233c"/>` +
  `<text x="256" y="366" font-size="320" font-family="sans-serif" font-weight="bold" text-anchor="middle" fill="#ffd23f">` +
  `${asHtml([...name][0].toUpperCase())}</text></svg>`;

/** @type {(files: Map<string, Buffer>, url: URL) => { src: string, sizes: string }[]} The icon at an address, if it will do. */
function iconAt(files, url) {
  const bytes = url.origin === ORIGIN && files.get(decodeURIComponent(url.pathname.slice(1)));
  const src = `.${url.pathname}`;
  if (bytes && /\.svg$/i.test(src)) return [{ src, sizes: 'any' }];
  if (!bytes || bytes.toString('latin1', 12, 16) !== 'IHDR') return [];
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  return width === height && width >= MIN_ICON_PIXELS ? [{ src, sizes: `${width}x${height}` }] : [];
}

/**
 * Makes a pack an app that can be installed, and that plays with no network after one visit.
 * @param {Map<string, Buffer>} files
 */
export function addOfflineFiles(files) {
  const taken = [MANIFEST, WORKER, ICON].find((name) => files.has(name));
  if (taken) throw new Error(`--offline writes ${taken}, and the game has a file of that name; rename it.`);
  const page = new PageEdits(/** @type {Buffer} */ (files.get('index.html')));
  const base = page.baseFor(new URL(ORIGIN));
  const toRoot = '../'.repeat(base.pathname.split('/').length - 2);
  const links = (/** @type {RegExp} */ rel) =>
    page.elements.filter((each) => each.tagName === 'link' && rel.test(attributeOf(each, 'rel') ?? ''));

  if (!links(/manifest/i).length) {
    const title = page.elements.find(({ tagName }) => tagName === 'title');
    const name = (title && textOf(title).trim()) || 'Game';
    const own = links(/icon/i).flatMap((link) => iconAt(files, new URL(attributeOf(link, 'href') ?? '', base)));
    if (!own.length) files.set(ICON, Buffer.from(letterIcon(name)));
    const icons = own.length ? own : [{ src: ICON, sizes: 'any' }];
    files.set(MANIFEST, Buffer.from(JSON.stringify({ name, start_url: './', display: 'fullscreen', icons })));
    page.addToHead(`<link rel="manifest" href="${toRoot}${MANIFEST}">`);
  }
  // A sandboxed frame and file:// have no service workers. The game plays there all the same.
  page.addToHead(
    `<script>(async () => navigator.serviceWorker.register('${toRoot}${WORKER}'))().catch(() => {})</script>`,
  );
  files.set('index.html', page.bytes);

  const digest = createHash('sha256');
  for (const [name, bytes] of files) digest.update(name).update(bytes);
  const addresses = [...files.keys()].map((name) => `.${urlOf(name).pathname}`);
  const game = JSON.stringify({ version: digest.digest('hex').slice(0, 16), addresses });
  const worker = readFileSync(new URL('app-worker.browser.js', import.meta.url), 'utf8');
  files.set(WORKER, Buffer.from(`const GAME = ${game};\n${worker}`));
}
