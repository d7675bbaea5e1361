export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const plain = (key: string): string => key.replace(/[\s_-]/g, '').toLowerCase();

/** A typed record with its keys as `known` spells them, whatever their letter case, spaces and dashes. */
export function withKeys(record: Record<string, unknown>, known: readonly string[]): Record<string, unknown> {
  const spelled = (key: string): string => known.find((name) => plain(name) === plain(key) && !(name in record)) ?? key;
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [spelled(key), value]));
}
