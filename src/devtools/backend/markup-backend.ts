import { declarationsOf, type Declaration } from '../../core/attributes/attribute.js';
import { rgba } from '../../core/attributes/color.js';
import { formatValue, type Problem } from '../../core/diagnostics/problems.js';
import { kitTags } from '../../core/elements/define.js';
import { recordOf } from '../../core/elements/element-record.js';
import { unsafeReason } from '../../core/elements/unsafe-markup.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { HtmlEdits } from '../../features/scripting/runtime/html-edits.js';
import { View } from '../../render/renderer/view.js';
import { instanceRoots } from '../../scene/prefabs/prefab-content.js';
import type { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import type { HybridStage } from '../../stage/hybrid-stage.js';

/** The access to the engine that the inspector and the flow editor share. */
export class MarkupBackend {
  readonly stage: HybridStage;
  readonly tags: ReadonlySet<string> = kitTags;
  readonly show = formatValue;
  readonly rgba = rgba;
  readonly dangerIn = unsafeReason;
  readonly runtime: Runtime;
  readonly view: View;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.stage = runtime.stage as HybridStage;
    this.view = runtime.system(View);
  }

  get problems(): readonly Problem[] {
    return this.runtime.problems.list;
  }

  /** Whether a network session controls the clock. */
  get networked(): boolean {
    return this.runtime.driver !== null;
  }

  /** Looks the attributes up by tag name, because an element in a `<template>` has not been upgraded. */
  declarationsOf({ localName }: Element): ReadonlyMap<string, Declaration> {
    const declarations = declarationsOf(customElements.get(localName) ?? Object);
    // A class records its defaults when its first instance is created.
    if ([...declarations.values()].some(({ initial }) => initial === undefined)) document.createElement(localName);
    return declarations;
  }

  /** Whether an element is a kit element that is connected to this stage. */
  isLive(element: Element): boolean {
    return recordOf(element)?.runtime === this.runtime;
  }

  /** Whether an element is live but takes no part in the game, for example because it is disabled. */
  isInactive(element: Element): boolean {
    return this.isLive(element) && recordOf(element)?.active === false;
  }

  /** The value that a restart gives an attribute. This includes a property that was set before the start. */
  initialValueOf(element: Element, name: string): unknown {
    return recordOf(element)?.properties.start(name);
  }

  /** How the kit created a node. Null for the page's own nodes, and for the descendants of an instantiated one. */
  originOf(node: Node): 'spawned' | 'stamped' | null {
    if ((node as Partial<PrefabCopy>).prefabContent?.template) return 'spawned';
    return instanceRoots.has(node) ? 'stamped' : null;
  }

  /** The original values of attributes that flows have overwritten on ordinary HTML elements. */
  originalAttributes(element: Element): ReadonlyMap<string, string | null> | undefined {
    return this.runtime.existing(HtmlEdits)?.before.get(element);
  }

  /** Commits pending edits and draws them, even on a `manual` stage. */
  redraw(): void {
    const { view } = this;
    this.runtime.commit();
    if (this.stage.manual) view.repaint();
    else view.stale = true;
  }
}
