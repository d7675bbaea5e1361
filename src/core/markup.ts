import { declarationsOf } from './attribute.js';
import { kitTags } from './define.js';
import type { KitElement } from './element.js';
import { memberOf } from './member.js';
import { messageFor, type Problems } from './problems.js';
import { nearMiss } from './suggest.js';

const SELF_CLOSING = 'HTML ignores the "/" in a self-closing tag, so each one needs its end tag';

const FEW_TAGS = 3;

function isForeign(name: string): boolean {
  return name in HTMLElement.prototype || name === 'class' || /^(data-|aria-|on)/.test(name);
}

function checkAttributes(element: KitElement): void {
  const known = declarationsOf(element.constructor);
  for (const name of element.getAttributeNames()) {
    if (known.has(name) || isForeign(name)) continue;
    const meant = nearMiss(name, known.keys());
    const owners = meant
      ? []
      : [...kitTags].filter((tag) => declarationsOf(customElements.get(tag) ?? Object).has(name));
    // A name that many tags have, such as `name` or `type`, is as likely to be the page's own mark.
    if (!meant && (!owners.length || owners.length > FEW_TAGS)) continue;
    const text = `there is no such attribute (${meant ? `did you mean "${meant}"?` : `it belongs on <${owners.join('> or <')}>`}); ignoring it.`;
    element.member.report({ attribute: name, value: element.getAttribute(name), text });
  }
}

/** Reports slips in an element's markup, and tells whether it can work where it is. */
export function checkMarkup(element: KitElement, entering: boolean): boolean {
  if (entering) checkAttributes(element);
  const parent = memberOf(element.parentElement)?.element;
  if (entering && parent?.['refuses'](element)) {
    const outer = parent.localName;
    element.member.report({
      text: `is inside a <${outer}>, which cannot hold it. ${SELF_CLOSING}: <${outer}></${outer}>.`,
    });
  }
  const needed = element['missingParent']();
  if (needed) element.member.report({ text: `must be inside ${needed}; ignoring it.` });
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
    if (!element.isConnected || element.member.host) return;
    console.warn(messageFor(element, { text: 'must be inside a <hybrid-stage>; ignoring it.' }));
  });
}
