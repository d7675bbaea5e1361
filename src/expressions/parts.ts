import { declarationsOf, kebabCase } from '../core/attributes/attribute.js';
import { tagOf } from '../core/diagnostics/problems.js';
import { didYouMean } from '../core/diagnostics/suggest.js';
import { recordOf } from '../core/elements/element-record.js';
import { ExpressionError, ambiguousCommaError, describe, isList, literal, toValue, type Value } from './value.js';

/** Besides attributes, the read-only properties that are simulation state. Others could read the screen or the clock. */
const STATES =
  'worldPosition gone broken sleeping grounded dashing velocity value occupants occupied outOfBounds open spent running tick'.split(
    ' ',
  );

/** The objects returned for `element.dataset`. An ambiguous number in one is an error only when that entry is read. */
const datasets = new WeakSet<object>();

function readableOf(element: Element): string[] {
  if (!recordOf(element)) return ['id'];
  const declared = [...declarationsOf(element.constructor).values()].map(({ property }) => property);
  const { readable = [] } = element.constructor as { readable?: readonly string[] };
  return ['id', ...declared, ...readable, ...STATES.filter((state) => state in element)];
}

function propertyOf(element: Element, key: string): Value {
  if (key === 'dataset') {
    const data = Object.entries((element as Partial<HTMLElement>).dataset ?? {});
    const dataset = Object.freeze(Object.fromEntries(data.map(([name, text]) => [name, literal(text ?? '')])));
    datasets.add(dataset);
    return dataset;
  }
  const readable = readableOf(element);
  const property = readable.find((name) => name === key) ?? readable.find((name) => kebabCase(name) === key);
  if (property) return toValue(Reflect.get(element, property)) ?? null;
  throw new ExpressionError(`${tagOf(element)} has no "${key}" that can be read${didYouMean(key, readable)}`);
}

/** Evaluates `whole.key`. It reads only an element's declared properties and data's own entries, never a prototype. */
export function partOf(whole: Value, key: string): Value {
  if (whole instanceof Element) return propertyOf(whole, key);
  if (key === 'length' && (typeof whole === 'string' || isList(whole))) return whole.length;
  const isData = typeof whole === 'object' && whole !== null;
  if (isData && Object.hasOwn(whole, key)) {
    const part = (whole as Record<string, Value>)[key];
    const error = typeof part === 'string' && datasets.has(whole) && ambiguousCommaError(part);
    if (error) throw new ExpressionError(`data-${kebabCase(key)}="${part}": ${error}`);
    return part;
  }
  const keys = isData && !isList(whole) ? Object.keys(whole) : [];
  throw new ExpressionError(`${describe(whole)} has no "${key}"${keys.length ? `; it has ${keys.join(', ')}` : ''}`);
}
