/** Trims a name and normalizes it to NFC, the form that keyboards produce. */
export function normalizeName(name: string): string {
  return name.normalize('NFC').trim();
}

/** A key for comparing names regardless of case, spacing and Unicode form. */
export function folded(name: string): string {
  return normalizeName(name).replace(/\s+/g, ' ').toLowerCase();
}
