import { declarationsOf } from '../attributes/attribute.js';
import { kitTags } from '../elements/define.js';
import { recordOf } from '../elements/element-record.js';
import type { KitElement } from '../elements/element.js';
import { messageFor, type Problems } from './problems.js';
import { nearMiss } from './suggest.js';

const SELF_CLOSING = 'HTML ignores the "/" in a self-closing tag, so each one needs its end tag';

const FEW_TAGS = 3;
/** Many kit tags have these attributes. On another tag they may well be the page's own, so they are not reported. */
const COMMON_NAMES = ['name', 'type', 'value'];

function isForeign(name: string): boolean {
  return name in HTMLElement.prototype || name === 'class' || /^(data-|aria-|on(?!e-?s))/.test(name);
}

/** Suggests what an unknown attribute was meant to be. Returns undefined if it seems to be the page's own. */
function hintFor(element: KitElement, name: string, known: Iterable<string>): string | undefined {
  const meant = nearMiss(name, known);
  if (meant) return `did you mean "${meant}"?`;
  // A page's own subclass may read any attribute with `getAttribute()`.
  if (COMMON_NAMES.includes(name) || !kitTags.has(element.localName)) return undefined;
  const owners = [...kitTags].filter((tag) => declarationsOf(customElements.get(tag) ?? Object).has(name));
  if (!owners.length) return undefined;
  const named = `<${owners.slice(0, FEW_TAGS).join('> or <')}>`;
  return `it belongs on ${owners.length > FEW_TAGS ? `tags such as ${named}` : named}`;
}

function checkAttributes(element: KitElement): void {
  const known = declarationsOf(element.constructor);
  for (const name of element.getAttributeNames()) {
    const hint = known.has(name) || isForeign(name) ? undefined : hintFor(element, name, known.keys());
    if (!hint) continue;
    const text = `there is no such attribute (${hint}); ignoring it.`;
    element.elementRecord.report({ attribute: name, value: element.getAttribute(name), text });
  }
}

/** Reports mistakes in an element's markup. Returns false if it lacks a required parent. */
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

/** Reports tags at or below `root` that look like misspelt kit tags. */
export function checkTags(root: Element, problems: Problems): void {
  for (const element of [root, ...root.querySelectorAll('*')]) {
    const tag = element.localName;
    const unknown = element instanceof HTMLUnknownElement || (tag.includes('-') && !customElements.get(tag));
    const meant = unknown && !kitTags.has(tag) ? nearMiss(tag, kitTags) : undefined;
    if (meant) problems.report(element, { text: `there is no such tag (did you mean <${meant}>?).` });
  }
}

/** Warns about an element outside any stage. It only logs, because there is no problem list to add to. */
export function warnIfStageless(element: KitElement): void {
  queueMicrotask(() => {
    if (!element.isConnected || element.elementRecord.host) return;
    console.warn(messageFor(element, { text: 'must be inside a <hybrid-stage>; ignoring it.' }));
  });
}
