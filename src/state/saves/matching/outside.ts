import { isWithin } from '../../../core/elements/tree.js';

/** The elements of a tag and an id, or of no id, that are on the page and not in the stage. */
export function alikeOutside(stage: Element, tag: string, id: string): Element[] {
  const roots = new Set([stage.getRootNode() as ParentNode, stage.ownerDocument]);
  return [...roots]
    .flatMap((root) => [...root.querySelectorAll(CSS.escape(tag) || ':not(*)')])
    .filter((element) => element.id === id && !isWithin(element, stage));
}
