/** Tags on which an attribute can load or run code. */
export const ACTIVE_TAGS = 'script, iframe, frame, object, embed, base, link, meta, animate, set';
const ADDRESSES = /^(href|xlink:href|src|action|formaction)$/;

/** Says why a script, a parameter or a fetched file must not write this attribute. Returns undefined if it is safe. */
export function unsafeReason(element: Element, name: string, value: string): string | undefined {
  if (element.matches(ACTIVE_TAGS)) return `<${element.localName}> can load or run code`;
  if (/^on./i.test(name) && (name.toLowerCase() in element || !name.includes('-'))) return 'it is an event handler';
  const isScript =
    ADDRESSES.test(name.toLowerCase()) && URL.canParse(value) && new URL(value).protocol === 'javascript:';
  return isScript ? 'it is a javascript: address' : undefined;
}
