export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
export const median = (values) => quantile(values, 0.5);
export const short = (value) => Number(value.toPrecision(3));

/** Prints one result, and returns whether it is within its limit. Without a `baseline` it is an amount, not a ratio. */
export function report({ title, limit, subject, baseline, table, unit = 'ms' }) {
  console.log(`\n${title}`);
  if (table) {
    console.table(table);
    return true;
  }
  const values = baseline ? subject.map((time, round) => time / baseline[round]) : subject;
  const [least, low, middle, high, most] = [0, 0.25, 0.5, 0.75, 1].map((share) => short(quantile(values, share)));
  const passed = limit === undefined || median(values) <= limit;
  const verdict = limit === undefined ? '' : `: ${passed ? 'within' : 'OVER'} the limit of ${short(limit)}`;
  console.log(`  ${baseline ? `ratio ${middle}` : `${middle} ${unit}`}${verdict}`);
  console.log(`  middle half ${low} to ${high}; all ${values.length} rounds ${least} to ${most}`);
  if (baseline) console.log(`  ${short(median(subject))} ${unit} against ${short(median(baseline))} ${unit}`);
  return passed;
}
