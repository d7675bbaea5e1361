import { templateHolding } from '../../assets/formats/markup-files.js';
import type { Change } from '../editing/saver.js';
import { isSignificant, type EditedNode, type FileEdits, type Shape } from './file-edits.js';

/** Reads the DOM without what the kit has instantiated or written. */
export interface AuthoredDom {
  childrenOf(element: Element): readonly Node[];
  attributesOf(element: Element): Map<string, string>;
}

interface State {
  readonly attributes: Map<string, string>;
  text: string;
  moved?: true;
  /** Null until something inside is edited. */
  children: Entry[] | null;
}

interface Entry {
  readonly key: number;
  readonly node: Node;
  parent: Entry | null;
  /** Null for a node that an editor has added. */
  readonly before: State | null;
  readonly after: State;
}

/** A node as it is now, without its children. */
export function shapeOf(node: Node): Shape {
  if (node instanceof Element)
    return { tag: node.localName, attributes: [...node.attributes].map(({ name, value }) => [name, value]) };
  return node instanceof CharacterData ? { tag: node.nodeName, text: node.data } : { tag: '#root' };
}

/** The elements, texts and comments in a node. */
export function childrenIn(dom: AuthoredDom, node: Node): Node[] {
  const nodes = node instanceof Element ? dom.childrenOf(node) : [...node.childNodes];
  return nodes.filter((child) => child instanceof Element || child instanceof Text || child instanceof Comment);
}

/** The node that holds a node's children. */
export function containerOf(node: Node): ParentNode {
  return node instanceof HTMLTemplateElement ? node.content : (node as ParentNode);
}

function templateIn(root: ParentNode, content: Node): HTMLTemplateElement | undefined {
  for (const template of root.querySelectorAll('template')) {
    const found = template.content === content ? template : template.content && templateIn(template.content, content);
    if (found) return found;
  }
  return undefined;
}

/** The element that stands for a parent node: a fragment has a template, and a shadow root a host. */
function ownerOf(parent: Node, file: Node): Node | undefined {
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof DocumentFragment ? templateIn(containerOf(file), parent) : parent;
}

/** The inert template of the fetched file that a node is in. */
export function fileTemplateOf(node: Node): Node {
  const holder = templateHolding(node.getRootNode());
  return holder ? fileTemplateOf(holder) : node;
}

/** White space that an editor adds between old siblings is no edit, since the file's own layout is followed. */
function listed({ before }: Entry, children: readonly Entry[]): readonly Entry[] {
  const counts = ({ before, node, after }: Entry): boolean =>
    before !== null || node instanceof Element || isSignificant({ tag: node.nodeName, text: after.text });
  return before ? children.filter(counts) : children;
}

function differs(entry: Entry): boolean {
  const { before, after } = entry;
  if (!before) return false;
  if (before.text !== after.text || before.attributes.size !== after.attributes.size) return true;
  if ([...before.attributes].some(([name, value]) => after.attributes.get(name) !== value)) return true;
  const [old, now] = [before.children ?? [], listed(entry, after.children ?? [])];
  return old.length !== now.length || old.some((child, i) => child !== now[i]);
}

function insert(list: Entry[], entry: Entry, next: Entry | undefined): void {
  const place = next ? list.indexOf(next) : -1;
  list.splice(place < 0 ? list.length : place, 0, entry);
}

/**
 * The edits of one file since it was loaded or saved. It copies a node's siblings and ancestors when the node is first
 * edited, and from then on follows only the reported changes, so nothing that the game or a script does gets in.
 */
export class Journal {
  readonly url: string;
  readonly #dom: AuthoredDom;
  readonly #root: Entry;
  readonly #entries = new WeakMap<Node, Entry>();
  readonly #touched = new Set<Entry>();
  #keys = 0;

  /** @param root - A document, or the inert template of a fetched file. */
  constructor(url: string, root: Node, dom: AuthoredDom) {
    this.url = url;
    this.#dom = dom;
    this.#root = this.#existing(root, null);
  }

  get root(): Node {
    return this.#root.node;
  }

  get unsaved(): boolean {
    for (const entry of this.#touched) {
      if (differs(entry)) return true;
      this.#touched.delete(entry);
    }
    return false;
  }

  get edits(): FileEdits {
    const tree = (entry: Entry, side: 'before' | 'after'): EditedNode => {
      const { key, node } = entry;
      const { attributes, text, children, moved } = entry[side] as State;
      if (node instanceof CharacterData) return { key, tag: node.nodeName, text, moved };
      const own =
        node === this.root
          ? { tag: '#root' }
          : { tag: (node as Element).localName, attributes: [...attributes], moved };
      return { key, ...own, ...(children && { children: listed(entry, children).map((child) => tree(child, side)) }) };
    };
    const kind = this.root instanceof Document ? 'page' : 'fetched';
    return { url: this.url, kind, before: tree(this.#root, 'before'), after: tree(this.#root, 'after') };
  }

  /** Call it before the change is made. */
  record(change: Change): void {
    if (change.kind === 'place') return this.#place(change);
    // A node that is in no file is read when it is inserted.
    const entry = this.#reach(change.node);
    if (!entry) return;
    const { before, after } = entry;
    this.#touched.add(entry);
    if (change.kind === 'text') {
      if (before?.text === after.text) before.text = change.from;
      if (!before && entry.parent) this.#touched.add(entry.parent);
      after.text = change.to;
      return;
    }
    const write = ({ attributes }: State, value: string | null): unknown =>
      value === null ? attributes.delete(change.name) : attributes.set(change.name, value);
    // A script may have changed the value since it was copied, and an undo goes back to the script's.
    if (before && before.attributes.get(change.name) === after.attributes.get(change.name)) write(before, change.from);
    write(after, change.to);
  }

  #place({ node, from, to }: Extract<Change, { kind: 'place' }>): void {
    const known = from ? this.#reach(node) : this.#entries.get(node);
    if (known) this.#detach(known);
    const parent = to && this.#reachParent(to.parent);
    if (!parent) return;
    const siblings = this.#open(parent);
    const entry = known ?? this.#added(node);
    entry.parent = parent;
    insert(siblings, entry, this.#firstChildFrom(to.before, parent, entry));
    this.#touched.add(parent);
  }

  #detach(entry: Entry): void {
    const { parent } = entry;
    if (!parent) return;
    parent.after.children?.splice(parent.after.children.indexOf(entry), 1);
    this.#touched.add(parent);
    entry.parent = null;
    if (entry.before) entry.after.moved = true;
  }

  /** The first of a DOM node and its later siblings that is known as a child of `parent`. */
  #firstChildFrom(node: Node | null, parent: Entry, except?: Entry): Entry | undefined {
    for (let at = node; at; at = at.nextSibling) {
      const entry = this.#entries.get(at);
      if (entry?.parent === parent && entry !== except) return entry;
    }
    return undefined;
  }

  #reachParent(parent: Node): Entry | null {
    const owner = this.#entries.has(parent) ? parent : ownerOf(parent, this.root);
    return owner ? this.#reach(owner) : null;
  }

  /** A node's entry. Null if the node is not in this file. */
  #reach(node: Node): Entry | null {
    const known = this.#entries.get(node);
    if (known) return known;
    const parent = node.parentNode && this.#reachParent(node.parentNode);
    if (!parent) return null;
    const siblings = this.#open(parent);
    const copied = this.#entries.get(node);
    if (copied) return copied;
    // It is a blank text, or a script has added it since its siblings were copied.
    const old = isSignificant(shapeOf(node)) ? parent.before?.children : null;
    const entry = old ? this.#existing(node, parent) : this.#added(node);
    entry.parent = parent;
    const next = this.#firstChildFrom(node.nextSibling, parent);
    for (const list of old ? [old, siblings] : [siblings]) insert(list, entry, next);
    return entry;
  }

  #open(entry: Entry): Entry[] {
    if (entry.after.children) return entry.after.children;
    const children = childrenIn(this.#dom, entry.node)
      .filter((child) => !this.#entries.has(child) && (child instanceof Element || isSignificant(shapeOf(child))))
      .map((child) => this.#existing(child, entry));
    (entry.before as State).children = [...children];
    return (entry.after.children = children);
  }

  #existing(node: Node, parent: Entry | null): Entry {
    const { attributes, text = '' } = shapeOf(node);
    const state = (): State => ({ attributes: new Map(attributes), text, children: null });
    return this.#register({ key: this.#keys++, node, parent, before: state(), after: state() });
  }

  /** Copies a new node whole. It may hold old ones, as a new group does. */
  #added(node: Node): Entry {
    const attributes = node instanceof Element ? this.#dom.attributesOf(node) : new Map<string, string>();
    const after: State = { attributes, text: node.nodeValue ?? '', children: null };
    const entry = this.#register({ key: this.#keys++, node, parent: null, before: null, after });
    after.children = childrenIn(this.#dom, node).map((child) => {
      const its = this.#entries.get(child) ?? this.#added(child);
      this.#detach(its);
      its.parent = entry;
      return its;
    });
    return entry;
  }

  #register(entry: Entry): Entry {
    this.#entries.set(entry.node, entry);
    if (entry.node instanceof HTMLTemplateElement) this.#entries.set(entry.node.content, entry);
    return entry;
  }
}
