// Types for @exodus/bytes/encoding-browser.js, mapped by tsconfig's `paths`. The package's own types would add Node's
// globals to all the source.

/** The Encoding Standard's "decode": UTF-8, unless a byte-order mark says UTF-16. Bad bytes become U+FFFD. */
export function legacyHookDecode(bytes: ArrayBuffer): string;
