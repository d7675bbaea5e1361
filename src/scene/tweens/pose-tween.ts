import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { boolean, name, number, vector } from '../../core/attributes/parsers.js';
import { tagOf } from '../../core/diagnostics/problems.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { reference } from '../../core/elements/references.js';
import { Triggers } from '../../core/runtime/triggers.js';
import { EASINGS, type Easing } from '../../math/easing.js';
import type { Vector } from '../../math/vector.js';
import { reactTo } from '../reactions.js';
import { SceneElement } from '../scene-element.js';
import { ease, easingOf } from './ease.js';
import { hasMaterial, type TweenRoute, type TweenTarget } from './keyframes.js';
import { TweenSystem } from './tween-system.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'tween-end': { reversed: boolean };
  }
}

/**
 * Moves, rotates, scales, tints or fades its parent over time. A kinematic parent carries and pushes what it touches.
 *
 * @tag pose-tween
 * @fires tween-end - It reached its end, or its start after `reverse`: `{reversed}`. A loop never does.
 */
export class PoseTween extends KitElement {
  /** The parent's `position` at the end. */
  @attribute(vector()) accessor toPosition: Vector | null = null;

  /** A `<scene-path>` that the parent goes along, from end to end, in place of `to-position`. */
  @attribute(reference()) accessor path: string | null = null;

  /** The parent's front, +Z, points along the `path`. */
  @attribute(boolean()) accessor faceHeading = false;

  /** The parent's `rotation` at the end. Each angle goes the whole way, so `0 360 0` is a full turn. */
  @attribute(vector()) accessor toRotation: Vector | null = null;

  /** The parent's `scale` at the end. */
  @attribute(vector({ fill: true })) accessor toScale: Vector | null = null;

  /** The parent's `color` at the end. */
  @attribute(color(), { cosmetic: true }) accessor toColor: string | null = null;

  /** The parent's `opacity` at the end. */
  @attribute(number({ min: 0, max: 1 }), { cosmetic: true }) accessor toOpacity: number | null = null;

  /** `to-position`, `to-rotation` and the way along `path` are added to where the parent starts, and `to-scale` multiplies it. */
  @attribute(boolean()) accessor relative = false;

  /** Seconds from start to end. */
  @attribute(number({ min: 0 })) accessor duration = 1;

  /** Seconds between `play` and the first motion. */
  @attribute(number({ min: 0 })) accessor delay = 0;

  /** `linear`, `ease`, `ease-in`, `ease-out`, `ease-in-out` or `cubic-bezier()`, as in CSS; or `back`, `bounce`, `elastic`. */
  @attribute(ease()) accessor ease = 'linear';

  /** Repeats for ever. */
  @attribute(boolean()) accessor loop = false;

  /** Plays forward and then back, in twice `duration`. */
  @attribute(boolean()) accessor alternate = false;

  /** Plays as soon as it is in the game. */
  @attribute(boolean()) accessor autoplay = false;

  /** The event of its parent, or of `from`, that plays it. */
  @attribute(name()) accessor event: string | null = null;

  /** The element whose event it listens for, in place of its parent. Naming the stage matches any element in it. */
  @attribute(reference()) accessor from: string | null = null;

  /** Only events whose `other` passes this filter play it. */
  @attribute(reference()) accessor match: string | null = null;

  /** Only events for which this expression is true count. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** @internal */
  easing: Easing = EASINGS.linear;
  /** @internal */
  moved: TweenTarget | null = null;
  #path: (Element & { readonly route?: TweenRoute | null }) | null = null;

  /** Whether it is under way, in either direction. Also `:state(playing)`. */
  get playing(): boolean {
    return Boolean(this.#tweens?.runOf(this)?.direction);
  }

  /** How far it is in time, from 0 at its start to 1 at its end. */
  get progress(): number {
    const phase = this.#tweens?.runOf(this)?.phase ?? 0;
    return phase > 1 ? 2 - phase : phase;
  }

  /** Plays toward its end. A parent that is already there stays, so a door opens only once. A full turn plays again. */
  @command({ until: 'tween-end' }) play(): void {
    this.#tweens?.play(this);
  }

  /** Plays back toward its start. */
  @command({ until: 'tween-end' }) reverse(): void {
    this.#tweens?.reverse(this);
  }

  /** Plays from its start again. A `relative` one starts where the parent is now, and so goes further. */
  @command({ until: 'tween-end' }) replay(): void {
    this.#tweens?.replay(this);
  }

  /** Pauses until `play` or `reverse`. */
  @command stop(): void {
    this.#tweens?.stop(this);
  }

  /**
   * The line of its `path`, if that has one.
   * @internal
   */
  get route(): TweenRoute | null {
    const { path } = this;
    if (!path) return null;
    if (!this.#path?.isConnected) {
      this.#path = this.find('path', path);
      if (this.#path && this.#path.localName !== 'scene-path')
        this.elementRecord.report({ attribute: 'path', value: path, text: 'expected a <scene-path>.' });
    }
    return this.#path?.route ?? null;
  }

  /** @internal */
  override get actsOnGame(): boolean {
    return false;
  }

  protected override missingParent(): string | null {
    return this.kitParent instanceof SceneElement ? null : 'a scene element, such as a <mesh-shape> or a <rigid-body>';
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof PoseTween || child instanceof SceneElement;
  }

  protected override onAttach(): void {
    this.runtime.system(TweenSystem).add(this);
  }

  protected override onEnable(): void {
    const parent = (this.moved = this.kitParent as TweenTarget);
    this.#path = null;
    this.easing = easingOf(this.ease) ?? EASINGS.linear;
    reactTo(this, () => this.play());
    for (const [property, value] of Object.entries({ color: this.toColor, opacity: this.toOpacity })) {
      if (value === null || hasMaterial(parent, property)) continue;
      const text = `${tagOf(parent)} has no ${property}; put the tween inside a shape or a body.`;
      this.elementRecord.report({ attribute: `to-${property}`, value, text });
    }
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    this.onEnable();
    if (changes.has('autoplay') && this.autoplay) this.play();
  }

  protected override onDisable(): void {
    this.runtime.existing(Triggers)?.delete(this);
  }

  protected override onDetach(): void {
    this.runtime.system(TweenSystem).delete(this);
    this.moved = null;
  }

  get #tweens(): TweenSystem | undefined {
    const { host, runtime } = this.elementRecord;
    if (host && host !== runtime && !host.stepping) host.commitQueue.apply();
    return host?.system(TweenSystem);
  }
}
