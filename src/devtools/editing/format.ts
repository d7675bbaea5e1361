/** An element's name in labels and messages, such as `rigid-body#wall`. */
export function nameOf({ localName, id }: Element): string {
  return id ? `${localName}#${id}` : localName;
}

/** Rounds a number for an attribute, with no trailing zeros and no `-0`. */
export function formatNumber(value: number, digits = 3): string {
  return String(Number(value.toFixed(digits)) || 0);
}

/** A number and a noun, such as `3 copies`. */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** The name of one element, or the number of several. */
export function namesOf(elements: readonly Element[]): string {
  return elements.length === 1 ? nameOf(elements[0]) : countOf(elements.length, 'element');
}
