/** A node:test reporter whose whole output is `{ passed, failed }`. */
export default async function* nodeTally(events) {
  const tally = { passed: 0, failed: 0 };
  for await (const { type, data } of events) {
    if (data?.skip || data?.todo || data?.details?.type === 'suite') continue;
    if (type === 'test:pass') tally.passed++;
    if (type === 'test:fail') tally.failed++;
  }
  yield JSON.stringify(tally);
}
