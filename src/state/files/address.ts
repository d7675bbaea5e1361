import { recordOf } from '../../core/elements/element-record.js';
import { walk } from '../../core/elements/tree.js';

// An address identifies an element in every copy of a page. It is the path of kit elements from the stage down, as in
// "#level/prefab-copy:2/rigid-body". Each step is an id or else a tag, plus an index among siblings with that name.
// Ordinary HTML is skipped, so a HUD may differ between copies. The stage itself is ".".

const STAGE = '.';

function nameOf({ id, localName }: Element): string {
  return id ? `#${id.replace(/[%/:]/g, encodeURIComponent)}` : localName;
}

/** The kit elements with this name whose nearest kit ancestor is `parent`. */
function childrenNamed(parent: Element, name: string): Element[] {
  const found: Element[] = [];
  walk(parent, (element) => {
    const record = recordOf(element);
    if (!record) return true;
    // Cosmetic elements differ between copies of a page, so they must not shift the indices of the others.
    if (nameOf(element) === name && (element.id || !record.inCosmeticBranch)) found.push(element);
    return false;
  });
  return found;
}

/** An element's address; empty if there is no element, or it is not in the stage. */
export function addressOf(stage: Element, element: unknown): string {
  const steps: string[] = [];
  for (let at = recordOf(element)?.element; at !== stage; at = at.kitParent ?? undefined) {
    const name = at ? nameOf(at) : '';
    const index = at?.kitParent ? childrenNamed(at.kitParent, name).indexOf(at) : -1;
    if (!at || index < 0) return '';
    steps.unshift(index ? `${name}:${index}` : name);
  }
  return steps.join('/') || STAGE;
}

/** The element at an address now, if there is one. It is never outside the stage or in a nested stage. */
export function elementAt(stage: Element, address: string): Element | null {
  if (!address || address === STAGE) return address ? stage : null;
  let at: Element | undefined = stage;
  for (const step of address.split('/')) {
    const [name, index = 0] = step.split(':');
    at = childrenNamed(at, name).at(Number(index));
    if (!at) return null;
  }
  return recordOf(at)?.host?.stage === stage ? at : null;
}
