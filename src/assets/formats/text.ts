import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import { refuseWebPage } from '../cache/download.js';

/**
 * Decodes a file as UTF-8, or as UTF-16 if it has that byte-order mark. Adds a warning if characters were lost, as in a
 * Windows "ANSI" file.
 * @param subject - What the warning calls the file.
 */
export function textOf(bytes: ArrayBuffer, warnings: string[], subject = 'it'): string {
  const text = legacyHookDecode(bytes);
  const lost = text.indexOf('\ufffd');
  if (lost >= 0) {
    const line = text.slice(0, lost).split('\n').length;
    warnings.push(`${subject} has letters that cannot be read, the first in line ${line}; save it as UTF-8`);
  }
  return text;
}

/** Parses a JSON file. If it is not JSON, throws an error that says what it is. */
export function jsonOf(bytes: ArrayBuffer, warnings: string[], subject = 'it'): unknown {
  refuseWebPage(bytes, 'JSON');
  try {
    return JSON.parse(textOf(bytes, warnings, subject));
  } catch (error) {
    throw new Error(`${subject} is not JSON (${causeOf(error)})`, { cause: error });
  }
}
