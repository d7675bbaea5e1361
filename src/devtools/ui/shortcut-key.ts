/** A letter or a vowel sign of any script but Latin. */
const NON_LATIN = /(?!\p{Script=Latin})[\p{L}\p{M}]/u;
/** The Greek and Hebrew layouts have punctuation on these letter keys. */
const DISPLACED_LETTERS = ['KeyQ ;', 'KeyQ /', "KeyW '"];
const US_PUNCTUATION: Record<string, string | undefined> = { Comma: ',', Period: '.', Minus: '-', Equal: '=' };

/**
 * The key to look up in a table of shortcuts, with letters in lower case. A Latin layout gives the character that it
 * types, wherever the key is. Other layouts have no Latin letters, so they give the US character of the same key.
 */
export function shortcutKey({ key, code }: KeyboardEvent): string {
  if (NON_LATIN.test(key) || DISPLACED_LETTERS.includes(`${code} ${key}`)) {
    return /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? US_PUNCTUATION[code] ?? key;
  }
  return key.length === 1 ? key.toLowerCase() : key;
}
