import { emit } from '../runtime/events.js';

/** Something wrong with a page, which the stage worked around. */
export interface Problem {
  readonly element: Element;
  /** The attribute at fault, if one is. */
  readonly attribute: string | null;
  /** What is wrong, where, and the cure. */
  readonly message: string;
}

/** A problem's details, before its element's stage and id are known. */
export interface Diagnostic {
  attribute?: string;
  /** Shown after the attribute's name. */
  value?: unknown;
  text: string;
}

const MAX_VALUE_LENGTH = 120;
/** Caps the list, so that a page with a new problem on every step cannot exhaust memory. */
const MAX_PROBLEMS = 1000;

/** A value as it would be written in an attribute. */
export function formatValue(value: unknown, depth = 0): string {
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Element) return tagOf(value);
  if (depth > 1) return '…';
  const separator = Array.isArray(value) && typeof value[0] === 'object' ? '; ' : ' ';
  return Object.values(value)
    .slice(0, MAX_VALUE_LENGTH)
    .map((part) => formatValue(part, depth + 1))
    .join(separator);
}

export function tagOf(element: Element): string {
  return `<${element.localName}${element.id ? ` id="${element.id}"` : ''}>`;
}

export function messageFor(element: Element, { attribute, value, text }: Diagnostic): string {
  if (attribute === undefined) return `${tagOf(element)}: ${text}`;
  if (value === undefined) return `${tagOf(element)} ${attribute}: ${text}`;
  const shown = formatValue(value);
  const short = shown.length > MAX_VALUE_LENGTH ? `${shown.slice(0, MAX_VALUE_LENGTH)}…` : shown;
  return `${tagOf(element)} ${attribute}="${short}": ${text}`;
}

export function causeOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
}

/** A stage's problems. Each is reported once, as a console warning, an event and an entry in the list. */
export class Problems {
  readonly list: Problem[] = [];
  /** Hears of every report, repeated ones too, so that the editors can tell which problems still hold. */
  onReport: ((element: Element, message: string) => void) | null = null;
  readonly #stage: Element;
  readonly #reported = new WeakMap<Element, Set<string>>();

  constructor(stage: Element) {
    this.#stage = stage;
  }

  report(element: Element, diagnostic: Diagnostic): void {
    const message = messageFor(element, diagnostic);
    // A mistake in a template is one problem, however many times the template is instantiated.
    const owner = element.parentElement?.closest('prefab-copy') ? this.#stage : element;
    const reported = this.#reported.get(owner) ?? new Set();
    this.onReport?.(element, message);
    if (reported.has(message) || this.list.length >= MAX_PROBLEMS) return;
    this.#reported.set(owner, reported.add(message));
    const problem = Object.freeze({ element, attribute: diagnostic.attribute ?? null, message });
    this.list.push(problem);
    console.warn(message);
    emit(this.#stage, 'stage-problem', problem);
  }
}
