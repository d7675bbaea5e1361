import type { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import type { SceneBackend } from '../backend/scene-backend.js';
import { templatesBeside } from '../editing/markup.js';

/** Maps between a `<template>` and its instances. */
export class Templates {
  readonly #backend: SceneBackend;

  constructor(backend: SceneBackend) {
    this.#backend = backend;
  }

  /** Nearest first, up to the stage or a template beside it. A template counts as the parent of its content. */
  ancestorsOf(element: Element): Element[] {
    const { stage } = this.#backend;
    if (element === stage || (element.isConnected && !stage.contains(element))) return [];
    const parent = element.parentElement ?? this.templateContaining(element.parentNode);
    return parent ? [parent, ...this.ancestorsOf(parent)] : [];
  }

  /** Whether an element is still in the stage, or in a template that the stage can instantiate. */
  has(element: Element): boolean {
    return (this.ancestorsOf(element).at(-1) ?? element).isConnected;
  }

  /** The template whose content contains a node. */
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

  /** The source of an instantiated element: the original element if it can be found, else its template or its URL. */
  sourceOf(element: Element): Element | string | undefined {
    const path: number[] = [];
    for (let at: Element | null = element; at; at = at.parentElement) {
      const content = (at as Partial<PrefabCopy>).prefabContent?.content;
      const isInstance = at !== element || this.#backend.originOf(at) === 'spawned';
      if (content?.source && isInstance) {
        if (!(content.source instanceof HTMLTemplateElement)) return content.recipe.src ?? undefined;
        // With `count` or `grid`, each instance is wrapped in a `<prefab-copy>` of its own.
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
      if (copy.prefabContent.content?.source === template) copy.restamp();
    }
  }
}
