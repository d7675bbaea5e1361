// The entry of the part that writes edits into a file's bytes. It has parse5 in it, so it is loaded at the first save.
import { changedAttributes, describe, isSignificant, TEXT, type FileEdits, type Shape } from '../file-edits.js';
import { Plan } from './plan.js';
import { Rewriter } from './rewriter.js';
import { SourceText } from './source-text.js';
import { parseSource } from './source-tree.js';

export interface Patched {
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The names of the edited nodes that are not in the file, and whose edits are therefore left out. */
  readonly missing: readonly string[];
}

/** A node's children, with neighbouring texts joined and stripped of white space. */
function comparableChildren({ children = [] }: Shape): Shape[] {
  const joined: Shape[] = [];
  for (const child of children.filter(isSignificant)) {
    const earlier = child.tag === TEXT && joined.at(-1)?.tag === TEXT ? joined.pop()?.text : '';
    joined.push(child.tag === TEXT ? { tag: TEXT, text: `${earlier}${child.text}`.replace(/\s/g, '') } : child);
  }
  return joined;
}

/** The first node whose children differ between two trees. */
function firstDifference(wanted: Shape, got: Shape): Shape | undefined {
  const [a, b] = [wanted, got].map(comparableChildren);
  for (const [i, child] of a.entries()) {
    const other = b.at(i);
    if (child.tag !== other?.tag || child.text !== other.text || changedAttributes(child, other).size) return wanted;
    const inside = firstDifference(child, other);
    if (inside) return inside;
  }
  return a.length === b.length ? undefined : wanted;
}

/**
 * Writes edits into a file, and leaves all its other bytes as they are. The result is parsed again, and an error is thrown
 * unless it gives the edited tree: HTML cannot spell every tree that the DOM can hold.
 * @param encoding - How the browser has read the file.
 */
export function patchFile(original: Uint8Array, encoding: string, edits: FileEdits): Patched {
  const isPage = edits.kind === 'page';
  const source = new SourceText(original, encoding, isPage);
  const root = parseSource(source.text, isPage);
  const plan = new Plan(edits, root);
  const { pieces, shapes } = new Rewriter(source, plan).copy(root);
  const bytes = source.encode(pieces);
  const wrong = firstDifference(shapes[0], parseSource(new SourceText(bytes, encoding, isPage).text, isPage));
  if (wrong) {
    const cure = 'undo the last edits there, or mend the tags that hybrid-stage check lists';
    throw new Error(`a browser would read the content of ${describe(wrong)} back differently; ${cure}`);
  }
  return { bytes, missing: [...plan.missing] };
}
