import { attribute } from '../../core/attributes/attribute.js';
import { boolean, keyword, number, vector } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { reference } from '../../core/elements/references.js';
import { ancestorOf } from '../../core/elements/tree.js';
import type { Rotation } from '../../math/rotation.js';
import type { Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { Plane } from '../../scene/transform/planes.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { WHOLE_STAGE, viewport, type Viewport } from '../renderer/pane.js';
import { AimedElement } from './aimed-element.js';
import { CameraDirector } from './camera-director.js';
import { CameraSystem } from './camera-system.js';
import { Framing } from './framing.js';
import { limits, type Limits } from './view-limits.js';

export type CameraMode = 'fixed' | 'orbit' | 'follow' | 'first-person';

/**
 * A point of view. The first in the stage is active. With no `position`, it frames the scene.
 *
 * @tag stage-camera
 * @fires blend-end - The blend that `activate` began is over.
 */
export class StageCamera extends AimedElement {
  /**
   * `orbit` lets the player drag to turn it around what it faces, and pinch or scroll to zoom. `follow` trails its
   * target. `first-person` sees through its target's eyes, and takes the mouse on a click.
   */
  @attribute(keyword<CameraMode>('fixed', 'orbit', 'follow', 'first-person')) accessor mode: CameraMode = 'fixed';

  /** In an orthographic view, things do not shrink with distance. */
  @attribute(keyword('perspective', 'orthographic'))
  accessor projection: 'perspective' | 'orthographic' = 'perspective';

  /** Degrees from the bottom of a perspective view to its top. */
  @attribute(number({ above: 0, max: 179 })) accessor fov = 50;

  /** Metres from the bottom of an orthographic view to its top. Without it: what `fov` shows where the camera looks. */
  @attribute(number({ above: 0 })) accessor viewHeight: number | null = null;

  /** The element that it faces, circles, follows or sits in. The last two default to its parent, else to the player. */
  @attribute(reference()) accessor target: string | null = null;

  /** From its target to the camera, in metres along the world's axes. `0 20 0` looks straight down, with −Z at the top. */
  @attribute(vector()) accessor offset: Vector | null = null;

  /** Two corners on the plane, `x0 y0 x1 y1`, that a follow camera's view stays within. A wider view is centred. */
  @attribute(limits()) accessor bounds: Limits | null = null;

  /** Seconds that a follow camera trails its target by. At 0 it is rigid. */
  @attribute(number({ min: 0 })) accessor smoothing = 0.15;

  /** A follow camera passes through walls, and does not come nearer to keep its target in sight. */
  @attribute(boolean()) accessor noCollide = false;

  /** The player may swing a follow camera around its target, by dragging or with the `look` action. */
  @attribute(boolean()) accessor freeLook = false;

  /** Multiplies how fast the pointer and the `look` action turn it. */
  @attribute(number({ min: 0 })) accessor lookSpeed = 1;

  /** Seconds that `activate` takes to move the view here. At 0 it cuts. */
  @attribute(number({ min: 0 })) accessor blend = 0.8;

  /** Its part of the stage: left, top, width and height, each from 0 to 1. Cameras with different ones show together. */
  @attribute(viewport()) accessor viewport: Viewport = WHOLE_STAGE;

  /** Whose view it is on a split screen. Without it: whoever controls its target, else its place among the panes. */
  @attribute(number({ min: 1, whole: true })) accessor player: number | null = null;

  /** Nothing nearer than this many metres is drawn. */
  @attribute(number({ above: 0 })) accessor near = 0.1;

  /** Nothing farther than this many metres is drawn. */
  @attribute(number({ above: 0 })) accessor far = 2000;

  /** The view stays with a player who has left the game. */
  #lastPlayer: SceneNode | undefined;

  /** Whether the stage is seen through it. */
  get active(): boolean {
    this.elementRecord.host?.commitQueue.apply();
    return this.elementRecord.host?.system(CameraDirector).shown.includes(this) ?? false;
  }

  /** Moves the view of its viewport here, over `blend` or the given seconds of game time, and then fires `blend-end`. */
  @command({ until: 'blend-end' }) activate(seconds: number = this.blend): void {
    const checked = this.argument('activate', number({ min: 0 }), seconds);
    if (checked !== undefined) this.#cameras?.activate(this, checked);
  }

  /** Shakes the picture, fading over the seconds given. It stays still for a player who has asked for reduced motion. */
  @command shake(strength = 1, seconds = 0.5): void {
    const [force, length] = [strength, seconds].map((value) => this.argument('shake', number({ min: 0 }), value));
    if (force && length) this.#cameras?.shake(this, force, length);
  }

  /**
   * What it follows or sits in.
   * @internal
   */
  get subject(): SceneElement | null {
    if (this.target) return this.sceneElement('target', this.target);
    if (this.mode !== 'follow' && this.mode !== 'first-person') return null;
    const parent = ancestorOf(this, SceneElement);
    if (parent && !parent.asPlane && parent.localName !== 'prefab-copy') return parent;
    const players = [...this.runtime.system(Framing).subjects];
    const own = players.find(({ owner }) => owner?.player === (this.player ?? 1)) ?? this.#lastPlayer ?? players.at(0);
    this.#lastPlayer = own;
    if (!own && this.mode === 'follow' && this.runtime.started) {
      const text = 'there is nothing to follow; give it a target, or put a <player-control> in the scene.';
      this.elementRecord.report({ attribute: 'mode', value: this.mode, text });
    }
    return (own?.element as SceneElement | undefined) ?? null;
  }

  /**
   * The plane that `bounds` are on: the one that it names, else its target's.
   * @internal
   */
  get followedPlane(): Plane {
    return ((this.plane ? null : this.subject) ?? this).ownPlane;
  }

  /**
   * Its `rotation` in the world. A subject that it sits inside does not turn it.
   * @internal
   */
  get ownRotation(): Rotation {
    const { local, world, parent } = this.node;
    return { ...(parent === this.subject?.node ? local : world).rotation };
  }

  /** @internal */
  override aimPoint(alpha: number): Vector | null {
    return super.aimPoint(alpha) ?? (this.target ? this.positionOf('target', this.target, alpha) : null);
  }

  protected override onEnable(): void {
    this.runtime.system(CameraSystem).add(this);
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    if (changes.has('parent') || changes.has('viewport')) this.onEnable();
    else this.runtime.system(CameraSystem).offerControls(this);
  }

  protected override onDisable(): void {
    this.runtime.system(CameraSystem).delete(this);
  }

  /** The stage's cameras, with this one among them even if it has only just been added. */
  get #cameras(): CameraSystem | undefined {
    const { host } = this.elementRecord;
    if (!host?.stepping) host?.commitQueue.apply();
    return host?.system(CameraSystem);
  }
}
