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

const USUAL_BURST = 24;
const LIFE: Range = Object.freeze({ min: 0.6, max: 1.2 });
const SPEED: Range = Object.freeze({ min: 1, max: 3 });
const SIZE: Range = Object.freeze({ min: 0.35, max: 0.7 });
const SPIN: Range = Object.freeze({ min: -90, max: 90 });
const NOT_NEGATIVE = number({ min: 0 });
const SHARE = number({ min: 0, max: 1 });

/**
 * Dust, smoke, sparks or fire, in bursts or as a steady stream. Particles are only for show, and touch nothing.
 *
 * @tag particle-emitter
 */
export class ParticleEmitter extends Effect {
  /** Particles a second. The stream starts by itself, unless there is an `event` or it is `manual`. */
  @attribute(NOT_NEGATIVE) accessor rate = 0;

  /** Particles at once, each time that it plays. Without it: 24, or none when there is a `rate`. */
  @attribute(number({ min: 0, whole: true })) accessor burst: number | null = null;

  /** Seconds after which the stream stops; 0 for never. */
  @attribute(NOT_NEGATIVE) accessor duration = 0;

  /** The stream waits for `play`. */
  @attribute(boolean()) accessor manual = false;

  /** Where they are born: at the emitter, at the event's `point`, or on the vertices or the surface of its parent. */
  @attribute(keyword('point', 'contact', 'vertices', 'surface'))
  accessor origin: 'point' | 'contact' | 'vertices' | 'surface' = 'point';

  /** They are born anywhere within this many metres of the origin. */
  @attribute(NOT_NEGATIVE) accessor radius = 0;

  /** Where they fly, in the emitter's own frame. Without it: away from the shape or the contact, else all around. */
  @attribute(direction()) accessor direction: Vector | null = null;

  /** Degrees by which they may stray from their direction. Without it: 20 from a `direction`, else 80. */
  @attribute(number({ min: 0, max: 180 })) accessor spread: number | null = null;

  /** Seconds that each lives. */
  @attribute(range({ above: 0, max: 3600 })) accessor life: Range = LIFE;

  /** Metres a second at birth. */
  @attribute(range()) accessor speed: Range = SPEED;

  /** Metres across at birth. */
  @attribute(range({ min: 0 })) accessor size: Range = SIZE;

  /** Degrees a second at birth, counter-clockwise on screen. It slows to nothing over the life. */
  @attribute(range()) accessor spin: Range = SPIN;

  /** Their colour at birth. It tints a `texture`. Without it: that of dust, or with `glow` that of a spark. */
  @attribute(color()) accessor color: string | null = null;

  /** Their colour at death. */
  @attribute(color()) accessor endColor: string | null = null;

  /** Their opacity at birth. */
  @attribute(SHARE) accessor opacity = 1;

  /** Their opacity at death. */
  @attribute(SHARE) accessor endOpacity = 0;

  /** Their size at death, as a multiple of that at birth. Without it: 2, or 0.5 with `glow`. */
  @attribute(NOT_NEGATIVE) accessor endSize: number | null = null;

  /** How fast the air slows them: each second divides their speed by e to this power. */
  @attribute(NOT_NEGATIVE) accessor drag = 2;

  /** How much of the stage's gravity pulls them. Below 0 they rise. */
  @attribute(number()) accessor gravityScale = 0;

  /** Metres a second of swirling wind. */
  @attribute(switchOr(NOT_NEGATIVE, 1, null)) accessor turbulence: number | null = null;

  /** How much of each has crumbled away at its death, from 0 to 1. */
  @attribute(switchOr(SHARE, 1, null)) accessor erode: number | null = null;

  /** They shine, and add up where they overlap. Above 1 they are brighter. */
  @attribute(switchOr(NOT_NEGATIVE, 1, null)) accessor glow: number | null = null;

  /** Each is drawn as a streak, as long as it flies in this many seconds. */
  @attribute(NOT_NEGATIVE) accessor stretch = 0;

  /** An image to draw in place of the soft dot. */
  @attribute(name('the address of an image')) accessor texture: string | null = null;

  readonly #file = new FileSlot(this, 'texture', textureFiles);
  /** It was stopped, so a new `rate` does not start it. */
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
      system.burst(this, site, this.burst ?? (this.rate ? 0 : USUAL_BURST));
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
    return this.rate > 0 && !this.event && !this.manual;
  }

  #siteOf({ target, point, normal }: Cue): EmissionSite {
    const roaming = this.anchored ? null : target;
    const contact = this.origin === 'contact' ? point : null;
    return {
      node: (roaming ?? this).node,
      shape: roaming ?? ancestorOf(this, SceneElement),
      point: contact,
      normal: contact && normal,
    };
  }
}
