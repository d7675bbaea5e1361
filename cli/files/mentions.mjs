// Finds the text in a file that may be the address of another.
import { extname } from 'node:path';
import { attributeOf, elementsIn, markupIn, textOf } from './markup.mjs';
import { textIn } from './text.mjs';

/**
 * @typedef {object} Mention
 * @property {string} text - May have holes, written `{…}`, for what is filled in as the game runs.
 * @property {'needed' | 'link' | 'guess'} kind - A `needed` file must exist. A `guess` counts if there is such a file.
 */

/**
 * @typedef {object} Contents
 * @property {Mention[]} mentions
 * @property {string} words - Its tags, attributes, values and code, but not its comments in markup or its prose.
 * @property {string} [base] - The address in a page's `<base>`.
 */

/** Captures the address in one of its groups. */
export const CSS_ADDRESS = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^"')]*?))\s*\)|(?<=@import\s*)(?:"([^"]*)"|'([^']*)')/gi;
/** The attributes in which a model or a Tiled file names another. */
const PART = /^(uri|image|source|template)$/;
const HTML_ADDRESS = /^(src|href|poster|texture)$/;

/** @type {(kind: Mention['kind']) => (text: string) => Mention} */
const as = (kind) => (text) => ({ text, kind });

/** @param {string} css */
function inStyles(css) {
  const found = [...css.replace(/\/\*[^]*?\*\//g, '').matchAll(CSS_ADDRESS)];
  return found.map(([, ...groups]) => groups.join('')).map(as('needed'));
}

/**
 * All that lies between two quotes of a kind, so that an apostrophe in a comment cannot hide a string. A sum of
 * strings and values is one string with holes.
 * @param {string} code
 */
function inScript(code) {
  const joined = code
    .replace(/['"`]\s*\+[^'"`;,\n]{1,80}\+\s*['"`]/g, '{}')
    .replace(/(['"`])\s*\+/g, '{}$1')
    .replace(/\+\s*(['"`])/g, '$1{}');
  const strings = [...`'"\``].flatMap((quote) => `${code}\n${joined}`.split(quote));
  return [...new Set(strings)]
    .filter((text) => text.length < 260 && !text.includes('\n') && /[./]/.test(text))
    .map((text) => text.replaceAll('${', '{'))
    .map(as('guess'));
}

/** @type {(json: string) => Contents} */
function inJson(json) {
  /** @type {[string, string][]} */
  const strings = [];
  const data = JSON.parse(json, (key, value) => (typeof value === 'string' && strings.push([key, value]), value));
  const hasParts = Boolean(data?.asset?.version ?? data?.tiledversion);
  return {
    mentions: strings.map(([key, text]) => ({ text, kind: hasParts && PART.test(key) ? 'needed' : 'guess' })),
    words: strings.map(([, text]) => text.slice(0, 260)).join(' '),
  };
}

/** @type {(text: string, isPage: boolean) => Contents} */
function inMarkup(text, isPage) {
  const elements = elementsIn(text);
  /** @type {Mention[][]} */
  const mentions = [];
  const words = [];
  for (const element of elements) {
    const { tagName, attrs } = element;
    const code = /^(script|style)$/.test(tagName) ? textOf(element) : '';
    words.push(tagName, code, ...attrs.flatMap(({ name, value }) => [name, value]));
    mentions.push(tagName === 'style' ? inStyles(code) : inScript(code));
    for (const { name, value } of tagName === 'base' ? [] : attrs) {
      const isNeeded = isPage ? HTML_ADDRESS.test(name) : PART.test(name);
      if (tagName === 'a' && name === 'href') mentions.push([{ text: value, kind: 'link' }]);
      else if (name === 'style') mentions.push(inStyles(value));
      else if (name === 'srcset') mentions.push(value.split(/[\s,]+/).map(as('guess')));
      else mentions.push([{ text: value, kind: isNeeded ? 'needed' : 'guess' }], isNeeded ? [] : inScript(value));
    }
  }
  const base = elements.find(({ tagName }) => tagName === 'base');
  return { mentions: mentions.flat(), words: words.join(' '), base: base && attributeOf(base, 'href') };
}

/**
 * @param {string} path
 * @param {Buffer} bytes
 * @returns {Contents}
 */
export function contentsOf(path, bytes) {
  const type = extname(path).toLowerCase();
  if (/^\.html?$/.test(type)) return inMarkup(markupIn(bytes), true);
  const isGlb = bytes.length > 20 && bytes.toString('latin1', 0, 4) === 'glTF';
  const text = textIn(isGlb ? bytes.subarray(20, 20 + bytes.readUInt32LE(12)) : bytes.subarray(0, 256));
  if (!isGlb && text.includes('\0')) return { mentions: [], words: '' };
  const whole = isGlb ? text : textIn(bytes);
  if (type === '.css') return { mentions: inStyles(whole), words: '' };
  if (/^\.[cm]?js$/.test(type)) return { mentions: inScript(whole), words: whole };
  if (/^\s*</.test(whole)) return inMarkup(whole, false);
  try {
    return inJson(whole.replace(/\0+$/, ''));
  } catch {
    // Such as dialogue. The kit reports a damaged model or map when it loads it.
    return {
      mentions: [
        ...inScript(whole),
        ...whole
          .split(/[\s=]+/)
          .filter((word) => /\w\.\w/.test(word))
          .map(as('guess')),
      ],
      words: '',
    };
  }
}
