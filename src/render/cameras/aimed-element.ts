import { attribute } from '../../core/attributes/attribute.js';
import { parser, vector, type Parser } from '../../core/attributes/parsers.js';
import type { KitElement } from '../../core/elements/element.js';
import { reference, resolve } from '../../core/elements/references.js';
import { pose } from '../../math/pose.js';
import { eulerFacing, fromEuler, type Rotation } from '../../math/rotation.js';
import { copy, distance, subtract, type Vector, type VectorInput } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { suggestsUnclosedTag } from '../unclosed-tags.js';

export function pointOrReference(): Parser<Vector | string | null> {
  const [asPoint, asReference] = [vector(), reference()];
  return parser(
    'a point like "0 1 0", an id or a CSS selector',
    (input) => asPoint.parse(input) ?? asReference.parse(input),
  );
}

/** The rotation that points −Z from one point at another. Straight down, its top is toward −Z. */
export function lookRotation(from: Vector, at: Vector): Rotation {
  return fromEuler(eulerFacing(subtract(from, at)));
}

const drawn = pose();

/** A camera or a light: something that looks down its −Z, as in glTF, and is no part of the run. */
export class AimedElement extends SceneElement {
  /** @internal */
  static override readonly cosmetic = true;

  /**
   * A point in the world, or an element, to keep facing. With neither this nor `rotation`, it faces its parent's origin.
   *
   * @attr look-at
   */
  @attribute(pointOrReference(), { name: 'look-at' }) accessor aim: Vector | string | null = null;

  readonly #found = new Map<string, { text: string; version: number; element: Element | null }>();

  static {
    // `look-at` would have the property `lookAt`, which is a command: it reads as the command, and writing it sets `aim`.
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

  /**
   * The point that it was told to face, if it was.
   * @internal
   */
  aimPoint(alpha: number): Vector | null {
    return typeof this.aim === 'string' ? this.positionOf('look-at', this.aim, alpha) : this.aim;
  }

  /**
   * Where it is and which way it faces.
   * @internal
   */
  standpoint(alpha: number): { position: Vector; rotation: Rotation; focus: Vector | null } {
    const { node } = this;
    const origin = copy(node.parent?.drawn(alpha, drawn).position ?? node.frame.position);
    const { position, rotation } = node.drawn(alpha, drawn);
    const focus = this.aimPoint(alpha) ?? (this.turned ? null : origin);
    const facing = focus && distance(focus, position) > 0;
    return {
      position: copy(position),
      rotation: facing ? lookRotation(position, focus) : { ...rotation },
      focus: facing ? focus : null,
    };
  }

  /**
   * Whether the page has said which way it faces with `rotation` or `angle`.
   * @internal
   */
  get turned(): boolean {
    return this.elementRecord.properties.isGiven('rotation') || this.node.local.rotation.w !== 1;
  }

  protected override refusesChild(child: KitElement): boolean {
    return suggestsUnclosedTag(child) || child.localName === this.localName;
  }

  /** Where the element that a reference names is drawn. */
  protected positionOf(name: string, text: string, alpha: number): Vector | null {
    const element = this.sceneElement(name, text);
    return element && copy(element.node.drawn(alpha, drawn).position);
  }

  /**
   * The scene element that a reference names. The look-up is kept until the stage's elements change. One that has been
   * removed stands until another takes its place, so that the view rests where a hero fell.
   */
  protected sceneElement(name: string, text: string): SceneElement | null {
    const { version } = this.runtime.commitQueue;
    let found = this.#found.get(name);
    if (found?.text !== text || found.version !== version || !found.element) {
      const known = found?.text === text ? found.element : null;
      const element = known ? (resolve(this, text) ?? known) : this.find(name, text);
      this.#found.set(name, (found = { text, version, element }));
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
