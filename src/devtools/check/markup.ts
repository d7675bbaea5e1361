import { parse, parseFragment, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { nearMiss } from '../../core/diagnostics/suggest.js';

export interface Place {
  readonly line: number;
  readonly column: number;
}

export interface Attribute extends Place {
  readonly value: string;
}

/** An element as written in the source. The content of a `<template>` counts as its children. */
export class Tag {
  readonly name: string;
  readonly file: URL;
  readonly parent: Tag | null;
  readonly children: Tag[] = [];
  readonly attributes = new Map<string, Attribute>();
  readonly place: Place;
  /** How the tag is closed. HTML ignores a self-closing slash. */
  readonly end: 'tag' | 'slash' | 'none';
  /** The misspelt end tag that was meant to close it. */
  misspeltEnd: Attribute | null = null;
  /** Whether it is SVG or MathML. */
  readonly foreign: boolean;
  readonly text: string;

  constructor(node: Tree.Element, parent: Tag | null, file: URL, source: string) {
    const { startTag, endTag, attrs } = node.sourceCodeLocation ?? {};
    this.name = node.tagName;
    this.file = file;
    this.parent = parent;
    this.place = { line: startTag?.startLine ?? 1, column: startTag?.startCol ?? 1 };
    const slashed = startTag && /[\s"']\/>$|^<[^\s]+\/>$/.test(source.slice(startTag.startOffset, startTag.endOffset));
    this.end = endTag ? 'tag' : slashed ? 'slash' : 'none';
    this.foreign = !node.namespaceURI.endsWith('xhtml');
    this.text = node.childNodes.map((child) => ('value' in child ? child.value : '')).join('');
    for (const { name, value } of node.attrs) {
      const at = attrs?.[name];
      this.attributes.set(name, { value, ...(at ? { line: at.startLine, column: at.startCol } : this.place) });
    }
  }

  /** An attribute's trimmed value; empty if the attribute is missing. */
  get(name: string): string {
    return this.attributes.get(name)?.value.trim() ?? '';
  }

  /** Reads a boolean attribute. */
  is(name: string): boolean {
    return this.attributes.has(name) && this.get(name).toLowerCase() !== 'false';
  }

  /** The nearest ancestor that passes a test. */
  closestAncestor(test: (tag: Tag) => boolean): Tag | null {
    for (let at = this.parent; at; at = at.parent) if (test(at)) return at;
    return null;
  }
}

/** Gives each end tag whose name no start tag has to the last unclosed tag before it that has a name like it. */
function findMisspeltEnds(source: string, tags: readonly Tag[]): void {
  const unclosed = tags.filter(({ end }) => end === 'none');
  const names = new Set(tags.map(({ name }) => name.toLowerCase()));
  const unclosedNames = [...new Set(unclosed.map(({ name }) => name))];
  const waiting = new Map(unclosedNames.map((name) => [name, [] as Tag[]]));
  let next = 0;
  for (const [i, text] of source.split(/\r\n?|\n/).entries()) {
    for (const { 1: value, index } of text.matchAll(/<\/([\w-]+)/g)) {
      const [line, column] = [i + 1, index + 1];
      const isEarlier = ({ place }: Tag): boolean => (place.line - line || place.column - column) < 0;
      for (; next < unclosed.length && isEarlier(unclosed[next]); next++)
        waiting.get(unclosed[next].name)?.push(unclosed[next]);
      const meant = !names.has(value.toLowerCase()) && nearMiss(value, unclosedNames);
      const tag = meant && waiting.get(meant)?.pop();
      if (tag) tag.misspeltEnd = { value, line, column };
    }
  }
}

/** Every tag of some HTML, in document order, nested as a browser would nest them. */
export function tagsIn(source: string, file: URL): Tag[] {
  const isDocument = /^\s*(<!--.*?-->\s*)*<(!doctype|html|head|body)\b/is.test(source);
  const root = (isDocument ? parse : parseFragment)(source, { sourceCodeLocationInfo: true });
  const tags: Tag[] = [];
  // A file with no end tags nests as deep as it is long, so use an explicit stack and not recursion.
  const stack: [Tree.ChildNode, Tag | null][] = [];
  const enter = ({ childNodes }: Tree.ParentNode, parent: Tag | null): void => {
    for (let i = childNodes.length - 1; i >= 0; i--) stack.push([childNodes[i], parent]);
  };
  enter(root, null);
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, parent] = next;
    if (!('tagName' in node)) continue;
    const tag = new Tag(node, parent, file, source);
    parent?.children.push(tag);
    tags.push(tag);
    enter('content' in node ? node.content : node, tag);
  }
  findMisspeltEnds(source, tags);
  return tags;
}

/**
 * The fenced code blocks of a Markdown text in the given languages, padded with blank lines to keep their line numbers.
 */
export function examplesIn(markdown: string, languages: RegExp): string[] {
  return [...markdown.matchAll(/^[ \t]*(`{3,}|~{3,})[ \t]*(\w*).*\r?\n([^]*?)^[ \t]*\1/gm)]
    .filter(([, , language]) => languages.test(language))
    .map(({ 3: code, index }) => '\n'.repeat(markdown.slice(0, index).split('\n').length) + code);
}
