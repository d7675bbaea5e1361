import { causeOf } from '../core/problems.js';
import { refuseWebPage } from './download.js';

/**
 * A file's text. Windows editors save "Unicode" as UTF-16 with a byte order mark, and "ANSI" in a code page that
 * cannot be told from the bytes, so that is a flaw.
 * @param declared - The encoding that the file names for itself, if it does.
 * @param subject - What the flaw calls the file.
 */
export function textOf(bytes: ArrayBuffer, flaws: string[], declared = 'utf-8', subject = 'it'): string {
  const mark = bytes.byteLength > 1 ? new DataView(bytes).getUint16(0) : 0;
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : mark === 0xefbb ? 'utf-8' : declared;
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding.startsWith('utf-16') ? encoding : 'utf-8').decode(bytes);
    const line = text.slice(0, Math.max(0, text.indexOf('\ufffd'))).split('\n').length;
    flaws.push(`${subject} is not UTF-8, so some letters are lost, the first in line ${line}; save it as UTF-8`);
    return text;
  }
}

/** A JSON file's data. Throws an error that says what the file is instead. */
export function jsonOf(bytes: ArrayBuffer, flaws: string[], subject = 'it'): unknown {
  refuseWebPage(bytes, 'JSON');
  try {
    return JSON.parse(textOf(bytes, flaws, 'utf-8', subject));
  } catch (error) {
    throw new Error(`${subject} is not JSON (${causeOf(error)})`, { cause: error });
  }
}
