import { formatValue } from '../diagnostics/problems.js';
import { didYouMean } from '../diagnostics/suggest.js';
import type { KitElement } from '../elements/element.js';

/** Validates a method's options argument. Reports a problem if it is not an object, and for each key not in `known`. */
export function optionsOf<Name extends string>(
  element: KitElement,
  method: string,
  input: unknown,
  known: readonly Name[],
): Partial<Record<Name, unknown>> {
  if (input === undefined || input === null) return {};
  const report = (text: string): void => element.elementRecord.report({ text: `${method}(): ${text}; ignoring it.` });
  if (typeof input !== 'object' || Array.isArray(input) || input instanceof Element) {
    report(`expected options like {${known.join(', ')}}, not "${formatValue(input)}"`);
    return {};
  }
  for (const [name, value] of Object.entries(input)) {
    if (value === undefined || known.includes(name as Name)) continue;
    report(`there is no option "${name}"${didYouMean(name, known) || ` (it has ${known.join(', ')})`}`);
  }
  return input;
}
