import type { MarkupBackend } from '../backend/markup-backend.js';
import { authoredAttributes, authoredChildren } from './authored.js';

const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const RAW_TEXT = /^(script|style)$/;
/** Tags in which the space between children shows, although they have no text of their own. */
const INLINE = /^(pre|textarea|p|h\d|a|b|i|em|strong|small|span|label|button|li|td|th)$/;
const INDENT = '  ';

const escaped = (text: string): string => text.replace(/&(?=[#\w])/g, '&amp;').replaceAll('\u00a0', '&nbsp;');
const isBlank = (node: Node): boolean => node instanceof Text && !/[^ \t\r\n]/.test(node.data);

function serializeLeaf(node: Node): string {
  const text = node.nodeValue ?? '';
  if (node instanceof Comment) return `<!--${text}-->`;
  return RAW_TEXT.test(node.parentElement?.localName ?? '') ? text : escaped(text).replaceAll('<', '&lt;');
}

/** @param indent - Null inside running text, which is kept as it is. */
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
    // The author's empty lines stay.
    else if (lines.at(-1) && /\n\s*\n/.test(child.nodeValue ?? '')) lines.push('');
  }
  if (lines.at(-1) === '') lines.pop();
  return lines.length ? `${start}\n${lines.join('\n')}\n${indent}</${tag}>` : `${start}</${tag}>`;
}

/** An element as the page would write it: indented, and without what the kit has stamped, spawned or written. */
export function markupOf(backend: MarkupBackend, element: Element): string {
  return serialize(backend, element, '');
}

/** The prefabs that a stage may stamp and does not hold. */
export function templatesBeside({ stage, tags }: MarkupBackend): HTMLTemplateElement[] {
  const kit = [...tags].join();
  return [...(stage.getRootNode() as ParentNode).querySelectorAll('template')].filter(
    (template) => template.id && !template.closest('hybrid-stage') && template.content.querySelector(kit),
  );
}
