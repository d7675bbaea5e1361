import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import type { KitElement } from '../../core/elements/element.js';
import { reference, resolve } from '../../core/elements/references.js';
import { Triggers } from '../../core/runtime/triggers.js';
import { equal, ZERO } from '../../math/vector.js';
import { suggestsUnclosedTag } from '../../render/unclosed-tags.js';
import { reactTo } from '../../scene/reactions.js';
import { SceneElement } from '../../scene/scene-element.js';
import { cueOf, NO_CUE, type Cue } from './cue.js';
import { EffectSystem } from './effect-system.js';

/** The base class of cosmetic effects that play at a position: particles and sounds. */
export abstract class Effect extends SceneElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** It plays as soon as it is added or enabled, and after each restart. */
  @attribute(boolean()) accessor autoplay = false;

  /** The event of its parent, or of `from`, that plays it. */
  @attribute(name()) accessor event: string | null = null;

  /** The element to listen to, instead of its parent. Naming the stage listens to every element in it. */
  @attribute(reference()) accessor from: string | null = null;

  /** Only events whose `other` passes this filter play it. */
  @attribute(reference()) accessor match: string | null = null;

  /** Only events for which this expression is true play it. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** A stream or a loop plays only while this expression is true, such as `get('#car', 'skidding')`. */
  @attribute(name('an expression')) accessor while: string | null = null;

  /**
   * The value of `playing` until the lazily loaded system is available.
   * @internal
   */
  protected pendingPlay = false;

  /** Plays it. A stream or loop that is already playing continues. */
  @command play(): void {
    if (this.#prepareCommand()) this.begin(NO_CUE);
  }

  /** Stops it. Existing particles last until the end of their lifetime. */
  @command stop(): void {
    if (this.#prepareCommand()) this.halt();
  }

  /**
   * Whether it is playing and will continue until it is stopped.
   * @internal
   */
  abstract get endless(): boolean;

  /**
   * Called when the effect becomes active, and after a restart.
   * @internal
   */
  abstract autoStart(): void;

  /**
   * Starts or stops only endless playback: a stream or a loop.
   * @internal
   */
  abstract sustain(on: boolean): void;

  protected abstract begin(cue: Cue): void;

  protected abstract halt(): void;

  /**
   * Whether it has its own position. An effect that listens to the whole stage, or is its direct child, plays where the
   * event happened.
   */
  protected get anchored(): boolean {
    const listensToStage = this.from !== null && resolve(this, this.from) === this.runtime.stage;
    return this.positioned || (this.sceneNode.parent !== null && !listensToStage);
  }

  protected get positioned(): boolean {
    return !equal(this.sceneNode.local.position, ZERO) || this.elementRecord.properties.isGiven('position');
  }

  /** An effect nested in another effect would never receive its parent's `event`. */
  protected override refusesChild(child: KitElement): boolean {
    return suggestsUnclosedTag(child) || (child instanceof Effect && child.event !== null && child.from === null);
  }

  protected override onEnable(): void {
    this.#listen();
    this.runtime.system(EffectSystem).add(this);
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    if (['event', 'from', 'match', 'test', 'parent'].some((key) => changes.has(key))) this.#listen();
    if (changes.has('while')) this.runtime.system(EffectSystem).watch(this);
  }

  protected override onDisable(): void {
    this.runtime.existing(Triggers)?.delete(this);
    this.runtime.system(EffectSystem).delete(this);
    this.sustain(false);
    this.pendingPlay = false;
  }

  #listen(): void {
    reactTo(this, (event) => this.begin(cueOf(event)), true);
    if (this.event !== 'part-hit') return;
    const source = this.from ? resolve(this, this.from) : this.parentElement;
    if ((source as { partEvents?: boolean } | null)?.partEvents === false)
      this.elementRecord.report({
        attribute: 'event',
        value: this.event,
        text: 'the prop fires that only with part-events.',
      });
  }

  /**
   * Applies queued changes, such as an `append` or `enable`, cancels the automatic start, and returns whether the
   * effect is active.
   */
  #prepareCommand(): boolean {
    const { elementRecord } = this;
    if (!elementRecord.active || !elementRecord.runtime?.stepping) elementRecord.host?.commitQueue.apply();
    elementRecord.runtime?.existing(EffectSystem)?.cancelAutoStart(this);
    return elementRecord.active;
  }
}
