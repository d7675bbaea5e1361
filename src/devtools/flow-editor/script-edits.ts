import type { ScriptBackend } from '../backend/script-backend.js';
import { nameOf } from '../editing/format.js';
import { uniqueId } from '../editing/ids.js';
import type { DomPosition } from '../editing/saver.js';
import type { ToolStore } from '../editing/tool-store.js';
import { Placement, withElseBranches } from './placement.js';

/** A wire to create: the attribute `name` of `node` will refer to `activator`. */
export interface Link {
  readonly activator: Element;
  readonly node: Element;
  readonly name: 'activator' | 'when' | 'target';
}

/** The editor's changes to the markup. Each is one undo step. */
export class ScriptEdits {
  readonly placement: Placement;
  readonly #store: ToolStore<ScriptBackend>;
  readonly #subject: Element;

  constructor(store: ToolStore<ScriptBackend>, subject: Element) {
    this.#store = store;
    this.#subject = subject;
    this.placement = new Placement(store.backend, store.level, subject);
  }

  canRemove(node: Element | null): node is Element {
    return node !== null && node !== this.#subject && !this.#store.level.lockOf(node);
  }

  /** Adds a node at `position`, by default near the selection. It creates a script or an entry if one is needed. */
  add(node: Element, position: DomPosition | null = null): void {
    const { backend, selection } = this.#store;
    const { placement } = this;
    const isStep = backend.isStep(node);
    position ??= isStep ? placement.positionNear(node, selection) : null;
    if (!position && node.localName === 'flow-else')
      return this.#store.setStatus('Select an If first, or drag Else onto one.');
    let outermost = node;
    const wrapIn = (tag: string): void => {
      const outer = document.createElement(tag);
      outer.append(outermost);
      outermost = outer;
    };
    if (!position) {
      const script = placement.scriptNear(selection);
      const parent = script ?? this.#subject;
      if (!placement.isEditable(parent))
        return this.#store.setStatus('This script is a stamped copy. Edit its template or file.');
      if (isStep) wrapIn('flow-start');
      if (!script) wrapIn('flow-script');
      position = this.#store.level.endOf(parent);
    }
    this.#insert(`Add ${nameOf(node)}`, [outermost], position, node);
  }

  move(node: Element, position: DomPosition | null): void {
    if (position) this.#insert(`Move ${nameOf(node)}`, withElseBranches(node), position, node);
  }

  duplicate(node: Element | null): void {
    if (!this.canRemove(node) || !node.parentNode) return;
    const group = withElseBranches(node);
    const copies = this.#store.level.copiesOf(group);
    const position = { parent: node.parentNode, before: group[group.length - 1].nextSibling };
    this.#insert(`Duplicate ${nameOf(node)}`, copies, position, copies[0]);
  }

  remove(node: Element | null): void {
    if (this.canRemove(node)) this.#insert(`Delete ${nameOf(node)}`, withElseBranches(node), null, null);
  }

  /** @param asGate - Whether to set `when` rather than `activator` on a `<flow-on>`. */
  linkFor(activator: Element, node: Element, asGate: boolean): Link | null {
    const { level } = this.#store;
    if (level.lockOf(node) || (!activator.id && level.lockOf(activator))) return null;
    if (node.localName === 'flow-on') return { activator, node, name: asGate ? 'when' : 'activator' };
    const isTarget = node.localName === 'flow-activate' && activator.localName === 'object-activator';
    return isTarget ? { activator, node, name: 'target' } : null;
  }

  /** Creates a link. An activator that has no id is given one. */
  wire({ activator, node, name }: Link): void {
    const store = this.#store;
    const { level } = store;
    const id = activator.id || uniqueId(activator, activator.getAttribute('event') || 'signal');
    level.edit(`Wire #${id}`, () => {
      level.set(node, name, `#${id}`);
      level.set(activator, 'id', id);
    });
    store.select(node);
    store.setStatus(`Wired: ${name}="#${id}".`);
  }

  #insert(label: string, nodes: readonly Element[], position: DomPosition | null, selected: Element | null): void {
    const store = this.#store;
    // The reference node may itself be one of the nodes that are moving.
    let before = position?.before ?? null;
    while (before && nodes.includes(before as Element)) before = before.nextSibling;
    store.level.edit(label, () => nodes.forEach((node) => store.level.move(node, position && { ...position, before })));
    store.select(selected);
    store.setStatus(`Done: ${label}.`);
  }
}
