// Every write is synchronous from its check of the file to its rename, so no other request can come between the two.
import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { writeAtomically } from '../files/write.mjs';
import { versionOf, versionOfBytes } from '../serving/folder.mjs';
import { Refusal } from '../serving/refusal.mjs';

export const ASSET = /\.(glb|gltf|png|jpe?g|webp|avif|gif|svg|ktx2|hdr|mp3|ogg|wav|m4a)$/i;
export const MARKUP = /\.html?$/i;

/**
 * Replaces an HTML file, provided that it is still at the version that the page has read. Returns its new version.
 * @param {string} file
 * @param {Buffer} bytes
 * @param {string | undefined} ifMatch
 */
export function replaceMarkup(file, bytes, ifMatch) {
  if (!MARKUP.test(file)) throw new Refusal(403, 'only .html files can be saved');
  if (!ifMatch) throw new Refusal(428, 'a save must name the version that it replaces');
  // A rename would replace even a read-only file.
  fs.accessSync(file, fs.constants.W_OK);
  writeAtomically(file, bytes, () => {
    if (ifMatch !== `"${versionOf(file)}"`) throw new Refusal(412, 'it has changed on disk; save again');
  });
  return versionOfBytes(bytes);
}

/**
 * Adds a model, an image or a sound, and returns its path. If another file has the name, it takes `name-2` and so on.
 * @param {import('../serving/folder.mjs').Folder} folder
 * @param {string} pathname
 * @param {Buffer} bytes
 */
export function addAsset(folder, pathname, bytes) {
  for (let count = 1; ; count++) {
    const file = folder.fileAt(count > 1 ? pathname.replace(ASSET, `-${count}$&`) : pathname);
    if (!ASSET.test(file) || !ASSET.test(pathname)) throw new Refusal(403, 'it is not a model, an image or a sound');
    const found = fs.statSync(file, { throwIfNoEntry: false });
    if (found?.isFile() && found.size === bytes.length && fs.readFileSync(file).equals(bytes)) return file;
    if (found) continue;
    fs.mkdirSync(dirname(file), { recursive: true });
    writeAtomically(file, bytes, () => {
      if (fs.existsSync(file)) throw new Refusal(409, `another program has just written ${basename(file)}`);
    });
    return file;
  }
}
