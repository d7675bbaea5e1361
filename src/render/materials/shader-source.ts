/**
 * Replaces the first `anchor` in one of three's shaders with `code`. Use it for every such edit: it throws if the
 * anchor is missing, so an upgrade of three cannot silently turn a patch off.
 */
export function replaceInShader(source: string, anchor: string, code: string): string {
  const at = source.indexOf(anchor);
  if (at < 0) throw new Error(`Cannot patch a three.js shader, because it has no "${anchor}".`);
  return source.slice(0, at) + code + source.slice(at + anchor.length);
}

/** Inserts declarations just before `main()`, after all of three's. */
export function beforeMain(source: string, code: string): string {
  return replaceInShader(source, 'void main() {', `${code}\nvoid main() {`);
}
