export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const plain = (key: string): string => key.replace(/[\s_-]/g, '').toLowerCase();

/** Respells the keys of a user-written record as in `known`, ignoring case, spaces, underscores and dashes. */
export function withKeys(record: Record<string, unknown>, known: readonly string[]): Record<string, unknown> {
  const spelled = (key: string): string => known.find((name) => plain(name) === plain(key) && !(name in record)) ?? key;
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [spelled(key), value]));
}
