import { stampAround } from '../editing/authored.js';
import type { Place } from '../editing/history.js';
import type { ScriptProbe } from '../script-probe.js';

export type Side = 'before' | 'inside' | 'after';

export const ACTIVATOR = 'flow-activator, object-activator';

const after = ({ parentNode, nextSibling }: Element): Place | null =>
  parentNode && { parent: parentNode, before: nextSibling };

/** A node with the `<flow-else>`s that follow it. Those of a `<flow-if>` go wherever it goes. */
function withElses(node: Element): Element[] {
  const next = node.nextElementSibling;
  return node.matches('flow-if, flow-else') && next?.localName === 'flow-else' ? [node, ...withElses(next)] : [node];
}

export function unitOf(node: Element): Element[] {
  return node.localName === 'flow-if' ? withElses(node) : [node];
}

/** Knows where in a script each kind of node may stand. */
export class Structure {
  readonly #probe: ScriptProbe;
  readonly #subject: Element;

  constructor(probe: ScriptProbe, subject: Element) {
    this.#probe = probe;
    this.#subject = subject;
  }

  /** Whether it is in the page's own markup, at or below the graph's subject. */
  owns(element: Element): boolean {
    return this.#subject.contains(element) && !stampAround(this.#probe, element);
  }

  /** Whether steps may be put into it. A macro has its template's. */
  holdsSteps(element: Element): boolean {
    const probe = this.#probe;
    const holds = probe.isEntry(element) || probe.isBlock(element) || element.matches(ACTIVATOR);
    return holds && element.localName !== 'flow-macro';
  }

  /** Where a node goes if it is put on one side of another; null if it cannot stand there. */
  placeFor(node: Element, target: Element, side: Side): Place | null {
    const probe = this.#probe;
    const parent = target.parentElement;
    if (!this.owns(target) || !parent || unitOf(node).some((part) => part.contains(target))) return null;
    if (side === 'inside') {
      const fits = probe.isStep(node) && node.localName !== 'flow-else' && this.holdsSteps(target);
      return fits ? { parent: target, before: target.firstChild } : null;
    }
    if (target === this.#subject) return null;
    if (node.localName === 'flow-else') {
      if (side === 'before' || !target.matches('flow-if, flow-else')) return null;
      return after(node.hasAttribute('test') ? target : (withElses(target).at(-1) ?? target));
    }
    const areSteps = probe.isStep(node) && probe.isStep(target) && this.holdsSteps(parent);
    if (!areSteps && !(probe.isEntry(node) && probe.isEntry(target))) return null;
    if (side === 'after') return after(withElses(target).at(-1) ?? target);
    return target.localName === 'flow-else' ? null : { parent, before: target };
  }

  /** Where a new step goes when `near` is selected: at the end of an entry, into an empty block, or else after it. */
  placeNear(node: Element, near: Element | null): Place | null {
    const probe = this.#probe;
    const entries = [this.#subject, ...this.#subject.querySelectorAll('*')].filter(
      (element) => probe.isEntry(element) && this.owns(element),
    );
    const target = near && this.owns(near) && (probe.isStep(near) || this.holdsSteps(near)) ? near : entries.at(-1);
    if (!target) return null;
    const enters = !probe.isStep(target) || !target.firstElementChild;
    if (enters && this.placeFor(node, target, 'inside')) return { parent: target, before: null };
    return this.placeFor(node, target, 'after');
  }

  /** The script that takes new entries, activators and variables. */
  scriptNear(near: Element | null): Element | undefined {
    const subject = this.#subject;
    const scripts = [
      near?.closest('flow-script'),
      subject.closest('flow-script'),
      ...subject.querySelectorAll('flow-script'),
    ];
    return scripts.find((script) => script && this.owns(script)) ?? undefined;
  }

  /** Where a node goes if it is moved one place up, down, into the block before it, or out of its own. */
  placeToward(node: Element, way: 'up' | 'down' | 'nest' | 'unnest'): Place | null {
    if (!this.owns(node) || !node.parentElement) return null;
    if (way === 'unnest') return this.placeFor(node, node.parentElement, 'after');
    const siblings = [...node.parentElement.children];
    const index = siblings.indexOf(node);
    if (way === 'nest') {
      const block = siblings[index - 1] as Element | undefined;
      return block && this.placeFor(node, block, 'inside') ? { parent: block, before: null } : null;
    }
    const others = way === 'up' ? siblings.slice(0, index).reverse() : siblings.slice(index + 1);
    if (node.localName === 'flow-else') {
      // It changes places only with another of the same `<flow-if>`.
      if (others.at(0)?.localName !== 'flow-else') return null;
      return way === 'up' ? { parent: node.parentElement, before: others[0] } : after(others[0]);
    }
    const places = others.map((other) => this.placeFor(node, other, way === 'up' ? 'before' : 'after'));
    return places.find(Boolean) ?? null;
  }
}
