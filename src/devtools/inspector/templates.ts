import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import { descendantsOf } from '../editing/authored.js';
import type { Level } from '../editing/level.js';
import { templatesBeside } from '../editing/markup.js';

/** Treats a `<template>` as the parent of its content, and finds the template behind an instance. */
export class Templates {
  readonly #level: Level;
  readonly #owners = new WeakMap<Node, HTMLTemplateElement>();

  constructor(level: Level) {
    this.#level = level;
  }

  /** Nearest first, up to the stage or a template beside it. */
  ancestorsOf(element: Element): Element[] {
    const { stage } = this.#level.backend;
    if (element === stage || (element.isConnected && !stage.contains(element))) return [];
    const parent = element.parentElement ?? this.#templateOf(element.parentNode);
    return parent ? [parent, ...this.ancestorsOf(parent)] : [];
  }

  /** Whether an element is still in the stage, or in a template or a file that the stage can instantiate. */
  has(element: Element): boolean {
    return (this.ancestorsOf(element).at(-1) ?? element).isConnected || this.#level.files.urlOf(element) !== null;
  }

  /** What to edit in order to change a part of a copy, or a copy's content: the original element, or else its template. */
  sourceOf(element: Element): Element | undefined {
    const { instances } = this.#level;
    const original = this.#level.lockOf(element) ? instances.originalOf(element) : undefined;
    if (original) return original;
    for (let at: Element | null = element; at; at = at.parentElement) {
      const template = at instanceof PrefabCopy ? instances.templateOf(at) : undefined;
      // A whole file has no element of its own.
      if (template) return template.parentNode ? template : (template.content.firstElementChild ?? undefined);
      if (!this.#level.lockOf(at)) break;
    }
    return undefined;
  }

  #templateOf(content: Node | null): HTMLTemplateElement | undefined {
    if (!(content instanceof DocumentFragment)) return undefined;
    const { backend } = this.#level;
    if (this.#owners.has(content)) return this.#owners.get(content);
    for (const element of [backend.stage, ...templatesBeside(backend)].flatMap((root) => descendantsOf(root, true)))
      if (element instanceof HTMLTemplateElement) this.#owners.set(element.content, element);
    return this.#owners.get(content);
  }
}
