import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * Writes beside the file and then renames, so that a crash or a full disk leaves the old file whole.
 * @param {string} file
 * @param {Uint8Array} bytes
 * @param {() => void} [check] Throws to leave the file as it is. It runs after the slow part, just before the rename.
 */
export function writeAtomically(file, bytes, check) {
  const temporary = join(dirname(file), `.hybrid-stage-${randomUUID()}`);
  try {
    fs.writeFileSync(temporary, bytes, { flag: 'wx', flush: true });
    const old = fs.statSync(file, { throwIfNoEntry: false });
    if (old) fs.chmodSync(temporary, old.mode);
    check?.();
    fs.renameSync(temporary, file);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
