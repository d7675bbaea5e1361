import { attribute } from '../../core/attributes/attribute.js';
import { boolean, keyword, number, range, vector, type Range } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { reference } from '../../core/elements/references.js';
import { ancestorOf } from '../../core/elements/tree.js';
import { copyQuat, type Rotation } from '../../math/rotation.js';
import type { Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { Plane } from '../../scene/transform/planes.js';
import { SceneNode } from '../../scene/transform/scene-node.js';
import { WHOLE_STAGE, viewport, type Viewport } from '../renderer/pane.js';
import { currentView } from '../renderer/screen.js';
import { AimedElement } from './aimed-element.js';
import { CameraDirector } from './camera-director.js';
import { CameraSystem } from './camera-system.js';
import { Framing } from './framing.js';
import { limits, type Limits } from './view-limits.js';

export type CameraMode = 'fixed' | 'orbit' | 'follow' | 'chase' | 'pan' | 'first-person';

/**
 * A camera. The first one in the stage is active. With no `position`, it frames the scene.
 *
 * @tag stage-camera
 * @fires blend-end - The blend that `activate` began is over.
 */
export class StageCamera extends AimedElement {
  /**
   * `orbit` lets the player drag to rotate around the focus, and pinch or scroll to zoom. `follow` trails the target,
   * and `chase` also turns with it. `pan` lets the player slide the view along the plane, and zoom.
   * `first-person` looks through the target's eyes, and locks the pointer on a click. What is inside it follows
   * the view, as a weapon does.
   */
  @attribute<CameraMode, StageCamera>(keyword<CameraMode>('fixed', 'orbit', 'follow', 'chase', 'pan', 'first-person'), {
    changed: (camera) => camera.holdChildren(),
  })
  accessor mode: CameraMode = 'fixed';

  /** In an orthographic view, things do not shrink with distance. */
  @attribute(keyword('perspective', 'orthographic'))
  accessor projection: 'perspective' | 'orthographic' = 'perspective';

  /** The vertical field of view of a perspective camera, in degrees. */
  @attribute(number({ above: 0, max: 179 })) accessor fov = 50;

  /**
   * On a stage narrower than this, as width over height, the view grows taller and loses no more width. With 1, an
   * upright phone shows `fov` from left to right.
   */
  @attribute(number({ min: 0 })) accessor minAspect = 0;

  /** The height of an orthographic view, in metres. Defaults to the height that `fov` shows at the focus. */
  @attribute(number({ above: 0 })) accessor viewHeight: number | null = null;

  /**
   * The element to face, orbit, follow or look out from. For `follow`, `chase` and `first-person` it defaults to the
   * parent, or else to the player.
   */
  @attribute(reference()) accessor target: string | null = null;

  /**
   * From its target to the camera, in metres along the world's axes. `0 20 0` looks straight down, with −Z at the top.
   * For `chase` the axes are the target's, so `0 3 -7` is behind it.
   */
  @attribute(vector()) accessor offset: Vector | null = null;

  /** Two corners on the plane, `x0 y0 x1 y1`, that a follow or pan camera's view stays within. A wider one is centred. */
  @attribute(limits()) accessor bounds: Limits | null = null;

  /** Seconds by which a follow camera lags behind its target, or a chase camera behind its turns. 0 turns smoothing off. */
  @attribute(number({ min: 0 })) accessor smoothing = 0.15;

  /** Lets a follow or chase camera pass through walls, instead of moving closer to keep its target in sight. */
  @attribute(boolean()) accessor noCollide = false;

  /** Lets the player rotate a follow or chase camera around its target, by dragging or with the `look` action. */
  @attribute(boolean()) accessor freeLook = false;

  /** Multiplies the speed at which the pointer and the `look` action rotate the camera, or keys and edges pan it. */
  @attribute(number({ min: 0 })) accessor lookSpeed = 1;

  /** How far the player can zoom, as multiples of the starting distance: `0.25..2` for `pan`, `0.05..20` for `orbit`. */
  @attribute(range({ above: 0 })) accessor zoomRange: Range | null = null;

  /** A pan camera moves while the mouse is within this many pixels of an edge. 0 turns that off. */
  @attribute(number({ min: 0 })) accessor edgeWidth = 20;

  /** Seconds that `activate` takes to blend to this camera. 0 is a cut. */
  @attribute(number({ min: 0 })) accessor blend = 0.8;

  /**
   * The camera's part of the stage: left, top, width and height, each from 0 to 1. Cameras with different viewports are
   * shown together.
   */
  @attribute(viewport()) accessor viewport: Viewport = WHOLE_STAGE;

  /**
   * The player whose view this is on a split screen. Defaults to the player who controls the target, or else to the
   * pane's number.
   */
  @attribute(number({ min: 1, whole: true })) accessor player: number | null = null;

  /** Nothing nearer than this many metres is drawn. */
  @attribute(number({ above: 0 })) accessor near = 0.1;

  /** Nothing farther than this many metres is drawn. */
  @attribute(number({ above: 0 })) accessor far = 2000;

  /** Remembered so that the camera stays with a player who has left the game. */
  #lastPlayer: SceneNode | undefined;

  #hands: SceneNode | null = null;

  /** Whether the stage is showing this camera's view. */
  get active(): boolean {
    this.elementRecord.host?.commitQueue.apply();
    return this.elementRecord.host?.system(CameraDirector).shown.includes(this) ?? false;
  }

  /** Its rotation in the world. While it is shown, this is the view's, which the game's own rules must not read. */
  override get quaternion(): Rotation {
    const { runtime } = this.elementRecord;
    const pane = runtime && currentView(runtime)?.panes.find(({ camera }) => camera === this);
    return pane ? Object.freeze(copyQuat(pane.eye.quaternion)) : super.quaternion;
  }

  /** Blends its viewport to this camera, over `blend` or the given seconds of game time, and then fires `blend-end`. */
  @command({ until: 'blend-end' }) activate(seconds: number = this.blend): void {
    const checked = this.argument('activate', number({ min: 0 }), seconds);
    if (checked !== undefined) this.#cameras?.activate(this, checked);
  }

  /** Shakes the camera, fading out over the given seconds. Does nothing if the player prefers reduced motion. */
  @command shake(strength = 1, seconds = 0.5): void {
    const [force, length] = [strength, seconds].map((value) => this.argument('shake', number({ min: 0 }), value));
    if (force && length) this.#cameras?.shake(this, force, length);
  }

  /** It keeps them through a change of mode, so that its children never rejoin the game. @internal */
  override get hands(): SceneNode | null {
    if (!this.#hands && this.mode === 'first-person')
      Object.assign((this.#hands = new SceneNode(this)), { heldBy: this, cosmetic: true });
    return this.#hands;
  }

  /** Whether it trails its subject. @internal */
  get follows(): boolean {
    return this.mode === 'follow' || this.mode === 'chase';
  }

  /** The element that the camera follows or looks out from. @internal */
  get subject(): SceneElement | null {
    if (this.target) return this.sceneElement('target', this.target);
    if (!this.follows && this.mode !== 'first-person') return null;
    const parent = ancestorOf(this, SceneElement);
    if (parent && !parent.asPlane && parent.localName !== 'prefab-copy') return parent;
    const players = [...this.runtime.system(Framing).subjects];
    const own = players.find(({ owner }) => owner?.player === (this.player ?? 1)) ?? this.#lastPlayer ?? players.at(0);
    this.#lastPlayer = own;
    if (!own && this.follows && this.runtime.started) {
      const text = 'there is nothing to follow; give it a target, or put a <player-control> in the scene.';
      this.elementRecord.report({ attribute: 'mode', value: this.mode, text });
    }
    return (own?.element as SceneElement | undefined) ?? null;
  }

  /** The plane of `bounds`: the one that `plane` names, or else the target's. @internal */
  get followedPlane(): Plane {
    return ((this.plane ? null : this.subject) ?? this).ownPlane;
  }

  /** The camera's `rotation` in world space, ignoring the rotation of a parent that is also its subject. @internal */
  get ownRotation(): Rotation {
    const { local, world, parent } = this.sceneNode;
    return { ...(parent === this.subject?.sceneNode ? local : world).rotation };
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

  private holdChildren(): void {
    if (this.#hands || !this.hands) return;
    for (const child of this.children) if (child instanceof SceneElement) child['relink']();
    this.elementRecord.markBranch();
  }

  /** The camera system, after applying queued changes so that it knows a camera that was only just added. */
  get #cameras(): CameraSystem | undefined {
    const { host } = this.elementRecord;
    if (!host?.stepping) host?.commitQueue.apply();
    return host?.system(CameraSystem);
  }
}
