/** Text that the browser shapes as a whole, and that is drawn once however many tags show it. */
export interface Run {
  readonly text: string;
  readonly rtl: boolean;
  /** The left end of its baseline, in ems from the element's origin. */
  readonly x: number;
  readonly y: number;
}

export interface LayoutRules {
  readonly align: 'left' | 'center' | 'right';
  /** In ems. */
  readonly maxWidth: number;
  readonly lineHeight: number;
  /** The advance of some text, in ems. */
  widthOf(text: string): number;
}

/** Unicode's blocks for scripts that run from right to left, and its direction controls. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Characters whose shape does not depend on their neighbours. */
const SEPARATE = /^[\s\d\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}\p{RI}]/u;
/** A line may not start with these. */
const TRAILING = /^[\s\p{Pe}\p{Pf}\p{Po}\p{Pd}ー]/u;
/** A line may not end with these. */
const LEADING = /[\p{Ps}\p{Pi}\u00a0]$/u;
/** Ems from the middle of a line down to its baseline, which centres capitals and digits. */
const BASELINE = 0.36;

const graphemes = new Intl.Segmenter(undefined, { granularity: 'grapheme' });
const words = new Intl.Segmenter(undefined, { granularity: 'word' });

function graphemesOf(text: string): string[] {
  return /^[ -~]*$/.test(text) ? [...text] : Array.from(graphemes.segment(text), ({ segment }) => segment);
}

/** Splits a paragraph at each place where a line may break. */
function breakableParts(paragraph: string): string[] {
  const parts: string[] = [];
  for (const { segment } of words.segment(paragraph)) {
    const last = parts.at(-1);
    const joins = last && (segment === ' ' || (!last.endsWith(' ') && (TRAILING.test(segment) || LEADING.test(last))));
    if (joins) parts[parts.length - 1] += segment;
    else parts.push(segment);
  }
  return parts;
}

function wrap(paragraph: string, rules: LayoutRules): string[] {
  if (!rules.maxWidth) return [paragraph];
  const fits = (text: string, from = 0): boolean => from + rules.widthOf(text.trimEnd()) <= rules.maxWidth;
  const lines = [''];
  let width = 0;
  for (const part of breakableParts(paragraph).flatMap((word) => (fits(word) ? word : graphemesOf(word)))) {
    if (width && part !== ' ' && !fits(part, width)) {
      lines.push('');
      width = 0;
    }
    lines[lines.length - 1] += part;
    width += rules.widthOf(part);
  }
  return lines.map((line) => line.trim());
}

/**
 * Words stay whole, for their kerning, ligatures and joins. Digits and ideographs are apart, so that a new number draws
 * nothing new. A line with any right-to-left text stays whole, and the browser puts it in order.
 */
function runsOf(line: string, rtl: boolean): string[] {
  if (rtl || RIGHT_TO_LEFT.test(line)) return [line];
  const runs: string[] = [];
  let open = false;
  for (const grapheme of graphemesOf(line)) {
    const joins = !SEPARATE.test(grapheme);
    if (open && joins) runs[runs.length - 1] += grapheme;
    else runs.push(grapheme);
    open = joins;
  }
  return runs;
}

/** Breaks text into lines and runs. The lines are centred on the origin from top to bottom. */
export function layOut(text: string, rules: LayoutRules): Run[] {
  const lines = text.split('\n').flatMap((paragraph) => {
    // As with dir="auto", the first letter decides.
    const rtl = RIGHT_TO_LEFT.test(/[\p{L}\u200e\u200f]/u.exec(paragraph)?.[0] ?? '');
    return wrap(paragraph, rules).map((line) => ({ line, rtl }));
  });
  return lines.flatMap(({ line, rtl }, row) => {
    const y = ((lines.length - 1) / 2 - row) * rules.lineHeight - BASELINE;
    let width = 0;
    const runs = runsOf(line, rtl).map((run) => {
      const x = width;
      width += rules.widthOf(run);
      return { text: run, rtl, x, y };
    });
    const shift = width * { left: 0, center: 0.5, right: 1 }[rules.align];
    for (const run of runs) run.x -= shift;
    return runs.filter((run) => run.text.trim());
  });
}
