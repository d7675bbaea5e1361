import { recordOf } from '../../core/elements/element-record.js';
import { walk } from '../../core/elements/tree.js';

// An address names an element in every copy of a page, by the kit's elements from the stage down to it: each by its id
// or else its tag, and by how many before it in the same parent have that name, as in "#level/prefab-copy:2/rigid-body".
// Ordinary HTML does not count, so a HUD may differ. The stage itself is ".".

const STAGE = '.';

function nameOf({ id, localName }: Element): string {
  return id ? `#${id.replace(/[%/:]/g, encodeURIComponent)}` : localName;
}

/** The kit's elements that have this name and whose nearest such ancestor is `parent`. */
function namesakes(parent: Element, name: string): Element[] {
  const found: Element[] = [];
  walk(parent, (element) => {
    if (!recordOf(element)) return true;
    if (nameOf(element) === name) found.push(element);
    return false;
  });
  return found;
}

/** Empty for no element, or for one that is not in the stage. */
export function addressOf(stage: Element, element: unknown): string {
  const steps: string[] = [];
  for (let at = recordOf(element)?.element; at !== stage; at = at.kitParent ?? undefined) {
    const name = at ? nameOf(at) : '';
    const index = at?.kitParent ? namesakes(at.kitParent, name).indexOf(at) : -1;
    if (!at || index < 0) return '';
    steps.unshift(index ? `${name}:${index}` : name);
  }
  return steps.join('/') || STAGE;
}

/** The element at an address now, if there is one. It is never outside the stage, nor in another stage inside it. */
export function elementAt(stage: Element, address: string): Element | null {
  if (!address || address === STAGE) return address ? stage : null;
  let at: Element | undefined = stage;
  for (const step of address.split('/')) {
    const [name, index = 0] = step.split(':');
    at = namesakes(at, name).at(Number(index));
    if (!at) return null;
  }
  return recordOf(at)?.host?.stage === stage ? at : null;
}
