import { attribute } from '../core/attribute.js';
import { command } from '../core/commands.js';
import { keyword, number } from '../core/parsers.js';
import { reference } from '../core/references.js';
import type { Vector } from '../math/vector.js';
import { AimedElement } from './aimed-element.js';
import { Cameras } from './cameras.js';

/**
 * A point of view. The first in the stage is active. With no `position`, it frames the scene.
 *
 * @tag stage-camera
 */
export class StageCamera extends AimedElement {
  /** `orbit` lets the player drag to turn it around what it faces, and pinch or scroll to zoom. */
  @attribute(keyword('fixed', 'orbit')) accessor mode: 'fixed' | 'orbit' = 'fixed';

  /** In an orthographic view, things do not shrink with distance. */
  @attribute(keyword('perspective', 'orthographic'))
  accessor projection: 'perspective' | 'orthographic' = 'perspective';

  /** Degrees from the bottom of a perspective view to its top. */
  @attribute(number({ above: 0, max: 179 })) accessor fov = 50;

  /** Metres from the bottom of an orthographic view to its top. Without it: what `fov` shows where the camera looks. */
  @attribute(number({ above: 0 })) accessor viewHeight: number | null = null;

  /** The element that it faces, and that an orbit camera circles and moves with. */
  @attribute(reference()) accessor target: string | null = null;

  /** Nothing nearer than this many metres is drawn. */
  @attribute(number({ above: 0 })) accessor near = 0.1;

  /** Nothing farther than this many metres is drawn. */
  @attribute(number({ above: 0 })) accessor far = 2000;

  /** Whether the stage is seen through it. */
  get active(): boolean {
    this.member.host?.members.apply();
    return this.member.host?.system(Cameras).active === this;
  }

  /** Makes it the stage's camera. */
  @command activate(): void {
    this.member.host?.system(Cameras).activate(this);
  }

  /** @internal */
  override aimPoint(alpha: number): Vector | null {
    return super.aimPoint(alpha) ?? (this.target ? this.positionOf('target', this.target, alpha) : null);
  }

  protected override joined(): void {
    this.runtime.system(Cameras).add(this);
  }

  protected override edited(changes: ReadonlySet<string>): void {
    if (changes.has('parent') || changes.has('mode')) this.runtime.system(Cameras).add(this);
  }

  protected override left(): void {
    this.runtime.system(Cameras).delete(this);
  }
}
