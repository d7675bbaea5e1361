import type { Model } from '../../assets/geometry/model.js';
import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { boolean, number, vector, words } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { matchesFilter, reference } from '../../core/elements/references.js';
import { emit } from '../../core/runtime/events.js';
import { frozen, length, ZERO, type Vector, type VectorInput } from '../../math/vector.js';
import { DEFAULT_BODY_DESC, type Body, type BodyDesc, type BodyOwner } from '../../physics/bodies/body.js';
import { neighboursOf } from '../../physics/queries/neighbours.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { ShapeHost } from '../../scene/shapes/shape-controller.js';
import { BodyElement } from '../bodies/body-element.js';
import { BODY_TYPE, RigidBody, type BodyType } from '../bodies/rigid-body.js';
import { hitPointsOf } from '../health/hit-points.js';
import type { BreakImpact } from './part.js';
import { MAX_PIECES, PropPieces } from './prop-pieces.js';
import { PropSystem } from './prop-system.js';
import { debris } from './systems.js';

export type BreakCause = 'call' | 'damage' | 'touch' | 'impact' | 'chain';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'prop-break': { cause: BreakCause; other: Element | null; point: Vector };
  }
}

const PART_WORDS = Object.freeze(['dest', 'cell', 'shard']);
const NOT_NEGATIVE = number({ min: 0 });
const COSMETIC = { cosmetic: true };

/**
 * A body that breaks into pieces, once. Its parts collide only with the fixed level, so they never change the game.
 *
 * @tag destroyable-prop
 * @fires prop-break - It broke: `{cause, other, point}`. The cause is `call`, `damage`, `touch`, `impact` or `chain`.
 * @fires part-hit - With `part-events`, a part hit the level: `{other, point, speed}`. It is for sound and dust, and no part of the game.
 */
export class DestroyableProp extends RigidBody implements ShapeHost {
  /** As a `<rigid-body>`'s. */
  @attribute(BODY_TYPE) override accessor type: BodyType = 'fixed';

  /** Other bodies pass through it, and it still breaks. */
  @attribute(boolean()) accessor noCollide = false;

  /** About how many pieces it breaks into. */
  @attribute(number({ min: 1, max: MAX_PIECES, whole: true }), COSMETIC) accessor pieces = 12;

  /** Words that mark ready-made parts in `src`, in a node's name or its extras; `*` for every mesh. */
  @attribute(words()) accessor parts: readonly string[] = PART_WORDS;

  /** The colour of the broken faces. Without it, a paler shade of the outside. */
  @attribute(color(), COSMETIC) accessor innerColor: string | null = null;

  /** An id or a CSS selector for what breaks it with a touch. */
  @attribute(reference()) accessor breakOn: string | null = null;

  /** Anything that hits it at this many metres a second, or more, breaks it. */
  @attribute(number({ above: 0 })) accessor breakSpeed = 6;

  /** It breaks a step after a prop that touches it has broken. */
  @attribute(boolean()) accessor chain = false;

  /** Metres a second at which the fastest parts fly away from what broke it. */
  @attribute(NOT_NEGATIVE, COSMETIC) accessor debrisSpeed = 10;

  /** Seconds after which a part that still moves is frozen; 0 for never. */
  @attribute(NOT_NEGATIVE, COSMETIC) accessor debrisSleep = 15;

  /** Seconds after which the parts fade; 0 keeps them. */
  @attribute(NOT_NEGATIVE, COSMETIC) accessor debrisLife = 30;

  /** A part does not fade while a player is within this many metres. */
  @attribute(NOT_NEGATIVE, COSMETIC) accessor debrisNear = 8;

  /** Metres from the camera past which its parts are not drawn; 0 for no limit. */
  @attribute(NOT_NEGATIVE, COSMETIC) accessor debrisDistance = 0;

  /** Its parts fire `part-hit`. */
  @attribute(boolean(), COSMETIC) accessor partEvents = false;

  readonly #pieces: PropPieces = new PropPieces(this);
  #broken = false;

  /** Whether it has broken, as `:state(broken)`. */
  get broken(): boolean {
    return this.#broken;
  }

  /** Breaks it. The parts fly away from `source`, an element or a point in the world, or else from its centre. */
  @command break(source?: Element | VectorInput | null): void {
    if (source instanceof Element || source === undefined || source === null)
      this.shatter('call', source ?? null, null);
    else this.shatter('call', null, this.argument('break', vector(), source) ?? null);
  }

  /** Makes it whole again where it broke, restores its hit points, and removes its parts. */
  @command repair(): void {
    hitPointsOf(this)?.reset();
    debris.existing(this.elementRecord.runtime)?.clear(this);
    this.setBroken(false);
  }

  override reset(): void {
    this.repair();
    super.reset();
  }

  /** @internal */
  override takeDamage(amount: number, other: Element | null): boolean {
    if (this.#broken || !super.takeDamage(amount, other)) return false;
    this.shatter('damage', other, null);
    return true;
  }

  /** @internal */
  override get intangible(): boolean {
    return this.noCollide;
  }

  /** @internal */
  override get destroyed(): boolean {
    return this.#broken;
  }

  /** @internal */
  override get defaultColor(): string {
    return '#8d6fd1';
  }

  /** @internal */
  override get drawsItself(): boolean {
    return !this.#broken && super.drawsItself;
  }

  /** @internal */
  visiblePartOf(file: Model): Model {
    return this.#pieces.intactOf(file, this.parts);
  }

  /** @internal */
  shatter(cause: BreakCause, other: Element | null, contact: Vector | null): void {
    const runtime = this.elementRecord.host;
    // Right after `append`, it has no shape to break and no neighbours until the commit queue is applied.
    if (!this.elementRecord.active) runtime?.commitQueue.apply();
    runtime?.commit();
    if (this.#broken || !runtime || !this.elementRecord.present) return;
    const point = frozen(contact ?? this.sceneNode.world.position);
    const impact: BreakImpact = {
      prop: this,
      centre: point,
      source: other instanceof SceneElement && !other.asPlane ? other.worldPosition : point,
      velocity: this.type === 'fixed' ? ZERO : frozen(this.body.velocity),
      chained: cause === 'chain',
    };
    const chains = ({ element }: Body): boolean => element instanceof DestroyableProp && element.chain;
    for (const { element } of neighboursOf(this.body, chains))
      runtime.system(PropSystem).scheduleBreak(element as DestroyableProp, this);
    this.body.setVelocity(ZERO, ZERO);
    this.setBroken(true);
    debris.use(runtime, (system) => this.#broken && system.add(impact));
    emit(this, 'prop-break', { cause, other, point });
  }

  /** @internal */
  setBroken(broken: boolean): void {
    if (broken === this.#broken) return;
    this.#broken = broken;
    const { runtime } = this.elementRecord;
    runtime?.system(PropSystem).broken[broken ? 'add' : 'delete'](this);
    this.sceneNode.coverChildren(broken);
    this.elementRecord.setState('broken', broken);
    this.elementRecord.edit('broken');
  }

  protected override createOwner(): BodyOwner {
    const touched = (other: SceneElement): boolean => this.breakOn !== null && matchesFilter(this, this.breakOn, other);
    return {
      ...super.createOwner(),
      breakable: true,
      onCollision: ({ other, point, speed }) => {
        if (touched(other)) this.shatter('touch', other, point);
        else if (speed >= this.breakSpeed) this.shatter('impact', other, point);
      },
      senses: () => true,
      entered: (other) => {
        if (touched(other)) this.shatter('touch', other, null);
        else if (other instanceof BodyElement && length(other.body.velocity) >= this.breakSpeed)
          this.shatter('impact', other, null);
      },
    };
  }

  protected override desc(): BodyDesc | null {
    if (this.#broken) return { ...DEFAULT_BODY_DESC, shapes: [] };
    const desc = super.desc();
    return desc && { ...desc, sensor: this.noCollide };
  }

  protected override onDetach(): void {
    this.setBroken(false);
    super.onDetach();
  }
}
