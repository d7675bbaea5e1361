import type { Texture } from 'three';
import { FileSlot } from '../../assets/cache/file-slot.js';
import { textureFiles } from '../../assets/images/textures.js';
import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import {
  boolean,
  direction,
  keyword,
  name,
  number,
  range,
  switchOr,
  type Range,
} from '../../core/attributes/parsers.js';
import { ancestorOf } from '../../core/elements/tree.js';
import type { Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { NO_CUE, type Cue } from '../effects/cue.js';
import { Effect } from '../effects/effect.js';
import type { EmissionSite } from './emission.js';
import { particles } from './lazy.js';
import type Particles from './particles.js';

const DEFAULT_BURST = 24;
const LIFE: Range = Object.freeze({ min: 0.6, max: 1.2 });
const SPEED: Range = Object.freeze({ min: 1, max: 3 });
const SIZE: Range = Object.freeze({ min: 0.35, max: 0.7 });
const SPIN: Range = Object.freeze({ min: -90, max: 90 });
const NON_NEGATIVE = number({ min: 0 });
const FRACTION = number({ min: 0, max: 1 });

/**
 * Dust, smoke, sparks or fire, in bursts or as a steady stream. Particles are only visual, and collide with nothing.
 *
 * @tag particle-emitter
 */
export class ParticleEmitter extends Effect {
  /** Particles per second. The stream starts automatically, unless there is an `event` or it is `manual`. */
  @attribute(NON_NEGATIVE) accessor rate = 0;

  /** Particles emitted at once, each time that it plays. Defaults to 24, or to none when there is a `rate`. */
  @attribute(number({ min: 0, whole: true })) accessor burst: number | null = null;

  /** Seconds after which the stream stops; 0 for never. */
  @attribute(NON_NEGATIVE) accessor duration = 0;

  /** The stream waits for `play`. */
  @attribute(boolean()) accessor manual = false;

  /** Where particles start: at the emitter, at the event's `point`, or on the vertices or the surface of its parent. */
  @attribute(keyword('point', 'contact', 'vertices', 'surface'))
  accessor origin: 'point' | 'contact' | 'vertices' | 'surface' = 'point';

  /** Particles start anywhere within this many metres of the origin. */
  @attribute(NON_NEGATIVE) accessor radius = 0;

  /**
   * The direction of emission, in the emitter's local space. By default, away from the shape or the contact, or else
   * all around.
   */
  @attribute(direction()) accessor direction: Vector | null = null;

  /** Degrees by which particles may deviate from their direction. Defaults to 20 with a `direction`, otherwise 80. */
  @attribute(number({ min: 0, max: 180 })) accessor spread: number | null = null;

  /** Each particle's lifetime, in seconds. */
  @attribute(range({ above: 0, max: 3600 })) accessor life: Range = LIFE;

  /** The initial speed, in metres per second. */
  @attribute(range()) accessor speed: Range = SPEED;

  /** The initial diameter, in metres. */
  @attribute(range({ min: 0 })) accessor size: Range = SIZE;

  /** The initial spin, in degrees per second, counter-clockwise on screen. It slows to zero over the lifetime. */
  @attribute(range()) accessor spin: Range = SPIN;

  /** The initial colour, which tints a `texture`. Defaults to the colour of dust, or of a spark with `glow`. */
  @attribute(color()) accessor color: string | null = null;

  /** The colour at the end of the lifetime. */
  @attribute(color()) accessor endColor: string | null = null;

  /** The initial opacity. */
  @attribute(FRACTION) accessor opacity = 1;

  /** The opacity at the end of the lifetime. */
  @attribute(FRACTION) accessor endOpacity = 0;

  /** The final size, as a multiple of the initial size. Defaults to 2, or to 0.5 with `glow`. */
  @attribute(NON_NEGATIVE) accessor endSize: number | null = null;

  /** Air resistance: each second divides the speed by e to this power. */
  @attribute(NON_NEGATIVE) accessor drag = 2;

  /** A multiplier for the stage's gravity. Below 0, particles rise. */
  @attribute(number()) accessor gravityScale = 0;

  /** The speed of a swirling wind, in metres per second. */
  @attribute(switchOr(NON_NEGATIVE, 1, null)) accessor turbulence: number | null = null;

  /** How much of each particle has dissolved by the end of its lifetime, from 0 to 1. */
  @attribute(switchOr(FRACTION, 1, null)) accessor erode: number | null = null;

  /** Makes particles emissive, so that they add up where they overlap. Above 1 they are brighter. */
  @attribute(switchOr(NON_NEGATIVE, 1, null)) accessor glow: number | null = null;

  /** Draws each particle as a streak, as long as the distance that it travels in this many seconds. */
  @attribute(NON_NEGATIVE) accessor stretch = 0;

  /** An image to draw in place of the soft dot. */
  @attribute(name('the address of an image')) accessor texture: string | null = null;

  readonly #file = new FileSlot(this, 'texture', textureFiles);
  /** True after `stop()`, so that a change of `rate` does not restart the stream. */
  #stopped = false;

  /** Whether its stream is running. Also `:state(playing)`. */
  get playing(): boolean {
    return this.#particles?.isStreaming(this) ?? this.pendingPlay;
  }

  /** @internal */
  get endless(): boolean {
    return this.playing && !this.duration;
  }

  /** @internal */
  get image(): Texture | null {
    return this.#file.value;
  }

  /** @internal */
  autoStart(): void {
    this.#stopped = false;
    if (this.autoplay || this.#streamsByItself) this.begin(NO_CUE);
  }

  /** @internal */
  sustain(on: boolean): void {
    const site = on ? this.#siteOf(NO_CUE) : null;
    this.pendingPlay = on;
    particles.use(this.runtime, (system) => (site ? system.stream(this, site) : system.stop(this)));
  }

  protected begin(cue: Cue): void {
    const site = this.#siteOf(cue);
    this.#stopped = false;
    this.pendingPlay = this.rate > 0;
    particles.use(this.runtime, (system) => {
      if (!this.elementRecord.active) return;
      system.burst(this, site, this.burst ?? (this.rate ? 0 : DEFAULT_BURST));
      if (this.rate) system.stream(this, site);
    });
  }

  protected halt(): void {
    this.#stopped = true;
    this.sustain(false);
  }

  protected override onEnable(): void {
    super.onEnable();
    particles.use(this.runtime);
    this.#file.point(this.texture);
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    super.onEdit(changes);
    this.#file.point(this.texture);
    this.#particles?.restyle(this);
    if (changes.has('rate') && this.#streamsByItself && !this.#stopped && !this.playing) this.sustain(true);
  }

  protected override onDisable(): void {
    super.onDisable();
    this.#particles?.abandon(this);
  }

  protected override onDetach(): void {
    super.onDetach();
    this.#file.point(null);
  }

  get #particles(): Particles | undefined {
    return particles.existing(this.elementRecord.runtime);
  }

  get #streamsByItself(): boolean {
    return this.rate > 0 && !this.event && !this.manual && !this.while;
  }

  #siteOf({ target, point, normal }: Cue): EmissionSite {
    const roaming = this.anchored ? null : target;
    const contact = this.origin === 'contact' ? point : null;
    return {
      node: (roaming ?? this).sceneNode,
      shape: roaming ?? ancestorOf(this, SceneElement),
      point: contact,
      normal: contact && normal,
    };
  }
}
