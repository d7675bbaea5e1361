import { isWithin } from '../../../core/elements/tree.js';

/** The elements outside the stage that have this tag and id. An empty id matches elements without one. */
export function alikeOutside(stage: Element, tag: string, id: string): Element[] {
  const roots = new Set([stage.getRootNode() as ParentNode, stage.ownerDocument]);
  return [...roots]
    .flatMap((root) => [...root.querySelectorAll(CSS.escape(tag) || ':not(*)')])
    .filter((element) => element.id === id && !isWithin(element, stage));
}
