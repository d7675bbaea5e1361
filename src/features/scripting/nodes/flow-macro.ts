import { attribute } from '../../../core/attributes/attribute.js';
import { tagOf } from '../../../core/diagnostics/problems.js';
import { reference } from '../../../core/elements/references.js';
import { ancestorOf } from '../../../core/elements/tree.js';
import type { Runtime } from '../../../core/runtime/runtime.js';
import type { System } from '../../../core/runtime/system.js';
import { instanceRoots } from '../../../scene/prefabs/prefab-content.js';
import { parametersOf, instantiate } from '../../../scene/prefabs/template.js';
import type { SaveHints } from '../../../state/saves/hints.js';
import { FlowSteps } from './flow-steps.js';

const MAX_DEPTH = 32;
/**
 * The limit for a macro and all macros inside it. Each level can multiply the count, so the depth limit is not enough.
 */
const MAX_NODES = 10_000;

/** Instantiates macros whose template may have been missing or only partly parsed when they were enabled. */
class Macros implements System {
  static readonly id = 'macros';
  readonly waiting = new Set<FlowMacro>();
  readonly #runtime: Runtime;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  commit(): void {
    if (!this.waiting.size) return;
    for (const macro of [...this.waiting]) macro.instantiate();
    this.#runtime.commitQueue.apply();
  }
}

/**
 * A reusable group of nodes: instantiates a `<template>` as its children and runs them. `{name}` in the template is
 * filled from its `data-name`.
 *
 * @tag flow-macro
 */
export class FlowMacro extends FlowSteps {
  /** @internal */
  static override readonly saveHints: SaveHints = { ...super.saveHints, instantiates: 'always' };

  /** The `<template>` to instantiate. */
  @attribute(reference()) accessor template: string | null = null;

  #source: Element | null = null;
  #nodes: Element[] = [];
  #nodeCount = 0;

  /** @internal */
  instantiate(): void {
    const found = this.template ? this.find('template', this.template) : null;
    const { waiting } = this.runtime.system(Macros);
    if (found || !this.template) waiting.delete(this);
    else waiting.add(this);
    if (found === this.#source) return;
    this.#source = found;
    for (const node of this.#nodes.splice(0)) node.remove();
    if (!found) return;
    if (found instanceof HTMLTemplateElement) this.#instantiateFrom(found);
    else this.#refuse(`expected a <template>, not ${tagOf(found)}`);
  }

  protected override check(): void {
    this.require('template', this.template, 'a <template> of nodes');
    if (this.runtime.started) this.instantiate();
    else this.runtime.system(Macros).waiting.add(this);
  }

  protected override onDisable(): void {
    this.runtime.system(Macros).waiting.delete(this);
  }

  #instantiateFrom(template: HTMLTemplateElement): void {
    const chain: FlowMacro[] = [this];
    for (let at = ancestorOf(this, FlowMacro); at; at = ancestorOf(at, FlowMacro)) chain.unshift(at);
    const [outermost] = chain;
    if (outermost === this) this.#nodeCount = 0;
    const cycle = chain.slice(chain.findIndex((macro) => macro.#source === template));
    outermost.#nodeCount += template.content.querySelectorAll('*').length;
    if (cycle.length > 1) {
      cycle[0].#refuse(`macros form a cycle: ${cycle.map((macro) => macro.template).join(' → ')}`, 'the inner one');
    } else if (chain.length > MAX_DEPTH) outermost.#refuse(`macros are nested more than ${MAX_DEPTH} deep`, 'the rest');
    else if (outermost.#nodeCount > MAX_NODES) outermost.#refuse(`it makes more than ${MAX_NODES} nodes`, 'the rest');
    else {
      const content = instantiate(template, parametersOf(this), { refused: (why) => this.#refuse(why) });
      this.append(...(this.#nodes = [...content.children]));
      for (const node of this.#nodes) instanceRoots.add(node);
    }
  }

  #refuse(why: string, what = 'it'): void {
    this.elementRecord.report({ attribute: 'template', value: this.template, text: `${why}; leaving ${what} out.` });
  }
}
