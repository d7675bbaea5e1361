import { DocumentOrderSet } from '../../core/elements/tree.js';
import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { InputSystem } from '../../input/input-system.js';
import { bodyOf } from '../../physics/bodies/body-link.js';
import type { SceneElement } from '../../scene/scene-element.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'zone-enter': { other: SceneElement };
    'zone-exit': { other: SceneElement };
    'zone-use': { other: SceneElement };
  }
}

/** An element that senses what enters it. */
export interface Zone extends SceneElement {
  readonly match: string | null;
  readonly damage: number;
  readonly action: string | null;
  readonly occupants: readonly SceneElement[];
  readonly occupied: boolean;
}

/** Fires `zone-use`, and updates `:state(occupied)` after a restore. */
export class ZoneSystem implements System {
  static readonly id = 'zones';
  static readonly after = 'joints';
  readonly #input: InputSystem;
  readonly #entries = new Map<Zone, { readonly element: Zone }>();
  readonly #ordered: DocumentOrderSet<{ readonly element: Zone }>;

  constructor(runtime: Runtime) {
    this.#input = runtime.system(InputSystem);
    this.#ordered = new DocumentOrderSet(runtime.stage);
  }

  add(element: Zone): void {
    const entry = this.#entries.get(element) ?? { element };
    this.#entries.set(element, entry);
    this.#ordered.add(entry);
  }

  delete(element: Zone): void {
    const entry = this.#entries.get(element);
    if (entry) this.#ordered.delete(entry);
    this.#entries.delete(element);
  }

  start(): void {
    for (const zone of this.#entries.keys()) {
      if (zone.action || !zone.querySelector(':scope > [event="zone-use"]:not([from])')) continue;
      zone.elementRecord.report({
        attribute: 'action',
        text: 'is missing, so zone-use never fires; add action="use".',
      });
    }
  }

  report(): void {
    if (!this.#anyPressed()) return;
    for (const { element: zone } of this.#ordered.all) {
      const { action } = zone;
      if (!action) continue;
      for (const other of zone.occupants) {
        const player = bodyOf(other)?.player;
        if (player && this.#input.state(action, player).pressed && zone.elementRecord.present)
          emit(zone, 'zone-use', { other });
      }
    }
  }

  load(): void {
    for (const zone of this.#entries.keys()) zone.elementRecord.setState('occupied', zone.occupied);
  }

  #anyPressed(): boolean {
    for (const { actions } of this.#input.frame.players.values()) {
      for (const { pressed } of actions.values()) if (pressed) return true;
    }
    return false;
  }
}
