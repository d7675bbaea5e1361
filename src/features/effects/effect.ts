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

/** Something that plays at a place, for the eye or the ear only. */
export abstract class Effect extends SceneElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** It plays as soon as it is in the game, and after each restart. */
  @attribute(boolean()) accessor autoplay = false;

  /** The event of its parent, or of `from`, that plays it. */
  @attribute(name()) accessor event: string | null = null;

  /** The element whose event it hears, in place of its parent. The stage stands for any element in it. */
  @attribute(reference()) accessor from: string | null = null;

  /** Only events whose `other` passes this filter play it. */
  @attribute(reference()) accessor match: string | null = null;

  /** Only events for which this expression holds play it. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /**
   * Stands in for `playing` until the code that plays it has come.
   * @internal
   */
  protected pendingPlay = false;

  /** Plays it. A stream or a loop that is under way goes on. */
  @command play(): void {
    if (this.#takeCharge()) this.begin(NO_CUE);
  }

  /** Ends it. Particles that are in the air live out their lives. */
  @command stop(): void {
    if (this.#takeCharge()) this.halt();
  }

  /**
   * It is playing, and will until it is stopped.
   * @internal
   */
  abstract get endless(): boolean;

  /**
   * It has entered the game, or the game has restarted.
   * @internal
   */
  abstract autoStart(): void;

  /**
   * Starts or ends only what would go on for ever.
   * @internal
   */
  abstract sustain(on: boolean): void;

  protected abstract begin(cue: Cue): void;

  protected abstract halt(): void;

  /** Whether it has a place of its own. One that hears the whole stage, or sits directly in it, plays where its event is. */
  protected get anchored(): boolean {
    const hearsAll = this.from !== null && resolve(this, this.from) === this.runtime.stage;
    return this.positioned || (this.node.parent !== null && !hearsAll);
  }

  protected get positioned(): boolean {
    return !equal(this.node.local.position, ZERO) || this.elementRecord.properties.isGiven('position');
  }

  /** An effect that waits for an event inside another would wait for ever. */
  protected override refusesChild(child: KitElement): boolean {
    return suggestsUnclosedTag(child) || (child instanceof Effect && child.event !== null && child.from === null);
  }

  protected override onEnable(): void {
    this.#listen();
    this.runtime.system(EffectSystem).add(this);
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    if (['event', 'from', 'match', 'test', 'parent'].some((key) => changes.has(key))) this.#listen();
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

  /** Tells whether it is in the game, also right after `append` or `enable`. */
  #takeCharge(): boolean {
    const { elementRecord } = this;
    if (!elementRecord.active || !elementRecord.runtime?.stepping) elementRecord.host?.commitQueue.apply();
    elementRecord.runtime?.existing(EffectSystem)?.settle(this);
    return elementRecord.active;
  }
}
