import { attribute } from '../../core/attributes/attribute.js';
import { boolean, direction, keyword, number, range, vector, type Range } from '../../core/attributes/parsers.js';
import { tagOf } from '../../core/diagnostics/problems.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { reference, resolve } from '../../core/elements/references.js';
import { emit } from '../../core/runtime/events.js';
import { UP, ZERO, type Vector } from '../../math/vector.js';
import { bodyOf } from '../../physics/bodies/body-link.js';
import { JOINT_TYPES, type JointType } from '../../physics/joints/joint-frames.js';
import type { JointDesc } from '../../physics/joints/joint.js';
import { BodyElement } from './body-element.js';
import { JointSystem } from './joint-system.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'joint-break': { other: Element | null };
  }
}

/**
 * Joins its parent body to another body, or to the world, in the poses that they have when the joint is created.
 *
 * @tag body-joint
 * @fires joint-break - It broke: `{other}`.
 */
export class BodyJoint extends KitElement {
  /** A `hinge` turns about `axis` and a `slider` runs along it; a `ball` turns any way; a `spring` and a `rope` span a distance. */
  @attribute(keyword(...JOINT_TYPES)) accessor type: JointType = 'fixed';

  /** The other body. Without it, the world. */
  @attribute(reference()) accessor to: string | null = null;

  /** Where the joint is, in its parent's frame. A spring or a rope to the world hangs from here, and holds its parent's origin. */
  @attribute(vector()) accessor anchor: Vector = ZERO;

  /** The other end, in the frame of `to` or of the world. Without it: where `anchor` starts, or for a spring or a rope, the origin of `to`. */
  @attribute(vector()) accessor toAnchor: Vector | null = null;

  /** A hinge's or a slider's direction, in its parent's frame. */
  @attribute(direction()) accessor axis: Vector = UP;

  /**
   * The range of motion from the starting pose: degrees for a hinge, metres for a slider. For a rope, the upper limit
   * is its length.
   */
  @attribute(range()) accessor limits: Range | null = null;

  /** The motor's speed: degrees a second for a hinge, metres a second for a slider. 0 is a brake. */
  @attribute(number()) accessor motor: number | null = null;

  /** The motor's maximum torque in newton-metres, or force in newtons. Without it there is no limit. */
  @attribute(number({ min: 0 })) accessor motorForce: number | null = null;

  /** A rope's length, or a spring's at rest, in metres. Without it, the distance between its ends when it starts. */
  @attribute(number({ min: 0 })) accessor length: number | null = null;

  /** A spring's stiffness, in newtons per metre. */
  @attribute(number({ min: 0 })) accessor stiffness = 50;

  /** A spring's damping, in newton-seconds per metre. */
  @attribute(number({ min: 0 })) accessor damping = 0;

  /** The two bodies collide with each other. Bodies on a spring or a rope always do. */
  @attribute(boolean()) accessor collide = false;

  /** The last value of `to` that matched an element. */
  #found: string | null = null;

  /** Whether it has broken, as `:state(broken)`. */
  get broken(): boolean {
    return this.elementRecord.host?.existing(JointSystem)?.isBroken(this) ?? false;
  }

  /** Breaks the joint, which releases the bodies. */
  @command break(): void {
    if (this.broken || !this.elementRecord.host) return;
    this.elementRecord.host.system(JointSystem).setBroken(this, true);
    emit(this, 'joint-break', { other: this.to ? resolve(this, this.to) : null });
  }

  /** Joins them again as they were. */
  @command repair(): void {
    this.elementRecord.host?.system(JointSystem).setBroken(this, false);
  }

  /**
   * Null while there is nothing to join.
   * @internal
   */
  desc(): JointDesc | null {
    const own = bodyOf(this.kitParent);
    // A partner that existed and was then removed is normal play, so it is not reported.
    const named = this.to && (this.#found === this.to ? resolve(this, this.to) : this.find('to', this.to));
    if (named) this.#found = this.to;
    const other = bodyOf(named || null) ?? null;
    if (named && (!other || other === own)) {
      const text = `${tagOf(named)} is ${other ? 'its own parent' : 'not a body'}; expected another body.`;
      this.elementRecord.report({ attribute: 'to', value: this.to, text });
    }
    if (!own || own === other || (this.to && !other)) return null;
    // A broken prop has no shapes, and releases whatever was joined to it.
    if (own.handles?.desc.shapes.length === 0 || other?.handles?.desc.shapes.length === 0) return null;
    if (this.motor && own.handles?.desc.kind === 'fixed' && (!other || other.handles?.desc.kind === 'fixed')) {
      const text = 'it joins fixed things, so nothing can turn; give its parent type="dynamic".';
      this.elementRecord.report({ attribute: 'motor', value: this.motor, text });
    }
    const { type, anchor, toAnchor, axis, limits, motor, motorForce, length, stiffness, damping, collide } = this;
    return {
      own,
      other,
      layout: { type, anchor, toAnchor, axis },
      tuning: { limits, motor, motorForce, length, stiffness, damping, collide },
    };
  }

  protected override missingParent(): string | null {
    return this.kitParent instanceof BodyElement ? null : 'a <rigid-body>, a <destroyable-prop> or a <character-body>';
  }

  protected override refusesChild(): boolean {
    return true;
  }

  protected override onEnable(): void {
    this.onEdit();
  }

  protected override onEdit(): void {
    this.runtime.system(JointSystem).mark(this);
    if (this.type === 'hinge' || this.type === 'slider') return;
    const text = 'only a hinge or a slider has that; ignoring it.';
    if (this.motor !== null) this.elementRecord.report({ attribute: 'motor', value: this.motor, text });
    if (this.limits && this.type !== 'rope') this.elementRecord.report({ attribute: 'limits', text });
  }

  protected override onDisable(): void {
    this.runtime.system(JointSystem).mark(this);
  }
}
