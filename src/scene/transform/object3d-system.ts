import { Group, type Object3D } from 'three';
import type { System } from '../../core/runtime/system.js';
import { pose, type Pose } from '../../math/pose.js';
import type { SceneElement } from '../scene-element.js';

const drawn = pose();

export function applyPose(object: Object3D, { position, rotation, scale }: Pose): void {
  object.position.copy(position);
  object.quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w);
  object.scale.copy(scale);
}

/** The `object3D`s that a page has asked for. Each follows its element. */
export class Object3DSystem implements System {
  static readonly id = 'objects';
  static readonly after = 'triggers';
  /** The view adds it to what it draws. */
  readonly root = new Group();
  readonly #objects = new Map<SceneElement, Object3D>();

  static create(): Object3D {
    return new Group();
  }

  get size(): number {
    return this.#objects.size;
  }

  get all(): ReadonlyMap<SceneElement, Object3D> {
    return this.#objects;
  }

  of(element: SceneElement): Object3D | undefined {
    return this.#objects.get(element);
  }

  add(element: SceneElement, object: Object3D): void {
    if (this.#objects.has(element)) return;
    this.#objects.set(element, object);
    this.root.add(object);
    element.elementRecord.edit('object3D');
    element.runtime.commitQueue.apply();
  }

  delete(element: SceneElement): void {
    this.#objects.get(element)?.removeFromParent();
    this.#objects.delete(element);
  }

  sync(alpha: number): void {
    for (const [{ sceneNode, elementRecord }, object] of this.#objects) {
      applyPose(object, sceneNode.drawn(alpha, drawn));
      object.visible = sceneNode.visible && elementRecord.active;
    }
  }
}
