import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { name, number, parser, point, vector } from '../../core/attributes/parsers.js';
import { reference } from '../../core/elements/references.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { frozen, vec3, ZERO, type Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { ZoneController } from '../bodies/zone-controller.js';

const part = new LazyPart('the code for <water-surface>', () => import('./water.js'));

/** Starts a stage's water systems. It takes no step until their code has loaded. */
export function useWater(runtime: Runtime, surface?: WaterSurface): void {
  const arrived = (): void => part.value?.update(runtime, surface);
  if (part.need(runtime, arrived)) arrived();
}

/** In metres, when `size` does not give it. */
const DEPTH = 10;

const SIZE = parser('its width and length, or its width, depth and length, like "20 4 20"', (input) => {
  const flat = point({ fill: true, positive: true }).parse(input);
  return vector({ positive: true }).parse(input) ?? (flat && frozen(vec3(flat.x, DEPTH, flat.y)));
});

/**
 * Water, whose position is the middle of its surface. Dynamic bodies float in it by their density, and it senses what
 * enters it, as a `<trigger-zone>` does.
 *
 * @tag water-surface
 * @fires zone-enter - Something came in: `{other}`.
 * @fires zone-exit - It went out, or it or the water left the game: `{other}`.
 * @fires zone-use - The player of an occupant pressed `action`: `{other}`.
 * @fires water-splash - Something fell through the surface: `{other, point, normal, speed}`.
 */
export class WaterSurface extends SceneElement {
  /** Its width, its depth below the surface and its length, in metres. With one or two numbers it is 10 deep. */
  @attribute(SIZE) accessor size: Vector = frozen(vec3(20, DEPTH, 20));

  /** The colour of deep water. */
  @attribute(color(), { cosmetic: true }) accessor color = '#0b5f7d';

  /** Metres of water through which things can still be seen. */
  @attribute(number({ above: 0 }), { cosmetic: true }) accessor clarity = 6;

  /** The height of its small waves, in metres; 0 for a mirror. They are only drawn, so floating things still rest. */
  @attribute(number({ min: 0, max: 10 }), { cosmetic: true }) accessor waves = 0.15;

  /** The depth, in metres, up to which there is foam along a shore and round what floats; 0 for none. */
  @attribute(number({ min: 0 }), { cosmetic: true }) accessor foam = 0.35;

  /** The height of long waves that floating things ride, in metres from trough to crest. */
  @attribute(number({ min: 0, max: 20 })) accessor swell = 0;

  /** The velocity of the water in its own space, in metres per second. It carries floating things along. */
  @attribute(vector()) accessor current: Vector = ZERO;

  /** In kilograms per cubic metre. A body floats if its `mass` over its volume is less. */
  @attribute(number({ min: 0, max: 1e5 })) accessor density = 1000;

  /** Multiplies how much it slows bodies. */
  @attribute(number({ min: 0, max: 100 })) accessor drag = 1;

  /** An id or a CSS selector for what its events are about. Everything floats, whether or not it matches. */
  @attribute(reference()) accessor match: string | null = null;

  /** Dealt to each occupant once, as it enters. */
  @attribute(number({ min: 0 })) accessor damage = 0;

  /** The input action that fires `zone-use`, such as `use`. */
  @attribute(name('the name of an action')) accessor action: string | null = null;

  readonly #zone: ZoneController = new ZoneController(this, {
    passive: true,
    desc: () => part.value?.zoneOf(this) ?? null,
    entered: (other) => part.value?.entered(this, other),
    exited: (other) => part.value?.exited(other),
  });

  /** The elements in it, in the order that they joined the stage. */
  get occupants(): readonly SceneElement[] {
    return this.#zone.occupants;
  }

  /** Whether anything is in it, as `:state(occupied)`. */
  get occupied(): boolean {
    return this.occupants.length > 0;
  }

  /** The world height of its surface above a place, with the swell. Null outside the water, or before it has loaded. */
  heightAt(x: number, z: number): number | null {
    return part.value?.heightAt(this, x, z) ?? null;
  }

  protected override onEnable(): void {
    useWater(this.runtime, this);
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.onEnable();
  }
}
