// Makes a draft's edits again, in the DOM of a later page load.
import type { Edits } from '../../editing/saver.js';
import { align, signatureOf, type Complete } from '../align.js';
import {
  attributeOf,
  byKey,
  changedAttributes,
  COMMENT,
  deletedNodes,
  isSignificant,
  TEXT,
  unmovedKeys,
  type EditedNode,
  type FileEdits,
} from '../file-edits.js';
import { childrenIn, containerOf, shapeOf, type AuthoredDom } from '../journal.js';

export interface DomTree extends Complete<DomTree> {
  readonly node: Node;
}

const SVG = 'http://www.w3.org/2000/svg';

export function treeOf(dom: AuthoredDom, node: Node): DomTree {
  const children = childrenIn(dom, node).map((child) => treeOf(dom, child));
  return { ...shapeOf(node), node, children: children.filter(isSignificant) };
}

/** Whether the DOM is as `from` has it, wherever `from` and `to` differ. */
export function shows(root: DomTree, from: EditedNode, to: EditedNode): boolean {
  const found = align(from, root);
  const others = byKey(to);
  const keysIn = (node: EditedNode | undefined): number[] =>
    (node?.children ?? []).filter(isSignificant).map(({ key }) => key);
  return [...byKey(from).values()].filter(isSignificant).every((node) => {
    const [other, match] = [others.get(node.key), found.get(node.key)];
    if (!other || other.text !== node.text) {
      if (!match || signatureOf(match) !== signatureOf(node)) return false;
    } else {
      for (const [name, value] of changedAttributes(other, node))
        if (!match || attributeOf(match, name) !== value) return false;
    }
    const keys = keysIn(node);
    if (!node.children || (other && keys.join() === keysIn(other).join())) return true;
    return match?.children.length === keys.length && keys.every((key, i) => found.get(key) === match.children[i]);
  });
}

function create({ tag, text = '', attributes = [] }: EditedNode, parent: Node): Node {
  if (tag === TEXT) return new Text(text);
  if (tag === COMMENT) return new Comment(text);
  const owner = parent.ownerDocument ?? document;
  const isSvg = tag === 'svg' || (parent instanceof SVGElement && !(parent instanceof SVGForeignObjectElement));
  const element = isSvg ? owner.createElementNS(SVG, tag) : owner.createElement(tag);
  for (const [name, value] of attributes) element.setAttribute(name, value);
  return element;
}

/** Makes the edits whose nodes can be found. A new node that is already there is not added twice. */
export function redo(root: DomTree, draft: FileEdits, edits: Edits): void {
  const found = align(draft.before, root);
  const before = byKey(draft.before);
  const claimed = new Set(found.values());

  /** A new node with all that is new in it. `visit` moves the old ones in once it is in place. */
  const built = new Map<number, Node>();
  const build = (node: EditedNode, parent: Node): Node => {
    const made = create(node, parent);
    built.set(node.key, made);
    for (const child of node.children ?? [])
      if (!before.has(child.key)) containerOf(made).append(build(child, containerOf(made)));
    return made;
  };

  const visit = (node: EditedNode): void => {
    const [old, match] = [before.get(node.key), found.get(node.key)];
    const target = match?.node ?? built.get(node.key);
    if (old && target instanceof Text && old.text !== node.text) edits.setText(target, node.text ?? '');
    if (old && target instanceof Element)
      for (const [name, value] of changedAttributes(old, node)) edits.set(target, name, value);
    if (target && node.children) placeChildren(node, containerOf(target));
    node.children?.forEach(visit);
  };

  const placeChildren = (node: EditedNode, parent: ParentNode): void => {
    const unmoved = unmovedKeys(before.get(node.key), node);
    const spare = (found.get(node.key)?.children ?? []).filter((child) => !claimed.has(child)).map(signatureOf);
    let next: Node | null = null;
    for (const child of node.children?.toReversed() ?? []) {
      const isNew = !before.has(child.key) && !built.has(child.key);
      const twin = isNew && spare.length ? spare.indexOf(signatureOf(child)) : -1;
      if (twin >= 0 && spare.splice(twin, 1)) continue;
      const stays = unmoved.has(child.key) || built.has(child.key);
      const placed = isNew ? build(child, parent) : (found.get(child.key)?.node ?? built.get(child.key));
      if (placed && !stays) edits.move(placed as Element | Text, { parent, before: next });
      if (placed?.parentNode === parent) next = placed;
    }
  };

  visit(draft.after);
  for (const { key } of deletedNodes(draft)) {
    const node = found.get(key)?.node;
    if (node) edits.move(node as Element | Text, null);
  }
}
