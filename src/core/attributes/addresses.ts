import { declarationsOf } from './attribute.js';

/** The attributes of an element class that hold a file's address: those declared so, and any `src` or `texture`. */
export function addressAttributesOf(type: object | undefined): string[] {
  return [...declarationsOf(type ?? Object).values()]
    .filter(({ name, parser }) => parser.isAddress || name === 'src' || name === 'texture')
    .map(({ name }) => name);
}
