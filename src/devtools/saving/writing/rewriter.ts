import { COMMENT, isElement, isSignificant, TEXT, type EditedNode, type Shape } from '../file-edits.js';
import type { Plan } from './plan.js';
import type { Piece, SourceText } from './source-text.js';
import type { SourceNode } from './source-tree.js';
import { insertion, spliced, type Splice } from './splices.js';
import { attributesIn, attributeSplices } from './start-tag.js';
import { attributeMarkup, escaped, INLINE, raw, RAW_TEXT, VERBATIM, VOID } from './syntax.js';

/** Markup, and the nodes that it should parse to. */
export interface Written {
  readonly pieces: Piece[];
  readonly shapes: Shape[];
}

/** Gives the new indentation of a line in an element that has moved to another depth. */
type Shift = (indent: string) => string;

const UNSHIFTED: Shift = (indent) => indent;
const REST_OF_LINE = /[ \t]*(?=[\r\n]|$)/y;
const WITH_LINE_END = /[ \t]*(\r\n?|\n)?/y;
/** A comment at the end of a line is about that line. */
const TRAILING_COMMENT = /[ \t]*<!--(?:(?!-->).)*-->(?=[ \t]*[\r\n])/y;
const BLANK_LINES = /[ \t]*[\r\n]/y;

const marginsOf = (text: string): string => `${/^\s*/.exec(text)?.[0]}|${text.slice(text.trimEnd().length)}`;
const asLines = (nodes: readonly EditedNode[]): boolean =>
  !nodes.some((node) => node.tag === TEXT && isSignificant(node));

/** Carries out a plan. New markup follows the file's indentation and line ends, and old markup is copied. */
export class Rewriter {
  readonly #source: SourceText;
  readonly #plan: Plan;

  constructor(source: SourceText, plan: Plan) {
    this.#source = source;
    this.#plan = plan;
  }

  /** A node of the file with all its edits. An end tag that was left out is written if `close` is true. */
  copy(node: SourceNode, shift = UNSHIFTED, close = false): Written {
    const splices: Splice[] = [];
    const shape = this.#edit(node, splices, shift, close);
    return { pieces: spliced(node, splices), shapes: [shape] };
  }

  #edit(node: SourceNode, splices: Splice[], outerShift: Shift, close: boolean, parentTag = ''): Shape {
    if (node.tag === TEXT) return this.#editText(node, splices, parentTag);
    const attributes = new Map(node.attributes);
    const changes = this.#plan.attributes.get(node);
    if (changes && node.startTag) splices.push(...attributeSplices(this.#source, node.startTag, changes, outerShift));
    for (const [name, value] of changes ?? []) {
      if (value === null) attributes.delete(name);
      else attributes.set(name, value);
    }
    const shift = VERBATIM.test(node.tag) ? UNSHIFTED : outerShift;
    if (shift !== UNSHIFTED) this.#reindent(node, splices, shift);
    const closing = close && (node.isOpen === true || !node.startTag);
    const children = this.#editChildren(node, splices, shift, closing);
    if (closing && node.isOpen) splices.push(insertion(node.end, [`</${node.tag}>`]));
    return { tag: node.tag, attributes: [...attributes], children };
  }

  #editText(node: SourceNode, splices: Splice[], parentTag: string): Shape {
    const text = this.#plan.texts.get(node);
    if (text === undefined) return node;
    const keepsMargins = marginsOf(text) === marginsOf(node.text ?? '');
    const { start, end } = keepsMargins ? node : (node.whole ?? node);
    const written = keepsMargins ? text.replace(/^[ \t\n\f\r]+|[ \t\n\f\r]+$/g, '') : text;
    splices.push({ start, end, pieces: [this.#textMarkup(written, parentTag)] });
    return { tag: TEXT, text };
  }

  #editChildren(parent: SourceNode, splices: Splice[], shift: Shift, closing: boolean): Shape[] {
    const { cut, first, following } = this.#plan;
    const shapes = this.#insert(first.get(parent), parent, null, splices, shift);
    for (const [i, child] of parent.children.entries()) {
      if (cut.has(child)) {
        splices.push(this.#removal(child));
        continue;
      }
      // What used to end an element that has no end tag may no longer come after it.
      const next = parent.children.at(i + 1);
      const close = Boolean(following.get(child)?.length) || (next ? cut.has(next) : closing);
      shapes.push(this.#edit(child, splices, shift, close, parent.tag));
      for (const shape of this.#insert(following.get(child), parent, child, splices, shift)) shapes.push(shape);
    }
    return shapes;
  }

  /** Removes a node, with its line if it has one to itself. */
  #removal({ start, end }: SourceNode): Splice {
    const source = this.#source;
    const indent = source.indentAt(start);
    const rest = source.matchAt(REST_OF_LINE, end);
    if (indent === null || rest === undefined) return { start, end, pieces: [] };
    const lineStart = start - indent.length;
    if (lineStart === 0) return { start: 0, end: end + (source.matchAt(WITH_LINE_END, end)?.length ?? 0), pieces: [] };
    return { start: this.#endOfLineBefore(lineStart), end: end + rest.length, pieces: [] };
  }

  #endOfLineBefore(lineStart: number): number {
    return lineStart - (this.#source.text.endsWith('\r\n', lineStart) ? 2 : 1);
  }

  /** Inserts nodes after `previous`, or first in the parent. They get lines of their own if their neighbour has one. */
  #insert(
    nodes: readonly EditedNode[] | undefined,
    parent: SourceNode,
    previous: SourceNode | null,
    splices: Splice[],
    shift: Shift,
  ): Shape[] {
    if (!nodes?.length) return [];
    const source = this.#source;
    const neighbour = previous ?? parent.children.at(0);
    const outer = source.indentAt(parent.start);
    let indent = neighbour ? source.indentAt(neighbour.start) : outer === null ? null : outer + source.indentUnit;
    if (!asLines(nodes) || VERBATIM.test(parent.tag) || (neighbour ? !isElement(neighbour) : INLINE.test(parent.tag)))
      indent = null;
    const { pieces, shapes } = this.#writeAll(nodes, indent === null ? null : shift(indent), parent.tag);

    let at = previous?.end ?? parent.startTag?.end ?? neighbour?.start ?? source.text.length;
    const endsOpenParent = parent.isOpen === true && at === parent.end;
    if (indent === null) {
      if (previous?.whole && !endsOpenParent) at = previous.whole.end;
    } else if (previous || parent.startTag) {
      at += source.matchAt(TRAILING_COMMENT, at)?.length ?? 0;
      const endTagFollows = !neighbour && !parent.isOpen && source.matchAt(BLANK_LINES, at) === undefined;
      if (endTagFollows) pieces.push(source.lineEnd + shift(outer ?? ''));
    } else if (neighbour && at > indent.length) at = this.#endOfLineBefore(at - indent.length);
    else if (neighbour) {
      // Nothing comes before the file's first line.
      pieces.splice(0, 1, indent);
      pieces.push(source.lineEnd);
      at = 0;
    }
    splices.push(insertion(at, pieces));
    return shapes;
  }

  /** @param indent - Each node gets a new line with it. Null for no new lines. */
  #writeAll(nodes: readonly EditedNode[], indent: string | null, parentTag: string): Written {
    const all: Written = { pieces: [], shapes: [] };
    for (const node of nodes) {
      const isBlank = node.tag === TEXT && !isSignificant(node);
      const written = indent !== null && isBlank ? null : this.#write(node, indent, parentTag);
      if (!written) continue;
      if (indent !== null) all.pieces.push(this.#source.lineEnd + indent);
      for (const piece of written.pieces) all.pieces.push(piece);
      all.shapes.push(...written.shapes);
    }
    return all;
  }

  #write(node: EditedNode, indent: string | null, parentTag: string): Written | null {
    const source = this.#source;
    const { tag, text = '', attributes = [], children = [] } = node;
    if (tag === TEXT) return { pieces: [this.#textMarkup(text, parentTag)], shapes: [node] };
    if (tag === COMMENT) return { pieces: [`<!--${raw(source, text)}-->`], shapes: [] };
    if (!this.#plan.isNew(node)) return this.#move(node, indent);
    const startTag = `<${[tag, ...attributes.map(([name, value]) => attributeMarkup(source, name, value))].join(' ')}>`;
    const breaks = indent !== null && asLines(children) && !INLINE.test(tag);
    const inside = this.#writeAll(children, breaks ? indent + source.indentUnit : null, tag);
    const beforeEnd = breaks && inside.pieces.length ? source.lineEnd + indent : '';
    return {
      pieces: VOID.test(tag) ? [startTag] : [startTag, ...inside.pieces, `${beforeEnd}</${tag}>`],
      shapes: [{ tag, attributes, children: inside.shapes }],
    };
  }

  #move({ key }: EditedNode, to: string | null): Written | null {
    const node = this.#plan.sources.get(key);
    if (!node) return null;
    const from = this.#source.indentAt(node.start);
    if (from === null || to === null || from === to) return this.copy(node, UNSHIFTED, true);
    return this.copy(node, (indent) => (indent.startsWith(from) ? to + indent.slice(from.length) : indent), true);
  }

  /** Shifts the lines that begin with one of a node's attributes, child elements or comments, or with its end tag. */
  #reindent({ startTag, children, marks = [] }: SourceNode, splices: Splice[], shift: Shift): void {
    const parts = [...(startTag ? attributesIn(this.#source, startTag) : []), ...children.filter(isElement)];
    for (const end of new Set([...parts.map(({ start }) => start), ...marks])) {
      const indent = this.#source.indentAt(end);
      if (indent !== null) splices.push({ start: end - indent.length, end, pieces: [shift(indent)], optional: true });
    }
  }

  #textMarkup(text: string, parentTag: string): string {
    return RAW_TEXT.test(parentTag) ? raw(this.#source, text) : escaped(this.#source, text, '<');
  }
}
