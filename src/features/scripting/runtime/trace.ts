import { tagOf } from '../../../core/diagnostics/problems.js';
import type { Runtime } from '../../../core/runtime/runtime.js';
import { scriptOf } from './script.js';

/** Most nodes have no id, so a trace names one by its whole start tag. */
function startTag(element: Element): string {
  const attributes = [...element.attributes].map(({ name, value }) => (value ? ` ${name}="${value}"` : ` ${name}`));
  return `<${element.localName}${attributes.join('')}>`;
}

/** Logs what a node does, if its script has the `log` attribute. */
export function trace(runtime: Runtime, node: Element, what: string): void {
  const script = scriptOf(node);
  if (script?.log && !runtime.alreadyShown(`${startTag(node)} ${what}`))
    console.log(`${tagOf(script)} step ${runtime.tick}: ${startTag(node)} ${what}`);
}
