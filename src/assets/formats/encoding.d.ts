// The types of @exodus/bytes/encoding-browser.js, by tsconfig's `paths`. Its own would add Node's globals to all the source.

/** The Encoding Standard's "decode": UTF-8, unless a byte-order mark says UTF-16. Bad bytes become U+FFFD. */
export function legacyHookDecode(bytes: ArrayBuffer): string;
