import { declarationsOf, type Declaration } from '../../core/attributes/attribute.js';
import type { Plugin } from '../../core/runtime/plugins.js';
import type { ExpressionKind } from '../../expressions/expression.js';

/** The part of custom-elements.json that the checker reads. */
export interface Manifest {
  readonly modules: readonly {
    readonly declarations: readonly { events?: readonly { name: string }[] }[];
  }[];
}

export type ElementClass = abstract new () => HTMLElement;

/** Attributes that contain expressions, though their parsers accept any text. */
const EXPRESSION_KINDS = new Map<string, ExpressionKind>([
  ['flow-do args', 'list'],
  ['flow-attr value', 'text'],
  ['flow-log message', 'text'],
  ['flow-dialogue entry', 'text'],
  ['flow-wait seconds', 'text'],
]);

/** The tags and events of the kit and of the plugins that are defined. */
export class Vocabulary {
  readonly classes = new Map<string, ElementClass>();
  readonly events = new Set<string>();

  constructor(manifest: Manifest, plugins: readonly Plugin[]) {
    for (const { events = [] } of manifest.modules.flatMap(({ declarations }) => declarations))
      for (const { name } of events) this.events.add(name);
    for (const { elements = {}, events = [] } of plugins) {
      for (const [tag, type] of Object.entries(elements)) this.classes.set(tag, type);
      for (const name of events) this.events.add(name);
    }
  }

  attributesOf(tag: string): ReadonlyMap<string, Declaration> {
    return declarationsOf(this.classes.get(tag) ?? Object);
  }
}

const takes = (declaration: Declaration): string => declaration.parser.expected('');

export function expressionKindOf(tag: string, declaration: Declaration): ExpressionKind | undefined {
  return takes(declaration) === 'an expression' ? 'value' : EXPRESSION_KINDS.get(`${tag} ${declaration.name}`);
}

export function isReference(declaration: Declaration): boolean {
  return takes(declaration).includes('CSS selector');
}

export function isColor(declaration: Declaration): boolean {
  return takes(declaration).startsWith('a CSS colour');
}

export function isAction(declaration: Declaration): boolean {
  return declaration.name === 'action' && takes(declaration) === 'the name of an action';
}
