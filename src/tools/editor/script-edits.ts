import { duplicateOf, freeId, stampAround } from '../editing/authored.js';
import type { Place } from '../editing/history.js';
import { nameOf } from '../editing/make.js';
import type { Workbench } from '../editing/workbench.js';
import type { ScriptProbe } from '../script-probe.js';
import { Structure, unitOf } from './structure.js';

/** An attribute of `node` that is to name `activator`. */
export interface Link {
  readonly activator: Element;
  readonly node: Element;
  readonly name: 'activator' | 'when' | 'target';
}

/** The changes that the editor makes to the markup, each as one step of the history. */
export class ScriptEdits {
  readonly structure: Structure;
  readonly #bench: Workbench<ScriptProbe>;
  readonly #subject: Element;

  constructor(bench: Workbench<ScriptProbe>, subject: Element) {
    this.#bench = bench;
    this.#subject = subject;
    this.structure = new Structure(bench.probe, subject);
  }

  mayRemove(node: Element | null): node is Element {
    return node !== null && node !== this.#subject && !stampAround(this.#bench.probe, node);
  }

  /** Adds a node at a place or, with none, where it suits the selection, with any script or entry that it lacks. */
  add(node: Element, place: Place | null = null): void {
    const { probe, selection } = this.#bench;
    const { structure } = this;
    const isStep = probe.isStep(node);
    place ??= isStep ? structure.placeNear(node, selection) : null;
    if (!place && node.localName === 'flow-else') return this.#bench.say('Select an If first, or drag Else onto one.');
    let whole = node;
    const wrapIn = (tag: string): void => {
      const outer = document.createElement(tag);
      outer.append(whole);
      whole = outer;
    };
    if (!place) {
      const script = structure.scriptNear(selection);
      const parent = script ?? this.#subject;
      if (!structure.owns(parent)) return this.#bench.say('This script is a stamped copy. Edit its template or file.');
      if (isStep) wrapIn('flow-start');
      if (!script) wrapIn('flow-script');
      place = { parent, before: null };
    }
    this.#put(`Add ${nameOf(node)}`, [whole], place, node);
  }

  move(node: Element, place: Place | null): void {
    if (place) this.#put(`Move ${nameOf(node)}`, unitOf(node), place, node);
  }

  duplicate(node: Element | null): void {
    if (!this.mayRemove(node) || !node.parentNode) return;
    const unit = unitOf(node);
    const copies = unit.map((part) => duplicateOf(this.#bench.probe, part));
    const place = { parent: node.parentNode, before: unit[unit.length - 1].nextSibling };
    this.#put(`Duplicate ${nameOf(node)}`, copies, place, copies[0]);
  }

  remove(node: Element | null): void {
    if (this.mayRemove(node)) this.#put(`Delete ${nameOf(node)}`, unitOf(node), null, null);
  }

  /** @param opens - For a gate's `when`. */
  linkFor(activator: Element, node: Element, opens: boolean): Link | null {
    const { probe } = this.#bench;
    if (stampAround(probe, node) || (!activator.id && stampAround(probe, activator))) return null;
    if (node.localName === 'flow-on') return { activator, node, name: opens ? 'when' : 'activator' };
    const isTarget = node.localName === 'flow-activate' && activator.localName === 'object-activator';
    return isTarget ? { activator, node, name: 'target' } : null;
  }

  /** An activator that has no id is given one. */
  wire({ activator, node, name }: Link): void {
    const bench = this.#bench;
    const { history } = bench;
    const id = activator.id || freeId(activator, activator.getAttribute('event') || 'signal');
    history.edit(`Wire #${id}`, () => {
      history.set(node, name, `#${id}`);
      history.set(activator, 'id', id);
    });
    bench.select(node);
    bench.say(`Wired: ${name}="#${id}".`);
  }

  #put(label: string, nodes: readonly Element[], place: Place | null, selected: Element | null): void {
    const bench = this.#bench;
    // A place may be given as before one of the very nodes that move.
    let before = place?.before ?? null;
    while (before && nodes.includes(before as Element)) before = before.nextSibling;
    bench.history.edit(label, () => nodes.forEach((node) => bench.history.place(node, place && { ...place, before })));
    bench.select(selected);
    bench.say(`Done: ${label}.`);
  }
}
