import type { SourceText } from './source-text.js';

export const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
export const RAW_TEXT = /^(script|style)$/;
/** Tags in which the white space at the start of a line is content. */
export const VERBATIM = /^(script|style|pre|textarea)$/;
/** Tags in which white space between children shows, even if they have no text of their own. */
export const INLINE = /^(pre|textarea|p|h\d|a|b|i|em|strong|small|span|label|button|li|td|th)$/;

const NAMED: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '"': '&quot;', '\u00a0': '&nbsp;' };
const reference = (letter: string): string => NAMED[letter] ?? `&#${letter.codePointAt(0)};`;

/** Text where references do not work: in a comment, a script or a style sheet. */
export function raw({ lineEnd }: SourceText, text: string): string {
  return text.replaceAll('\n', lineEnd);
}

/** @param ender - The sign that would end the text: `<`, or an attribute's quote. */
export function escaped(source: SourceText, text: string, ender: string): string {
  const safe = text.replace(/&(?=[#\w])|[\r\u00a0]/g, reference).replaceAll(ender, reference);
  return raw(source, source.takesUnicode ? safe : safe.replace(/[\u0080-\u{10ffff}]/gu, reference));
}

export function attributeMarkup(source: SourceText, name: string, value: string): string {
  return value ? `${name}="${escaped(source, value, '"')}"` : name;
}
