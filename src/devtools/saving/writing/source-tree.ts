import { html, parse, parseFragment, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import type { Complete } from '../align.js';
import { isSignificant, TEXT } from '../file-edits.js';
import type { Span } from './source-text.js';
import { VOID } from './syntax.js';

/** An element or a text of a file. Its span has no white space at either end. */
export interface SourceNode extends Complete<SourceNode>, Span {
  /** Missing if the parser has implied the element, as it does with `<body>`. */
  readonly startTag?: Span;
  /** Whether the element's end tag is left out. */
  readonly isOpen?: boolean;
  /** Where its end tag and the comments in it begin. */
  readonly marks?: readonly number[];
  /** A text's span with its white space. */
  readonly whole?: Span;
}

const WHITE_SPACE = /[ \t\n\f\r]/;
/** The parser joins the text after these end tags to the text before them. */
const PAGE_END = /<\/(body|html)\s*>[^]*/i;

function textNode({ value, sourceCodeLocation }: Tree.TextNode, source: string): SourceNode {
  const { startOffset = 0, endOffset = 0 } = sourceCodeLocation ?? {};
  const written = source.slice(startOffset, endOffset);
  const length = PAGE_END.test(value) ? written.length : written.replace(PAGE_END, '').length;
  const whole = { start: startOffset, end: startOffset + length };
  let { start, end } = whole;
  while (start < end && WHITE_SPACE.test(source[start])) start++;
  while (start < end && WHITE_SPACE.test(source[end - 1])) end--;
  return { tag: TEXT, text: value, children: [], start, end, whole };
}

/** Parses a page, or a fetched file, as a browser does. Comments and blank texts are left out. */
export function parseSource(source: string, isPage: boolean): SourceNode {
  /** The parser copies an unclosed `<b>` into later paragraphs, with its location. */
  const seenStarts = new Set<number>();

  function contentOf({ childNodes }: Tree.ParentNode): { children: SourceNode[]; marks: number[]; end: number } {
    const [children, marks]: [SourceNode[], number[]] = [[], []];
    let end = 0;
    for (const node of childNodes) {
      const child = 'tagName' in node ? elementNode(node) : 'value' in node ? textNode(node, source) : null;
      if (child && isSignificant(child)) {
        children.push(child);
        end = Math.max(end, child.end);
      } else if (!child && node.sourceCodeLocation) {
        marks.push(node.sourceCodeLocation.startOffset);
        end = Math.max(end, node.sourceCodeLocation.endOffset);
      }
    }
    return { children, marks, end };
  }

  function elementNode(node: Tree.Element): SourceNode {
    const { startTag: opening, endTag } = node.sourceCodeLocation ?? {};
    const isWritten = opening !== undefined && !seenStarts.has(opening.startOffset);
    if (opening) seenStarts.add(opening.startOffset);
    const startTag = isWritten ? { start: opening.startOffset, end: opening.endOffset } : undefined;
    const { children, marks, end: contentEnd } = contentOf((node as Partial<Tree.Template>).content ?? node);
    const end = endTag?.endOffset ?? Math.max(contentEnd, startTag?.end ?? 0);
    const closesItself =
      node.namespaceURI === html.NS.HTML ? VOID.test(node.tagName) : source.endsWith('/>', startTag?.end);
    return {
      tag: node.tagName,
      attributes: node.attrs.map(({ prefix, name, value }) => [prefix ? `${prefix}:${name}` : name, value]),
      children,
      start: startTag?.start ?? children[0]?.start ?? end,
      end,
      startTag,
      isOpen: isWritten && !endTag && !closesItself,
      marks: endTag ? [...marks, endTag.startOffset] : marks,
    };
  }

  const { children } = contentOf((isPage ? parse : parseFragment)(source, { sourceCodeLocationInfo: true }));
  return { tag: '#root', children, start: 0, end: source.length };
}
