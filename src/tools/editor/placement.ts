import type { ScriptBackend } from '../backend/script-backend.js';
import { instanceRootOf } from '../editing/authored.js';
import type { DomPosition } from '../editing/history.js';
import type { DropSide } from '../graph/card.js';

export type Direction = 'up' | 'down' | 'nest' | 'unnest';

export const ACTIVATOR = 'flow-activator, object-activator';

const after = ({ parentNode, nextSibling }: Element): DomPosition | null =>
  parentNode && { parent: parentNode, before: nextSibling };

/** A node with the `<flow-else>`s that follow it. Those of a `<flow-if>` go wherever it goes. */
function elseChainFrom(node: Element): Element[] {
  const next = node.nextElementSibling;
  return node.matches('flow-if, flow-else') && next?.localName === 'flow-else'
    ? [node, ...elseChainFrom(next)]
    : [node];
}

export function withElseBranches(node: Element): Element[] {
  return node.localName === 'flow-if' ? elseChainFrom(node) : [node];
}

/** Knows where in a script each kind of node may stand. */
export class Placement {
  readonly #backend: ScriptBackend;
  readonly #subject: Element;

  constructor(backend: ScriptBackend, subject: Element) {
    this.#backend = backend;
    this.#subject = subject;
  }

  /** Whether it is in the page's own markup, at or below the graph's subject. */
  isEditable(element: Element): boolean {
    return this.#subject.contains(element) && !instanceRootOf(this.#backend, element);
  }

  /** Whether steps may be put into it. A macro has its template's. */
  acceptsSteps(element: Element): boolean {
    const backend = this.#backend;
    const holds = backend.isEntry(element) || backend.isBlock(element) || element.matches(ACTIVATOR);
    return holds && element.localName !== 'flow-macro';
  }

  /** Where a node goes if it is put on one side of another; null if it cannot stand there. */
  positionFor(node: Element, target: Element, side: DropSide): DomPosition | null {
    const backend = this.#backend;
    const parent = target.parentElement;
    if (!this.isEditable(target) || !parent || withElseBranches(node).some((part) => part.contains(target)))
      return null;
    if (side === 'inside') {
      const fits = backend.isStep(node) && node.localName !== 'flow-else' && this.acceptsSteps(target);
      return fits ? { parent: target, before: target.firstChild } : null;
    }
    if (target === this.#subject) return null;
    if (node.localName === 'flow-else') {
      if (side === 'before' || !target.matches('flow-if, flow-else')) return null;
      return after(node.hasAttribute('test') ? target : (elseChainFrom(target).at(-1) ?? target));
    }
    const areSteps = backend.isStep(node) && backend.isStep(target) && this.acceptsSteps(parent);
    if (!areSteps && !(backend.isEntry(node) && backend.isEntry(target))) return null;
    if (side === 'after') return after(elseChainFrom(target).at(-1) ?? target);
    return target.localName === 'flow-else' ? null : { parent, before: target };
  }

  /** Where a new step goes when `near` is selected: at the end of an entry, into an empty block, or else after it. */
  positionNear(node: Element, near: Element | null): DomPosition | null {
    const backend = this.#backend;
    const entries = [this.#subject, ...this.#subject.querySelectorAll('*')].filter(
      (element) => backend.isEntry(element) && this.isEditable(element),
    );
    const target =
      near && this.isEditable(near) && (backend.isStep(near) || this.acceptsSteps(near)) ? near : entries.at(-1);
    if (!target) return null;
    const enters = !backend.isStep(target) || !target.firstElementChild;
    if (enters && this.positionFor(node, target, 'inside')) return { parent: target, before: null };
    return this.positionFor(node, target, 'after');
  }

  /** The script that takes new entries, activators and variables. */
  scriptNear(near: Element | null): Element | undefined {
    const subject = this.#subject;
    const scripts = [
      near?.closest('flow-script'),
      subject.closest('flow-script'),
      ...subject.querySelectorAll('flow-script'),
    ];
    return scripts.find((script) => script && this.isEditable(script)) ?? undefined;
  }

  /** Where a node goes if it is moved one place up, down, into the block before it, or out of its own. */
  positionToward(node: Element, direction: Direction): DomPosition | null {
    if (!this.isEditable(node) || !node.parentElement) return null;
    if (direction === 'unnest') return this.positionFor(node, node.parentElement, 'after');
    const siblings = [...node.parentElement.children];
    const index = siblings.indexOf(node);
    if (direction === 'nest') {
      const block = siblings[index - 1] as Element | undefined;
      return block && this.positionFor(node, block, 'inside') ? { parent: block, before: null } : null;
    }
    const others = direction === 'up' ? siblings.slice(0, index).reverse() : siblings.slice(index + 1);
    if (node.localName === 'flow-else') {
      // It changes places only with another of the same `<flow-if>`.
      if (others.at(0)?.localName !== 'flow-else') return null;
      return direction === 'up' ? { parent: node.parentElement, before: others[0] } : after(others[0]);
    }
    const positions = others.map((other) => this.positionFor(node, other, direction === 'up' ? 'before' : 'after'));
    return positions.find(Boolean) ?? null;
  }
}
