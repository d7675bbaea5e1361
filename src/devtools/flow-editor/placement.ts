import type { ScriptBackend } from '../backend/script-backend.js';
import type { Level } from '../editing/level.js';
import type { DomPosition } from '../editing/saver.js';
import type { DropSide } from '../flow-graph/card.js';

export type Direction = 'up' | 'down' | 'nest' | 'unnest';

export const ACTIVATOR = 'flow-activator, object-activator';

const after = ({ parentNode, nextSibling }: Element): DomPosition | null =>
  parentNode && { parent: parentNode, before: nextSibling };

/** A node followed by its `<flow-else>` siblings, which always move along with their `<flow-if>`. */
function elseChainFrom(node: Element): Element[] {
  const next = node.nextElementSibling;
  return node.matches('flow-if, flow-else') && next?.localName === 'flow-else'
    ? [node, ...elseChainFrom(next)]
    : [node];
}

export function withElseBranches(node: Element): Element[] {
  return node.localName === 'flow-if' ? elseChainFrom(node) : [node];
}

/** The rules for where each kind of node may be placed in a script. */
export class Placement {
  readonly #backend: ScriptBackend;
  readonly #level: Level;
  readonly #subject: Element;

  constructor(backend: ScriptBackend, level: Level, subject: Element) {
    this.#level = level;
    this.#backend = backend;
    this.#subject = subject;
  }

  /** Whether an element is in the graph's subject, and is in the markup of the page or of a level. */
  isEditable(element: Element): boolean {
    return this.#subject.contains(element) && !this.#level.lockOf(element);
  }

  /** Whether steps can be added to an element. A macro takes its steps from its template. */
  acceptsSteps(element: Element): boolean {
    const backend = this.#backend;
    const holds = backend.isEntry(element) || backend.isBlock(element) || element.matches(ACTIVATOR);
    return holds && element.localName !== 'flow-macro';
  }

  /** The position on one side of `target`, or null if `node` is not allowed there. */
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

  /** The position for a new step when `near` is selected: last in an entry or an empty block, or else after it. */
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

  /** The script to which new entries, activators and variables are added. */
  scriptNear(near: Element | null): Element | undefined {
    const subject = this.#subject;
    const scripts = [
      near?.closest('flow-script'),
      subject.closest('flow-script'),
      ...subject.querySelectorAll('flow-script'),
    ];
    return scripts.find((script) => script && this.isEditable(script)) ?? undefined;
  }

  /** The position one place up or down, inside the preceding block, or just outside the node's own block. */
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
      // An else branch can only swap with another branch of the same `<flow-if>`.
      if (others.at(0)?.localName !== 'flow-else') return null;
      return direction === 'up' ? { parent: node.parentElement, before: others[0] } : after(others[0]);
    }
    const positions = others.map((other) => this.positionFor(node, other, direction === 'up' ? 'before' : 'after'));
    return positions.find(Boolean) ?? null;
  }
}
