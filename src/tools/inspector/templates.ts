import type { PrefabCopy } from '../../scene/prefab-copy.js';
import type { SceneBackend } from '../backend/scene-backend.js';
import { templatesBeside } from '../editing/markup.js';

/** Leads from a `<template>` to what it has stamped, and back. */
export class Templates {
  readonly #backend: SceneBackend;

  constructor(backend: SceneBackend) {
    this.#backend = backend;
  }

  /** Nearest first, out of templates too, as far as the stage or a template beside it. */
  ancestorsOf(element: Element): Element[] {
    const { stage } = this.#backend;
    if (element === stage || (element.isConnected && !stage.contains(element))) return [];
    const parent = element.parentElement ?? this.templateContaining(element.parentNode);
    return parent ? [parent, ...this.ancestorsOf(parent)] : [];
  }

  /** Whether it is still in the stage, or in a template that the stage may stamp. */
  has(element: Element): boolean {
    return (this.ancestorsOf(element).at(-1) ?? element).isConnected;
  }

  /** The template whose content a node is, or is in. */
  templateContaining(node: Node | null): HTMLTemplateElement | undefined {
    const root = node?.getRootNode();
    if (!node || node.isConnected || !(root instanceof DocumentFragment)) return undefined;
    const nested = (template: HTMLTemplateElement): HTMLTemplateElement[] => [
      template,
      ...[...template.content.querySelectorAll('template')].flatMap(nested),
    ];
    const backend = this.#backend;
    return [...backend.stage.querySelectorAll('template'), ...templatesBeside(backend)]
      .flatMap(nested)
      .find(({ content }) => content === root);
  }

  /** What a stamped element was copied from: the very element if that can be told, else its template or its file. */
  sourceOf(element: Element): Element | string | undefined {
    const path: number[] = [];
    for (let at: Element | null = element; at; at = at.parentElement) {
      const content = (at as Partial<PrefabCopy>).filling?.content;
      const isInstance = at !== element || this.#backend.originOf(at) === 'spawned';
      if (content?.source && isInstance) {
        if (!(content.source instanceof HTMLTemplateElement)) return content.recipe.src ?? undefined;
        // With `count` or `grid`, each stamp is in a copy of its own.
        const steps = path.slice(content.recipe.count === null && !content.recipe.grid ? 0 : 1);
        const original = steps.reduce<ParentNode | undefined>((above, i) => above?.children[i], content.source.content);
        return original instanceof Element && original.localName === element.localName ? original : content.source;
      }
      path.unshift([...(at.parentElement?.children ?? [])].indexOf(at));
    }
    return undefined;
  }

  reinstantiate(template: HTMLTemplateElement): void {
    for (const copy of this.#backend.stage.querySelectorAll('prefab-copy')) {
      if (copy.filling.content?.source === template) copy.restamp();
    }
  }
}
