import type { MarkupBackend } from '../backend/markup-backend.js';
import { authoredAttributes, authoredChildren } from './authored.js';

const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const RAW_TEXT = /^(script|style)$/;
/** Tags in which whitespace between children is significant, even if they have no text of their own. */
const INLINE = /^(pre|textarea|p|h\d|a|b|i|em|strong|small|span|label|button|li|td|th)$/;
const INDENT = '  ';

const escaped = (text: string): string => text.replace(/&(?=[#\w])/g, '&amp;').replaceAll('\u00a0', '&nbsp;');
const isBlank = (node: Node): boolean => node instanceof Text && !/[^ \t\r\n]/.test(node.data);

function serializeLeaf(node: Node): string {
  const text = node.nodeValue ?? '';
  if (node instanceof Comment) return `<!--${text}-->`;
  return RAW_TEXT.test(node.parentElement?.localName ?? '') ? text : escaped(text).replaceAll('<', '&lt;');
}

/** @param indent - Null inside inline text, whose whitespace is preserved. */
function serialize(backend: MarkupBackend, node: Node, indent: string | null): string {
  if (!(node instanceof Element)) return serializeLeaf(node);
  const tag = node.localName;
  const attributes = [...authoredAttributes(backend, node)].map(([name, value]) =>
    value ? ` ${name}="${escaped(value).replaceAll('"', '&quot;')}"` : ` ${name}`,
  );
  const start = `<${tag}${attributes.join('')}>`;
  if (VOID.test(tag)) return start;
  const children = authoredChildren(backend, node);
  const hasText = children.some((child) => child instanceof Text && !isBlank(child));
  const mayBreak = indent !== null && !INLINE.test(tag) && (!hasText || backend.stage === node);
  if (!mayBreak) return `${start}${children.map((child) => serialize(backend, child, null)).join('')}</${tag}>`;
  const lines: string[] = [];
  for (const child of children) {
    if (!isBlank(child)) lines.push(indent + INDENT + serialize(backend, child, indent + INDENT).trim());
    // Keep the author's blank lines.
    else if (lines.at(-1) && /\n\s*\n/.test(child.nodeValue ?? '')) lines.push('');
  }
  if (lines.at(-1) === '') lines.pop();
  return lines.length ? `${start}\n${lines.join('\n')}\n${indent}</${tag}>` : `${start}</${tag}>`;
}

/** Serializes an element as indented HTML, without the nodes and attributes that the kit added. */
export function markupOf(backend: MarkupBackend, element: Element): string {
  return serialize(backend, element, '');
}

/** The prefab templates that are outside every stage, and that this stage can instantiate. */
export function templatesBeside({ stage, tags }: MarkupBackend): HTMLTemplateElement[] {
  const kit = [...tags].join();
  return [...(stage.getRootNode() as ParentNode).querySelectorAll('template')].filter(
    (template) => template.id && !template.closest('hybrid-stage') && template.content.querySelector(kit),
  );
}
