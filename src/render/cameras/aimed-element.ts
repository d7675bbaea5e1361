import { attribute } from '../../core/attributes/attribute.js';
import { parser, vector, type Parser } from '../../core/attributes/parsers.js';
import type { KitElement } from '../../core/elements/element.js';
import { reference, resolve } from '../../core/elements/references.js';
import { pose } from '../../math/pose.js';
import { eulerFacing, fromEuler, type Rotation } from '../../math/rotation.js';
import { ZERO, copy, distance, frozen, subtract, type Vector, type VectorInput } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { suggestsUnclosedTag } from '../unclosed-tags.js';

export function pointOrReference(): Parser<Vector | string | null> {
  const [asPoint, asReference] = [vector(), reference()];
  return parser(
    'a point like "0 1 0", an id or a CSS selector',
    (input) => asPoint.parse(input) ?? asReference.parse(input),
  );
}

/** The rotation that points −Z from `from` toward `at`. When it looks straight down, its up vector is −Z. */
export function lookRotation(from: Vector, at: Vector): Rotation {
  return fromEuler(eulerFacing(subtract(from, at)));
}

const drawn = pose();

/** Base class of cameras and lights. They look down their local −Z, as in glTF, and do not affect the simulation. */
export class AimedElement extends SceneElement {
  /** @internal */
  static override readonly cosmetic = true;

  /**
   * A point in the world, or an element, to keep facing. With neither this nor `rotation`, it faces its parent's origin.
   *
   * @attr look-at
   */
  @attribute(pointOrReference(), { name: 'look-at' }) accessor aim: Vector | string | null = null;

  readonly #resolved = new Map<string, { text: string; version: number; element: Element | null }>();

  static {
    // The property for `look-at` would be `lookAt`, which is also a command. Reading it returns the command, and
    // writing it sets `aim`.
    function lookAt(this: AimedElement, point: VectorInput | SceneElement): void {
      const target = point instanceof SceneElement ? point.worldPosition : this.argument('lookAt', vector(), point);
      if (target) this.aim = target;
    }
    Object.defineProperty(this.prototype, 'lookAt', {
      get: () => lookAt,
      set(this: AimedElement, value: Vector | string | null) {
        this.aim = value;
      },
    });
  }

  /** The direction in which it looks, in the world. */
  override get forward(): Vector {
    return frozen(subtract(ZERO, super.forward));
  }

  /** Its rotation in the world, with what `look-at` adds. */
  override get quaternion(): Rotation {
    return this.elementRecord.runtime ? Object.freeze(this.drawnPose(1).rotation) : super.quaternion;
  }

  /** The world point that `look-at` names, or null. @internal */
  aimPoint(alpha: number): Vector | null {
    return typeof this.aim === 'string' ? this.positionOf('look-at', this.aim, alpha) : this.aim;
  }

  /** The interpolated position and rotation, and the point that the element faces. @internal */
  drawnPose(alpha: number): { position: Vector; rotation: Rotation; focus: Vector | null } {
    const { sceneNode } = this;
    const origin = copy(sceneNode.parent?.drawn(alpha, drawn).position ?? sceneNode.frame.position);
    // The focus comes first, since finding it also writes `drawn`.
    const focus = this.aimPoint(alpha) ?? (this.hasRotation ? null : origin);
    const { position, rotation } = sceneNode.drawn(alpha, drawn);
    const facing = focus && distance(focus, position) > 0;
    return {
      position: copy(position),
      rotation: facing ? lookRotation(position, focus) : { ...rotation },
      focus: facing ? focus : null,
    };
  }

  /** Whether the page has set a rotation, with `rotation` or `angle`. @internal */
  get hasRotation(): boolean {
    return this.elementRecord.properties.isGiven('rotation') || this.sceneNode.local.rotation.w !== 1;
  }

  protected override refusesChild(child: KitElement): boolean {
    return suggestsUnclosedTag(child) || child.localName === this.localName;
  }

  /** The interpolated position of the element that a reference names. */
  protected positionOf(name: string, text: string, alpha: number): Vector | null {
    const element = this.sceneElement(name, text);
    return element && copy(element.sceneNode.drawn(alpha, drawn).position);
  }

  /**
   * Resolves a reference to a scene element, and caches it until the stage's elements change. A removed element is kept
   * until another matches, so the camera stays where a player died.
   */
  protected sceneElement(name: string, text: string): SceneElement | null {
    const { version } = this.runtime.commitQueue;
    let found = this.#resolved.get(name);
    if (found?.text !== text || found.version !== version || !found.element) {
      const known = found?.text === text ? found.element : null;
      const element = known ? (resolve(this, text) ?? known) : this.find(name, text);
      this.#resolved.set(name, (found = { text, version, element }));
    }
    const { element } = found;
    if (element instanceof SceneElement) return element;
    if (element)
      this.elementRecord.report({
        attribute: name,
        value: text,
        text: `<${element.localName}> has no place in the scene.`,
      });
    return null;
  }
}
