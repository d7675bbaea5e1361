/** Edits needed to turn `a` into `b`; swapping two neighbours counts as one. */
function editDistance(a: string, b: string): number {
  let before: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], before[j - 2] + 1);
      }
    }
    [before, above] = [above, row];
  }
  return above[b.length];
}

/** Normalizes a name for comparison: trimmed, in Unicode NFC, and in lower case. */
export function plainName(name: string): string {
  return name.trim().normalize().toLowerCase();
}

/** The known name that `typed` is most likely a misspelling of, if any is close. */
export function nearMiss(typed: string, known: Iterable<string>): string | undefined {
  const word = plainName(typed);
  let allowed = word.length < 3 ? 0 : word.length < 7 ? 1 : 2;
  let best: string | undefined;
  for (const name of known) {
    if (Math.abs(name.length - word.length) > allowed) continue;
    const edits = editDistance(word, plainName(name));
    if (edits > allowed) continue;
    best = name;
    allowed = edits - 1;
  }
  return best;
}

/** ` (did you mean "name"?)`, or nothing. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  const name = nearMiss(typed, known);
  return name ? ` (did you mean "${name}"?)` : '';
}
