// The unsaved edits of a file, as plain data. Drafts store them in this form.

export const TEXT = '#text';
export const COMMENT = '#comment';

/** An element, a text or a comment, from any source. A template's content counts as its children. */
export interface Shape {
  /** An element's name, `TEXT` or `COMMENT`. */
  readonly tag: string;
  readonly attributes?: readonly (readonly [name: string, value: string])[];
  readonly text?: string;
  readonly children?: readonly Shape[];
}

export interface EditedNode extends Shape {
  /** The same in `before` and in `after`. A key that only `after` has is new, and one that only `before` has is deleted. */
  readonly key: number;
  /** In `after`, true for an old node that an editor has moved. */
  readonly moved?: true;
  /** Left out where nothing inside has been edited. Only a new element lists its comments and blank texts. */
  readonly children?: readonly EditedNode[];
}

/**
 * Two trees that differ only by what the editors did. What the page's own scripts have done is on both sides alike, so
 * `before` may differ from the file.
 */
export interface FileEdits {
  readonly url: string;
  /** A page's trees are those of a document. A fetched file's are those of a template's content. */
  readonly kind: 'page' | 'fetched';
  readonly before: EditedNode;
  readonly after: EditedNode;
}

export const isElement = ({ tag }: Shape): boolean => !tag.startsWith('#');

/** False for a comment, and for a text that is only white space. */
export function isSignificant({ tag, text = '' }: Shape): boolean {
  return tag === TEXT ? /[^ \t\n\f\r]/.test(text) : tag !== COMMENT;
}

export function attributeOf({ attributes }: Shape, name: string): string | null {
  return attributes?.find(([each]) => each === name)?.[1] ?? null;
}

/** A node's name in messages. */
export function describe(node: Shape): string {
  if (node.tag === TEXT) return `the text "${node.text?.trim().slice(0, 30)}"`;
  const id = attributeOf(node, 'id');
  return isElement(node) ? `<${node.tag}${id ? ` id="${id}"` : ''}>` : 'the file';
}

/** The attributes that differ, with their values in `after`. Null means removed. */
export function changedAttributes(before: Shape, after: Shape): Map<string, string | null> {
  const [old, now] = [new Map(before.attributes), new Map(after.attributes)];
  const names = [...new Set([...old.keys(), ...now.keys()])].filter((name) => old.get(name) !== now.get(name));
  return new Map(names.map((name) => [name, now.get(name) ?? null]));
}

/** Every node of a tree by its key, in document order. */
export function byKey(node: EditedNode, nodes = new Map<number, EditedNode>()): Map<number, EditedNode> {
  nodes.set(node.key, node);
  for (const child of node.children ?? []) byKey(child, nodes);
  return nodes;
}

/** The keys of the children that need not move. One that was moved and has come back to its place is among them. */
export function unmovedKeys(before: EditedNode | undefined, after: EditedNode): Set<number> {
  const places = new Map(before?.children?.map(({ key }, place) => [key, place]));
  const fixed = (after.children ?? []).filter(({ key, moved }) => !moved && places.has(key));
  const keys = new Set<number>();
  let [last, passed] = [-1, 0];
  for (const child of after.children ?? []) {
    const place = places.get(child.key) ?? -1;
    if (child === fixed[passed]) passed++;
    const limit = places.get(fixed[passed]?.key) ?? Infinity;
    if (place <= last || place > limit) continue;
    keys.add(child.key);
    last = place;
  }
  return keys;
}

/** The outermost nodes that are in `before` and not in `after`. */
export function deletedNodes({ before, after }: FileEdits): EditedNode[] {
  const kept = byKey(after);
  return [...byKey(before).values()]
    .filter(({ key }) => kept.has(key))
    .flatMap(({ children = [] }) => children.filter(({ key }) => !kept.has(key)));
}
