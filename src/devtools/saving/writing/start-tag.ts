import type { SourceText, Span } from './source-text.js';
import { insertion, type Splice } from './splices.js';
import { attributeMarkup, escaped } from './syntax.js';

/** An attribute as it is written. parse5 locates neither the value nor a repeated attribute. */
export interface WrittenAttribute extends Span {
  readonly name: string;
  /** The white space before it. */
  readonly gap: string;
  /** With its quotes. Undefined for a bare name. */
  readonly value: string | undefined;
}

const TAG_NAME = /<[^ \t\n\f\r/>]+/y;
const ATTRIBUTE =
  /([ \t\n\f\r/]*)([^ \t\n\f\r/>][^ \t\n\f\r/>=]*)(?:[ \t\n\f\r]*=[ \t\n\f\r]*("[^"]*"|'[^']*'|[^ \t\n\f\r>]*))?/y;
const NEEDS_NO_QUOTES = /^[\w#.:%-]+$/;

const nameEnd = (source: SourceText, { start }: Span): number => start + (source.matchAt(TAG_NAME, start)?.length ?? 0);

export function attributesIn(source: SourceText, startTag: Span): WrittenAttribute[] {
  const attributes: WrittenAttribute[] = [];
  ATTRIBUTE.lastIndex = nameEnd(source, startTag);
  for (let match; (match = ATTRIBUTE.exec(source.text));) {
    const [, gap, name, value] = match;
    attributes.push({
      name: name.toLowerCase(),
      gap,
      value,
      start: match.index + gap.length,
      end: ATTRIBUTE.lastIndex,
    });
  }
  return attributes;
}

/** Writes a new value in the quotes that the old one has, or with none if it had none and needs none. */
function rewrite(source: SourceText, { value: old, end }: WrittenAttribute, value: string): Splice {
  const quote = /^["']/.exec(old ?? '')?.[0] ?? (old && NEEDS_NO_QUOTES.test(value) ? '' : '"');
  const text = quote ? quote + escaped(source, value, quote) + quote : value;
  return { start: end - (old?.length ?? 0), end, pieces: [old === undefined ? `=${text}` : text] };
}

/**
 * The splices that set or, for null, remove attributes.
 * @param shift - Gives a line's new indentation.
 */
export function attributeSplices(
  source: SourceText,
  startTag: Span,
  changes: ReadonlyMap<string, string | null>,
  shift: (indent: string) => string,
): Splice[] {
  const written = attributesIn(source, startTag);
  const last = written.at(-1);
  /** Whether the tag goes on at once after an attribute, as in `a="1"/>`. An unquoted value would swallow that. */
  const isCrowded = (end: number): boolean => !/[ \t\n\f\r>]/.test(source.text[end]);
  const splices: Splice[] = [];
  for (const [name, value] of changes) {
    const copies = written.filter((each) => each.name === name.toLowerCase());
    if (value === null) {
      for (const { start, end, gap } of copies)
        splices.push({ start: isCrowded(end) ? start : start - gap.length, end, pieces: [] });
    } else if (copies.length) splices.push(rewrite(source, copies[0], value));
    else {
      // A tag that has one attribute a line gets another line.
      const indent = last && written.length > 1 ? source.indentAt(last.start) : null;
      const gap = indent === null ? ' ' : source.lineEnd + shift(indent);
      splices.push(insertion(last?.end ?? nameEnd(source, startTag), [gap + attributeMarkup(source, name, value)]));
    }
  }
  // What is added comes after a change to the last attribute, which may be at the same offset.
  const isAdded = ({ pieces }: Splice): number => Number(/^\s/.test((pieces[0] as string | undefined) ?? ''));
  return splices.sort((a, b) => isAdded(a) - isAdded(b));
}
