import { nearMiss } from '../diagnostics/suggest.js';
import { recordOf } from '../elements/element-record.js';
import type { KitElement } from '../elements/element.js';
import { matchesFilter, resolve } from '../elements/references.js';
import { inDocumentOrder, isWithin, parentOf } from '../elements/tree.js';
import { relayedEvents } from './events.js';
import type { Runtime } from './runtime.js';
import type { System } from './system.js';

/** What an element's `event`, `from` and `match` attributes ask for. */
export interface Trigger {
  readonly element: KitElement;
  readonly event: string;
  readonly from: string | null;
  readonly match: string | null;
  fire(event: Event): void;
}

/** The triggers for one type of event in one document or shadow root. */
interface Channel {
  readonly byParent: Map<Element | null, Set<Trigger>>;
  readonly named: Set<Trigger>;
}

/**
 * Whether an event on `target` counts as an event of `source`. The stage and plain HTML elements cover their
 * descendants, as a button does its label.
 */
export function coversTarget(source: Element, target: Element, stage: Element): boolean {
  return source === target || ((source === stage || !recordOf(source)) && isWithin(target, source));
}

/** Nothing in the game may react to an event of a cosmetic element, since those differ between machines. */
export function canFollow(listener: KitElement, target: Element): boolean {
  if (listener.elementRecord.cosmetic || !recordOf(target)?.inCosmeticBranch) return true;
  // A listener on the stage hears every element, and was not meant for this one.
  const { from } = listener as Partial<Trigger>;
  if (from && resolve(listener, from) === target)
    listener.elementRecord.report({
      text: 'nothing in the game can follow an event of a cosmetic element; ignoring it.',
    });
  return false;
}

/** A page may have events of its own, so only a near miss of one of these is a problem. */
const GAME_EVENTS =
  'zone-enter zone-exit zone-use collision-start collision-end prop-break part-hit joint-break tween-end action-press action-release stage-start out-of-bounds dialogue-line dialogue-end'.split(
    ' ',
  );

function checkSpelling(element: KitElement, event: string): void {
  const meant = GAME_EVENTS.includes(event) ? undefined : nearMiss(event, GAME_EVENTS);
  if (meant)
    element.elementRecord.report({
      attribute: 'event',
      value: event,
      text: `no tag fires that (did you mean "${meant}"?).`,
    });
}

/** Reports a trigger whose `source` never fires an event that something inside it has just fired. */
function checkSource({ element, event }: Trigger, source: Element, target: Element): void {
  const neverFires =
    event === 'tween-end'
      ? source.localName !== target.localName
      : GAME_EVENTS.includes(event) && source.matches('prefab-copy,scene-group');
  if (!neverFires || !isWithin(target, source)) return;
  const text = `<${source.localName}> never fires that. Set "from" to the <${target.localName}> inside it, or to the stage.`;
  element.elementRecord.report({ attribute: 'event', value: event, text });
}

/** Connects `event="name"` to the DOM: one listener for each type of event, which fires its triggers in document order. */
export class Triggers implements System {
  static readonly id = 'triggers';
  static readonly after = 'variables';
  readonly #runtime: Runtime;
  readonly #channels = new Map<Node, Map<string, Channel>>();
  readonly #removers = new Map<KitElement, () => void>();
  readonly #unchecked = new Set<Trigger>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Replaces the element's earlier trigger. */
  add(trigger: Trigger): void {
    const { element, event, from } = trigger;
    this.delete(element);
    checkSpelling(element, event);
    const { byParent, named } = this.#channel((from ? this.#runtime.stage : element).getRootNode(), event);
    const parent = parentOf(element);
    const group = from ? named : (byParent.get(parent) ?? new Set());
    group.add(trigger);
    if (from) this.#unchecked.add(trigger);
    else byParent.set(parent, group);
    this.#removers.set(element, () => {
      group.delete(trigger);
      this.#unchecked.delete(trigger);
      if (!from && !group.size) byParent.delete(parent);
    });
  }

  delete(element: KitElement): void {
    this.#removers.get(element)?.();
    this.#removers.delete(element);
  }

  /**
   * Reports a `from` that matches nothing, which would otherwise fail silently. It still works if the element is added
   * later.
   */
  flow(): void {
    for (const { element, from } of this.#unchecked) if (from) element.find('from', from);
    this.#unchecked.clear();
  }

  #channel(root: Node, type: string): Channel {
    const channels = this.#channels.get(root) ?? new Map<string, Channel>();
    this.#channels.set(root, channels);
    const known = channels.get(type);
    if (known) return known;
    const channel: Channel = { byParent: new Map(), named: new Set() };
    channels.set(type, channel);
    // A capturing listener gets events that do not bubble, and runs before a page's handler can remove the target.
    root.addEventListener(type, (event) => this.#onEvent(channel, event), {
      capture: true,
      signal: this.#runtime.signal,
    });
    return channel;
  }

  #onEvent({ byParent, named }: Channel, event: Event): void {
    const { stage } = this.#runtime;
    const { target } = event;
    if (!(target instanceof Element) || relayedEvents.has(event)) return;
    const matched: Trigger[] = [];
    const offer = (trigger: Trigger, source: Element): void => {
      if (coversTarget(source, target, stage)) matched.push(trigger);
      else checkSource(trigger, source, target);
    };
    for (let at: Element | null = target; at; at = parentOf(at)) {
      for (const trigger of byParent.get(at) ?? []) offer(trigger, at);
    }
    for (const trigger of named) {
      const source = trigger.from && resolve(trigger.element, trigger.from);
      if (source) offer(trigger, source);
    }
    const other = (event as CustomEvent<{ other?: unknown } | null | undefined>).detail?.other;
    for (const trigger of inDocumentOrder(stage, matched)) {
      const { element, match } = trigger;
      if (!canFollow(element, target)) continue;
      if (!match || matchesFilter(element, match, other)) trigger.fire(event);
    }
  }
}
