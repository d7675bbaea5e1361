import { declarationsOf } from '../attributes/attribute.js';
import { kitTags } from '../elements/define.js';
import { recordOf } from '../elements/element-record.js';
import type { KitElement } from '../elements/element.js';
import { messageFor, type Problems } from './problems.js';
import { nearMiss } from './suggest.js';

const SELF_CLOSING = 'HTML ignores the "/" in a self-closing tag, so each one needs its end tag';

const FEW_TAGS = 3;
/** Many of the kit's tags have these, and on another they are as likely to be the page's own mark. */
const COMMON_NAMES = ['name', 'type', 'value'];

function isForeign(name: string): boolean {
  return name in HTMLElement.prototype || name === 'class' || /^(data-|aria-|on(?!e-?s))/.test(name);
}

/** What an attribute that an element does not have was probably meant to be. Nothing, if it is the page's own. */
function hintFor(name: string, known: Iterable<string>): string | undefined {
  const meant = nearMiss(name, known);
  if (meant) return `did you mean "${meant}"?`;
  if (name === 'material') return 'a shape has color, texture, metalness, roughness, emissive and opacity';
  if (COMMON_NAMES.includes(name)) return undefined;
  const owners = [...kitTags].filter((tag) => declarationsOf(customElements.get(tag) ?? Object).has(name));
  if (!owners.length) return undefined;
  const named = `<${owners.slice(0, FEW_TAGS).join('> or <')}>`;
  return `it belongs on ${owners.length > FEW_TAGS ? `tags such as ${named}` : named}`;
}

function checkAttributes(element: KitElement): void {
  const known = declarationsOf(element.constructor);
  for (const name of element.getAttributeNames()) {
    const hint = known.has(name) || isForeign(name) ? undefined : hintFor(name, known.keys());
    if (!hint) continue;
    const text = `there is no such attribute (${hint}); ignoring it.`;
    element.elementRecord.report({ attribute: name, value: element.getAttribute(name), text });
  }
}

/** Reports slips in an element's markup, and tells whether it can work where it is. */
export function checkMarkup(element: KitElement, entering: boolean): boolean {
  if (entering) checkAttributes(element);
  const parent = recordOf(element.parentElement)?.element;
  if (entering && parent?.['refusesChild'](element)) {
    const outer = parent.localName;
    element.elementRecord.report({
      text: `is inside a <${outer}>, which cannot hold it. ${SELF_CLOSING}: <${outer}></${outer}>.`,
    });
  }
  const needed = element['missingParent']();
  if (needed) element.elementRecord.report({ text: `must be inside ${needed}; ignoring it.` });
  return !needed;
}

/** Reports tags at or below `root` that look like a slip for one of the kit's. */
export function checkTags(root: Element, problems: Problems): void {
  for (const element of [root, ...root.querySelectorAll('*')]) {
    const tag = element.localName;
    const unknown = element instanceof HTMLUnknownElement || (tag.includes('-') && !customElements.get(tag));
    const meant = unknown && !kitTags.has(tag) ? nearMiss(tag, kitTags) : undefined;
    if (meant) problems.report(element, { text: `there is no such tag (did you mean <${meant}>?).` });
  }
}

/** With no stage there is no list to add to, so this is a warning alone. */
export function warnIfStageless(element: KitElement): void {
  queueMicrotask(() => {
    if (!element.isConnected || element.elementRecord.host) return;
    console.warn(messageFor(element, { text: 'must be inside a <hybrid-stage>; ignoring it.' }));
  });
}
