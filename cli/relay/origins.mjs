const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/**
 * Normalizes a typed origin to the form that browsers send. Accepts any URL on the site, `null` for pages opened from
 * disk, or `*` for all.
 * @param {string} text
 */
export function readOrigin(text) {
  if (text === '*' || text === 'null') return text;
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new Error(`--origin ${text}: expected an address such as https://example.com, or null, or *.`);
}

/**
 * Allows clients with no origin. Only browsers send one, and only a browser can be made to connect by someone else's
 * page.
 * @param {string | undefined} origin
 * @param {readonly string[]} allowed Pages on loopback, if it is empty.
 */
export function isAllowed(origin, allowed) {
  if (origin === undefined) return true;
  return allowed.length ? allowed.includes('*') || allowed.includes(origin) : LOOPBACK.test(origin);
}
