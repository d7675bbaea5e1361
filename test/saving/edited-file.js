import { containerOf, Journal } from '../../src/devtools/saving/journal.js';
import { patchFile } from '../../src/devtools/saving/writing/patch.js';

/** These files are on no stage, so all their nodes are authored. */
export const dom = {
  childrenOf: (element) => [...containerOf(element).childNodes],
  attributesOf: (element) => new Map([...element.attributes].map(({ name, value }) => [name, value])),
};

export const isPage = (text) => /^\s*<!doctype/i.test(text);

/** A page's document, or a fetched file's template, as the browser parses it. */
export function parsed(text) {
  if (isPage(text)) return new DOMParser().parseFromString(text, 'text/html');
  return Object.assign(document.createElement('template'), { innerHTML: text });
}

/** In document order, with those in templates. */
export const elementsIn = (node) => [...containerOf(node).children].flatMap((child) => [child, ...elementsIn(child)]);

/** A node's elements, attributes and words, one a line. */
export function outline(node, indent = '') {
  const lines = [];
  let text = '';
  for (const child of [...containerOf(node).childNodes, null]) {
    if (child instanceof Text) text += child.data;
    if (child && !(child instanceof Element)) continue;
    if (text.trim()) lines.push(indent + text.trim().replace(/\s+/g, ' '));
    text = '';
    if (!child) break;
    const attributes = [...dom.attributesOf(child)].sort();
    lines.push(`${indent}<${child.localName}> ${JSON.stringify(attributes)}`, ...outline(child, `${indent} `));
  }
  return lines;
}

/** A file that is edited as the editors do it. */
export class EditedFile {
  #undo = [];

  constructor(text) {
    this.root = parsed(text);
    this.journal = new Journal('https://example.test/index.html', this.root, dom);
  }

  find(selector) {
    return elementsIn(this.root).find((element) => element.matches(selector));
  }

  set(node, name, to) {
    const from = node.getAttribute(name);
    this.journal.record({ kind: 'attribute', node, name, from, to });
    if (to === null) node.removeAttribute(name);
    else node.setAttribute(name, to);
    this.#undo.push(() => this.set(node, name, from));
  }

  setText(node, to) {
    const from = node.data;
    this.journal.record({ kind: 'text', node, from, to });
    node.data = to;
    this.#undo.push(() => this.setText(node, from));
  }

  move(node, to) {
    const from = node.parentNode && { parent: node.parentNode, before: node.nextSibling };
    this.journal.record({ kind: 'place', node, from, to });
    if (to) to.parent.insertBefore(node, to.before);
    else node.remove();
    this.#undo.push(() => this.move(node, from));
  }

  /** Inserts markup, or moves an element. */
  put(what, parent, before = null) {
    const node = typeof what === 'string' ? parsed(what).content.firstElementChild : what;
    this.move(node, { parent: containerOf(parent), before });
    return node;
  }

  undoAll() {
    for (const undo of this.#undo.splice(0).reverse()) undo();
  }

  /** The edits pass through JSON, as a draft's do. */
  get edits() {
    return JSON.parse(JSON.stringify(this.journal.edits));
  }

  savedInto(text) {
    const { bytes, missing } = patchFile(new TextEncoder().encode(text), 'utf-8', this.edits);
    return { text: new TextDecoder().decode(bytes), missing };
  }
}
