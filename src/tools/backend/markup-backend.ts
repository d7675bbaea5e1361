import { declarationsOf, type Declaration } from '../../core/attribute.js';
import { rgba } from '../../core/color.js';
import { dangerIn } from '../../core/danger.js';
import { kitTags } from '../../core/define.js';
import { memberOf } from '../../core/member.js';
import { show, type Problem } from '../../core/problems.js';
import type { Runtime } from '../../core/runtime.js';
import { HtmlEdits } from '../../flow/html-edits.js';
import { View } from '../../render/view.js';
import { stamped } from '../../scene/filling.js';
import type { PrefabCopy } from '../../scene/prefab-copy.js';
import type { HybridStage } from '../../stage/hybrid-stage.js';

/**
 * What both the inspector and the flow editor know of the kit. They are loaded apart, and beside the classic script
 * they would get second copies of any classes that they imported.
 */
export class MarkupBackend {
  readonly stage: HybridStage;
  readonly tags: ReadonlySet<string> = kitTags;
  readonly show = show;
  readonly rgba = rgba;
  readonly dangerIn = dangerIn;
  protected readonly runtime: Runtime;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.stage = runtime.stage as HybridStage;
  }

  get problems(): readonly Problem[] {
    return this.runtime.problems.list;
  }

  /** A session with peers has the clock. */
  get networked(): boolean {
    return this.runtime.driver !== null;
  }

  /** By its tag, since an element in a `<template>` has no class yet. */
  declarationsOf({ localName }: Element): ReadonlyMap<string, Declaration> {
    const declarations = declarationsOf(customElements.get(localName) ?? Object);
    // A class learns its defaults when its first element is made.
    if ([...declarations.values()].some(({ initial }) => initial === undefined)) document.createElement(localName);
    return declarations;
  }

  /** Whether it is a kit element that has a live state in this stage. */
  isLive(element: Element): boolean {
    return memberOf(element)?.runtime === this.runtime;
  }

  /** Whether it is a kit element of this stage that is disabled or otherwise takes no part in the game. */
  isInactive(element: Element): boolean {
    return this.isLive(element) && memberOf(element)?.active === false;
  }

  /** What a restart gives an attribute. A property that was set before the start counts. */
  initialValueOf(element: Element, name: string): unknown {
    return memberOf(element)?.properties.start(name);
  }

  /** How the kit came to put this very node on the page; null for the page's own, and for those inside a stamp. */
  originOf(node: Node): 'spawned' | 'stamped' | null {
    if ((node as Partial<PrefabCopy>).filling?.template) return 'spawned';
    return stamped.has(node) ? 'stamped' : null;
  }

  /** The attributes that flows have written on ordinary HTML, as they were before. */
  originalAttributes(element: Element): ReadonlyMap<string, string | null> | undefined {
    return this.runtime.existing(HtmlEdits)?.before.get(element);
  }

  /** Has edits taken in and drawn, also by a stage that has no frames coming. */
  redraw(): void {
    const view = this.runtime.system(View);
    this.runtime.commit();
    if (this.stage.manual) view.repaint();
    else view.stale = true;
  }
}
