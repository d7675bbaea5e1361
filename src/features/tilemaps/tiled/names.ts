/** A name without the spaces around it, and with its accents in the form that keyboards type. */
export function tidy(name: string): string {
  return name.normalize('NFC').trim();
}

/** The same for all the ways that a person may have typed one name. */
export function folded(name: string): string {
  return tidy(name).replace(/\s+/g, ' ').toLowerCase();
}
