import { align } from '../align.js';
import {
  byKey,
  changedAttributes,
  deletedNodes,
  describe,
  unmovedKeys,
  type EditedNode,
  type FileEdits,
} from '../file-edits.js';
import type { SourceNode } from './source-tree.js';

/** What a file's edits mean for each node of its source. */
export class Plan {
  /** The source of each old node that was found, by key. */
  readonly sources: ReadonlyMap<number, SourceNode>;
  /** The nodes that are deleted, or written somewhere else. */
  readonly cut = new Set<SourceNode>();
  readonly attributes = new Map<SourceNode, ReadonlyMap<string, string | null>>();
  readonly texts = new Map<SourceNode, string>();
  /** The new and moved nodes that come first in a parent. */
  readonly first = new Map<SourceNode, EditedNode[]>();
  /** The new and moved nodes that follow a sibling. */
  readonly following = new Map<SourceNode, EditedNode[]>();
  /** The names of the edited nodes that are not in the file, such as those that a script has made. */
  readonly missing = new Set<string>();
  readonly #before: ReadonlyMap<number, EditedNode>;

  constructor(edits: FileEdits, root: SourceNode) {
    this.sources = align(edits.before, root);
    this.#before = byKey(edits.before);
    this.#visit(edits.after, true);
    for (const node of deletedNodes(edits)) this.#cut(node);
  }

  isNew({ key }: EditedNode): boolean {
    return !this.#before.has(key);
  }

  #cut(node: EditedNode): void {
    const source = this.sources.get(node.key);
    if (source) this.cut.add(source);
    else this.missing.add(describe(node));
  }

  /** @param isPlaced - For a new node, whether its parent is in the file. */
  #visit(node: EditedNode, isPlaced: boolean): void {
    const old = this.#before.get(node.key);
    const source = this.sources.get(node.key);
    if (old) this.#compare(old, node, source);
    const unmoved = unmovedKeys(old, node);
    const takesChildren = old ? source !== undefined : isPlaced;
    const siblings = new Set(node.children && source?.children);
    let run: EditedNode[] = [];
    if (source && node.children) this.first.set(source, run);
    for (const child of node.children ?? []) {
      const its = this.sources.get(child.key);
      if (unmoved.has(child.key)) {
        if (its && siblings.has(its)) this.following.set(its, (run = []));
      } else if (takesChildren) {
        if (!this.isNew(child)) this.#cut(child);
        run.push(child);
      } else if (old) this.missing.add(describe(old));
      this.#visit(child, takesChildren);
    }
  }

  #compare(old: EditedNode, node: EditedNode, source: SourceNode | undefined): void {
    const changes = changedAttributes(old, node);
    if (changes.size && source?.startTag) this.attributes.set(source, changes);
    else if (old.text !== node.text && source) this.texts.set(source, node.text ?? '');
    else if (changes.size || old.text !== node.text) this.missing.add(describe(old));
  }
}
