/** An element's name in labels and messages, such as `rigid-body#wall`. */
export function nameOf({ localName, id }: Element): string {
  return id ? `${localName}#${id}` : localName;
}

/** Rounds a number for an attribute, with no trailing zeros and no `-0`. */
export function formatNumber(value: number, digits = 3): string {
  return String(Number(value.toFixed(digits)) || 0);
}
