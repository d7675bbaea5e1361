const WORD = /[\p{L}\p{M}\p{N}_$-]+/gu;
const COMMENT_OR_TEXT = /\/\/.*|\/\*[^]*?\*\/|('(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\[^]|[^`\\])*`)/g;

/** The words in scripts and maps. No code is run, so any name that they mention is assumed to exist at run time. */
export class Words {
  readonly #all = new Set<string>();
  readonly #quoted = new Set<string>();
  /** Prefixes of computed names, such as `crate-` in `crate-${i}`. */
  readonly #stems = new Set<string>();

  add(code: string): void {
    for (const [word] of code.normalize().matchAll(WORD)) this.#all.add(word);
    for (const [, text = ''] of code.normalize().matchAll(COMMENT_OR_TEXT)) {
      for (const [word] of text.matchAll(WORD)) {
        this.#quoted.add(word);
        if (/\p{L}.*[-_$]$/u.test(word)) this.#stems.add(word.replace(/\$$/, ''));
      }
    }
  }

  /** Whether the name is anywhere in the code. */
  has(name: string): boolean {
    return this.#all.has(name.normalize()) || this.quotes(name);
  }

  /** Whether the name is in one of the code's strings, or starts with the prefix of a computed name. */
  quotes(name: string): boolean {
    return this.#quoted.has(name.normalize()) || [...this.#stems].some((stem) => name.startsWith(stem));
  }
}
