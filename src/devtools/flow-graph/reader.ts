import type { ExpressionKind } from '../../expressions/expression.js';
import type { FlowIf } from '../../features/scripting/nodes/flow-if.js';
import type { GraphBackend } from '../backend/graph-backend.js';
import { labelOf } from './labels.js';
import type { Card, Model, Wire } from './model.js';

/** Layout time grows faster than linearly, and a larger graph would be unreadable. */
const MAX_CARDS = 300;
const ACTIVATOR = 'flow-activator, object-activator';
const EXPRESSION_KINDS: Record<string, ExpressionKind | undefined> = {
  test: 'value',
  until: 'value',
  detail: 'value',
  args: 'list',
  entry: 'text',
  message: 'text',
  seconds: 'text',
};
const VALUE_KINDS: Record<string, ExpressionKind | undefined> = { 'flow-set': 'value', 'flow-attr': 'text' };

/** An outgoing edge whose target is whichever node runs next. */
type Exit = readonly [from: Card, label: string];

/**
 * Builds the cards and wires for the scripts and activators at or below `subject`.
 * @param editing - Adds cards for grouping nodes, unreachable nodes and the stage's named activators.
 */
export function readModel(subject: Element, backend: GraphBackend, editing: boolean): Model {
  return new Reader(subject, backend, editing);
}

class Reader implements Model {
  readonly cards: Card[] = [];
  readonly wires: Wire[] = [];
  note = '';
  readonly #backend: GraphBackend;
  readonly #editing: boolean;
  readonly #byElement = new Map<Element, Card>();
  readonly #locals = new Set<string>();

  constructor(subject: Element, backend: GraphBackend, editing: boolean) {
    this.#backend = backend;
    this.#editing = editing;
    for (const element of [subject, ...subject.querySelectorAll('*')]) {
      const isEntry = backend.isNode(element) && element.fires !== undefined;
      const isOrphan = editing && backend.isNode(element) && !this.#byElement.has(element);
      if (isEntry || isOrphan || element.matches(ACTIVATOR)) {
        if (this.#hasRoom()) this.#sequence(element, [[this.#cardOf(element), '']]);
      } else if (element.localName === 'flow-var' && this.#hasRoom()) {
        this.#variable(element, backend.attributesOf(element).get('name'));
      }
    }
    const scope = editing ? subject.closest('prefab-copy, hybrid-stage') : null;
    for (const activator of scope?.querySelectorAll(`:is(${ACTIVATOR})[id]`) ?? []) {
      if (activator.closest('prefab-copy, hybrid-stage') === scope && this.#hasRoom()) this.#cardOf(activator);
    }
    if (!this.cards.length) this.note = 'There is no script to show.';
  }

  #hasRoom(): boolean {
    if (this.cards.length >= MAX_CARDS) this.note = `Only the first ${MAX_CARDS} nodes are shown.`;
    return !this.note;
  }

  #nodesIn(parent: Element): Element[] {
    return [...parent.children].filter((child) => this.#backend.isNode(child) && !child.fires);
  }

  #sequence(parent: Element, entrances: Exit[]): Exit[] {
    return this.#nodesIn(parent).reduce((exits, node) => this.#node(node, exits), entrances);
  }

  #node(node: Element, entrances: Exit[]): Exit[] {
    const tag = node.localName;
    if (tag === 'flow-else' || !this.#hasRoom()) return entrances;
    if (tag === 'flow-steps' && !this.#editing) return this.#sequence(node, entrances);
    const card = this.#enter(this.#cardOf(node), entrances);
    if (tag === 'flow-if') return this.#choice(node, card);
    if (tag === 'flow-while') {
      this.#enter(card, this.#sequence(node, [[card, 'yes']]));
      return [[card, 'no']];
    }
    if (tag !== 'flow-all' && tag !== 'flow-any') return this.#sequence(node, [[card, '']]);
    const ends = this.#nodesIn(node).flatMap((branch) => this.#node(branch, [[card, '']]));
    const title = tag === 'flow-all' ? 'all done' : 'one done';
    const join = this.#add({ kind: 'join', title, detail: '', element: null });
    return [[this.#enter(join, ends.length ? ends : [[card, '']]), '']];
  }

  #choice(node: Element, card: Card): Exit[] {
    const exits = this.#sequence(node, [[card, 'yes']]);
    let otherwise: Exit[] = [[card, 'no']];
    for (const branch of (node as FlowIf).alternatives) {
      if (!this.#backend.attributesOf(branch).has('test')) {
        if (this.#editing) otherwise = [[this.#enter(this.#cardOf(branch), otherwise), '']];
        return [...exits, ...this.#sequence(branch, otherwise)];
      }
      const next = this.#enter(this.#cardOf(branch), otherwise);
      exits.push(...this.#sequence(branch, [[next, 'yes']]));
      otherwise = [[next, 'no']];
    }
    return [...exits, ...otherwise];
  }

  #enter(to: Card, entrances: readonly Exit[]): Card {
    for (const [from, label] of entrances) this.#wire('flow', from, to, label);
    return to;
  }

  #wire(kind: Wire['kind'], from: Card | undefined, to: Card | undefined, label = ''): void {
    if (from && to && from !== to) this.wires.push({ kind, from, to, label });
  }

  #add(card: Card): Card {
    this.cards.push(card);
    return card;
  }

  /** Returns an element's card. The first call creates it, with its wires to activators and variables. */
  #cardOf(element: Element): Card {
    const known = this.#byElement.get(element);
    if (known) return known;
    const attributes = this.#backend.attributesOf(element);
    const block = this.#backend.isNode(element) && this.#nodesIn(element).length > 0;
    const card = this.#add({ ...labelOf(element, attributes), element, block });
    this.#byElement.set(element, card);
    if (element.localName === 'flow-on') {
      this.#wire('signal', this.#activator(element, attributes.get('activator')), card);
      this.#wire('signal', this.#activator(element, attributes.get('when')), card, 'opens');
    } else if (element.localName === 'flow-activate') {
      this.#wire('signal', card, this.#activator(element, attributes.get('target')));
    }
    this.#linkVariables(element, card, attributes);
    return card;
  }

  #activator(from: Element, reference: string | undefined): Card | undefined {
    // `other` is a different element in each flow.
    if (!reference || reference === 'other') return undefined;
    let found = this.#backend.find(from, reference);
    if (from.localName === 'flow-activate') found = found?.querySelector(':scope > object-activator') ?? found;
    if (found?.matches(ACTIVATOR)) return this.#cardOf(found);
    return this.#add({ kind: 'missing', title: reference, detail: 'no such activator', element: null });
  }

  #linkVariables(element: Element, card: Card, attributes: ReadonlyMap<string, string>): void {
    const tag = element.localName;
    const written = tag === 'flow-set' ? attributes.get('name') : tag === 'flow-dialogue' ? attributes.get('into') : '';
    if (written && attributes.has('local')) this.#locals.add(written);
    else this.#wire('variable', card, this.#variable(element, written));
    const read = [...attributes].flatMap(([name, text]) => {
      const expressionKind = name === 'value' ? VALUE_KINDS[tag] : EXPRESSION_KINDS[name];
      return expressionKind ? [...this.#backend.namesIn(text, expressionKind)] : [];
    });
    for (const name of new Set(read)) if (name !== written) this.#wire('variable', this.#variable(element, name), card);
  }

  #variable(user: Element, name: string | undefined): Card | undefined {
    if (!name) return undefined;
    const owner = this.#backend.ownerOf(user, name);
    if (this.#locals.has(name) && this.#backend.variableText(owner, name) === undefined) return undefined;
    const known = this.cards.find((card) => card.kind === 'variable' && card.element === owner && card.title === name);
    return known ?? this.#add({ kind: 'variable', title: name, detail: '', element: owner });
  }
}
