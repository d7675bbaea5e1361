import type { Object3D } from 'three';
import { attribute } from '../core/attributes/attribute.js';
import { boolean, name, number, point, vector } from '../core/attributes/parsers.js';
import { reportWrites } from '../core/diagnostics/stray-properties.js';
import { command } from '../core/elements/commands.js';
import { KitElement } from '../core/elements/element.js';
import { reference } from '../core/elements/references.js';
import { ancestorOf } from '../core/elements/tree.js';
import { emit } from '../core/runtime/events.js';
import { toLocal, toWorld } from '../math/pose.js';
import { copyQuat, eulerFacing, rotate, type Rotation } from '../math/rotation.js';
import {
  cross,
  FORWARD,
  frozen,
  length,
  ONE,
  subtract,
  UP,
  ZERO,
  type Point,
  type Vector,
  type VectorInput,
} from '../math/vector.js';
import { damageReceiverOf } from './damage-receiver.js';
import { outline, outlines } from './outline.js';
import { Object3DSystem } from './transform/object3d-system.js';
import { DEFAULT_PLANE, Planes, type Plane } from './transform/planes.js';
import { SceneNode } from './transform/scene-node.js';
import { TransformSystem } from './transform/transform-system.js';

const MATERIAL_PROPERTIES = ['color', 'texture', 'metalness', 'roughness', 'emissive', 'opacity'];

/** The base class of every element that has a transform. */
export class SceneElement extends KitElement {
  /** @internal */
  static override readonly spatial = true;

  readonly #node = new SceneNode(this);
  /** True if it has been connected since its node was last linked to its parent's. */
  #unlinked = false;
  /** True if it has left a stage, so that it starts afresh when it is added again. */
  #wasDetached = false;
  #object: Object3D | null = null;
  #socket: SceneNode | null = null;

  static {
    reportWrites(this.prototype, {
      ...Object.fromEntries(
        MATERIAL_PROPERTIES.map((name) => [name, 'this tag has no such property, as <mesh-shape> has']),
      ),
      material: 'only a shape, a body, a plane or a model takes one',
      visible: 'there is no such property (did you mean "hidden"?)',
      ...Object.fromEntries(
        ['quaternion', 'forward', 'up', 'right'].map((name) => [name, 'it is read-only (set "rotation", in degrees)']),
      ),
    });
  }

  /** Where its centre is, in metres from its parent. */
  @attribute<Vector, SceneElement>(vector(), {
    live: {
      read: ({ sceneNode }) => frozen(sceneNode.local.position),
      write: ({ sceneNode }, value) => sceneNode.setPosition(value),
    },
  })
  accessor position: Vector = ZERO;

  /** Degrees about x, y and z, applied as roll (z), pitch (x), then yaw (y). */
  @attribute<Vector, SceneElement>(vector(), {
    live: { read: ({ sceneNode }) => sceneNode.angles, write: ({ sceneNode }, value) => sceneNode.setAngles(value) },
  })
  accessor rotation: Vector = ZERO;

  /** Multiplies its size, and that of all inside it. A negative number mirrors. */
  @attribute<Vector, SceneElement>(vector({ fill: true }), {
    live: {
      read: ({ sceneNode }) => frozen(sceneNode.local.scale),
      write: ({ sceneNode }, value) => sceneNode.setScale(value),
    },
  })
  accessor scale: Vector = ONE;

  /** Its position as seen on its plane. Setting it keeps the third coordinate. */
  @attribute<Point, SceneElement>(point(), {
    live: {
      read: (element) => element.waiting('at') ?? element.ownPlane.pointOf(element.sceneNode.world.position),
      write: (element, at) => element.moveOnPlane(at),
    },
  })
  accessor at: Point | null = null;

  /** Its rotation as seen on its plane, in degrees clockwise. */
  @attribute<number, SceneElement>(number(), {
    live: {
      read: (element) => element.waiting('angle') ?? element.ownPlane.angleOf(element.sceneNode.world.rotation),
      write: (element, angle) => element.turnOnPlane(angle),
    },
  })
  accessor angle: number | null = null;

  /** The plane that `at` and `angle` refer to. Without it: the nearest plane around it, else the stage's first. */
  @attribute(reference()) accessor plane: string | null = null;

  /** A bone, or any named node, of its parent `<gltf-model>`. Its pose is then relative to that bone, in metres. */
  @attribute<string | null, SceneElement>(name('the name of a bone'), { changed: (element) => element.relink() })
  accessor bone: string | null = null;

  /** Hides it and its descendants. They are still simulated. */
  @attribute<boolean, SceneElement>(boolean(), {
    cosmetic: true,
    changed: (element) => element.sceneNode.setHidden(element.hidden, !element.asPlane),
  })
  override accessor hidden = false;

  /**
   * It and all inside it are only for the eye: outside `hash()`, saves and rollback, and free to move in a `frame`
   * listener. It cannot hold a body or a script.
   */
  @attribute(boolean(), { setting: true, changed: (element) => element.elementRecord.markBranch() })
  accessor cosmetic = false;

  /** A line round its silhouette and its descendants': a CSS colour, and optionally a width in pixels, like "gold 3". */
  @attribute<string | null, SceneElement>(outline(), { cosmetic: true, changed: (element) => outlines.watch(element) })
  accessor outline: string | null = null;

  /** Where its centre is in the world. */
  get worldPosition(): Vector {
    return frozen(this.sceneNode.world.position);
  }

  /** The direction of its nose in the world: its own +Z, or where a camera or a light looks. */
  get forward(): Vector {
    return this.#axis(FORWARD);
  }

  /** The direction of its own +Y in the world. */
  get up(): Vector {
    return this.#axis(UP);
  }

  /** The direction of its own right hand in the world. As in glTF, that is −X for a nose along +Z. */
  get right(): Vector {
    return frozen(cross(this.forward, this.up));
  }

  /** Its rotation in the world, as `{x, y, z, w}`. */
  get quaternion(): Rotation {
    return Object.freeze(copyQuat(this.sceneNode.world.rotation));
  }

  /**
   * A three.js group that holds its meshes and follows its world pose. Reading it takes the element out of its batch,
   * and makes the stage draw every frame, since changes to the group cannot be detected.
   */
  get object3D(): Object3D {
    this.#object ??= Object3DSystem.create();
    const runtime = this.elementRecord.host;
    runtime?.commitQueue.apply();
    if (this.elementRecord.runtime) this.runtime.system(Object3DSystem).add(this, this.#object);
    runtime?.sync();
    return this.#object;
  }

  /** Whether `despawn` has taken it out of the game. */
  get gone(): boolean {
    return this.elementRecord.gone;
  }

  /** Converts a point from its own space, in which its children are placed, to the world. */
  toWorld(point: VectorInput): Vector {
    return frozen(toWorld(this.sceneNode.world, this.argument('toWorld', vector(), point) ?? ZERO));
  }

  /** Converts a point from the world to its own space. */
  toLocal(point: VectorInput): Vector {
    const given = this.argument('toLocal', vector(), point);
    return given ? frozen(toLocal(this.sceneNode.world, given)) : ZERO;
  }

  /** Draws it again. */
  @command show(): void {
    this.hidden = false;
  }

  /** Stops drawing it. */
  @command hide(): void {
    this.hidden = true;
  }

  /** Rotates its forward axis, +Z, toward a point in the world or toward another scene element. */
  @command lookAt(point: VectorInput | SceneElement): void {
    const target = point instanceof SceneElement ? point.worldPosition : this.argument('lookAt', vector(), point);
    if (!target) return;
    const toward = subtract(toLocal(this.sceneNode.frame, target), this.sceneNode.local.position);
    if (length(toward)) this.rotation = eulerFacing(toward);
  }

  /** Resets it to its attributes' values, at rest. */
  @command reset(): void {
    this.elementRecord.properties.reset();
    this.takeStartPose();
    this.takePlaneStart();
  }

  /** Takes it out of the game until a restart or a restore. It stays in the DOM. */
  @command despawn(): void {
    this.elementRecord.gone = true;
  }

  /** Does nothing, since a scene element already captures a pointer that goes down on it. */
  override setPointerCapture(_pointerId: number): void {}

  override connectedCallback(): void {
    super.connectedCallback();
    this.#unlinked = true;
  }

  /**
   * Its transform. It is linked on first use, so a pose read or written right after `append` is in the right frame.
   * @internal
   */
  get sceneNode(): SceneNode {
    if (this.#unlinked && this.elementRecord.host) this.#link();
    return this.#node;
  }

  /**
   * The node that represents its `bone`, between its own node and the model's.
   * @internal
   */
  get socket(): SceneNode | null {
    return this.sceneNode.parent === this.#socket ? this.#socket : null;
  }

  /** @internal */
  override get startsCosmeticBranch(): boolean {
    return this.cosmetic || (!this.actsOnGame && Boolean(ancestorOf(this, SceneElement)?.hands));
  }

  /**
   * For a first-person camera, the node that follows its view. Children that do not act on the game are attached to it.
   * @internal
   */
  get hands(): SceneNode | null {
    return null;
  }

  /** @internal */
  override get actsOnGame(): boolean {
    return this.#node.owner !== null || this.asPlane !== null;
  }

  /**
   * Whether its children may name a `bone`.
   * @internal
   */
  get hasBones(): boolean {
    return false;
  }

  /**
   * Its plane mapping, if this element is a plane.
   * @internal
   */
  get asPlane(): Plane | null {
    return null;
  }

  /** @internal */
  get ownPlane(): Plane {
    const named = this.plane && this.elementRecord.host ? this.find('plane', this.plane) : null;
    if (named instanceof SceneElement && named.asPlane) return named.asPlane;
    if (named)
      this.elementRecord.report({
        attribute: 'plane',
        value: this.plane,
        text: 'expected a <ground-plane> or a <backdrop-plane>.',
      });
    for (let above = this.#above; above; above = above.#above) if (above.asPlane) return above.asPlane;
    const first = this.elementRecord.host?.system(Planes).first ?? DEFAULT_PLANE;
    return first === this.asPlane ? DEFAULT_PLANE : first;
  }

  /** @internal */
  takeStartPose(): void {
    const { sceneNode, elementRecord } = this;
    sceneNode.setPosition(elementRecord.properties.start('position') as Vector, 'placed');
    sceneNode.setAngles(elementRecord.properties.start('rotation') as Vector, 'placed');
    sceneNode.setScale(elementRecord.properties.start('scale') as Vector, 'placed');
  }

  /**
   * Applies a starting `at` and `angle` over `position` and `rotation`.
   * @internal
   */
  takePlaneStart(): void {
    const at = this.elementRecord.properties.start('at') as Point | null;
    const angle = this.elementRecord.properties.start('angle') as number | null;
    if (at) this.moveOnPlane(at);
    if (angle !== null) this.turnOnPlane(angle);
  }

  /**
   * Applies damage, and returns true if that defeats it. Without hit points, any damage does.
   * @internal
   */
  takeDamage(amount: number, other: Element | null): boolean {
    const points = damageReceiverOf(this);
    if (points) return points.absorb(this, amount, other);
    emit(this, 'damage', { amount, other });
    return true;
  }

  /** Whether it stays where it is in the world when it is moved to another parent. */
  protected get keepsWorldPose(): boolean {
    return false;
  }

  protected override onAttach(): void {
    const { sceneNode } = this;
    const transforms = this.runtime.system(TransformSystem);
    sceneNode.setCosmetic(this.elementRecord.inCosmeticBranch);
    if (sceneNode.transforms === transforms) return;
    if (this.#wasDetached) this.takeStartPose();
    this.takePlaneStart();
    this.#wasDetached = false;
    transforms.add(this);
    if (this.#object) this.runtime.system(Object3DSystem).add(this, this.#object);
  }

  protected override onDetach(): void {
    const runtime = this.runtime;
    runtime.system(TransformSystem).delete(this);
    runtime.existing(Object3DSystem)?.delete(this);
    this.#node.detach();
    this.#dropSocket();
    this.#unlinked = this.#wasDetached = true;
  }

  #axis(local: Vector): Vector {
    return frozen(rotate(local, this.quaternion));
  }

  /** A starting `at` or `angle` that is not yet part of the pose. */
  private waiting<Name extends 'at' | 'angle'>(name: Name): SceneElement[Name] | null {
    return this.elementRecord.host?.started ? null : (this.elementRecord.properties.start(name) as SceneElement[Name]);
  }

  private moveOnPlane(at: Point): void {
    // Before the start its plane may not exist yet, and guessing one would corrupt the third coordinate.
    if (!this.elementRecord.host?.started) return;
    const { sceneNode, ownPlane } = this;
    sceneNode.setPosition(toLocal(sceneNode.frame, ownPlane.worldOf(at, ownPlane.heightOf(sceneNode.world.position))));
  }

  private turnOnPlane(angle: number): void {
    if (!this.elementRecord.host?.started) return;
    const { sceneNode, ownPlane } = this;
    sceneNode.setWorld(sceneNode.world.position, ownPlane.turnedTo(sceneNode.world.rotation, angle), 'written');
  }

  /** The nearest scene element ancestor. In a stage it comes from the node, which is faster than the DOM. */
  get #above(): SceneElement | null {
    if (!this.elementRecord.host) return ancestorOf(this, SceneElement);
    return (this.sceneNode.parent?.element as SceneElement | undefined) ?? null;
  }

  private relink(): void {
    this.#unlinked = true;
    this.elementRecord.host?.commitQueue.mark(this.elementRecord);
  }

  /** The node to attach to under `above`: a socket for its `bone`, or else the node of `above`. */
  #attachmentIn(above: SceneElement): SceneNode {
    if (this.bone === null || !above.hasBones) return (this.actsOnGame ? null : above.hands) ?? above.sceneNode;
    this.#socket = new SceneNode(above, true);
    this.#socket.setParent(above.sceneNode, false);
    above.elementRecord.edit('bones');
    return this.#socket;
  }

  #dropSocket(): void {
    (this.#socket?.element as SceneElement | undefined)?.elementRecord.edit('bones');
    this.#socket?.detach();
    this.#socket = null;
  }

  #link(): void {
    this.#unlinked = false;
    const { host, runtime } = this.elementRecord;
    const above = ancestorOf(this, SceneElement);
    this.#dropSocket();
    const parent = above?.elementRecord.host === host ? this.#attachmentIn(above) : null;
    if (this.bone !== null && !this.#socket)
      this.elementRecord.report({
        attribute: 'bone',
        value: this.bone,
        text: 'its parent must be a <gltf-model>; ignoring it.',
      });
    const moved = runtime === host && this.#node.transforms !== null && host?.started === true;
    this.#node.setParent(parent, this.keepsWorldPose && moved);
  }
}
