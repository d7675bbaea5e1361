import { legacyHookDecode } from '@exodus/bytes/encoding.js';

/**
 * A file's text: UTF-8, unless a byte order mark says otherwise.
 * @param {Uint8Array} bytes
 */
export const textIn = (bytes, encoding = 'utf-8') => legacyHookDecode(bytes, encoding);

/** @type {(text: string) => string} */
export const asHtml = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @type {(code: string) => string} For a copy that has no source map, of which developer tools would warn. */
export const withoutSourceMap = (code) => code.replace(/^\/\/# sourceMappingURL=.*\n?/m, '');
