import { isUsable } from '../../core/attributes/numbers.js';
import { tagOf } from '../../core/diagnostics/problems.js';
import { pose } from '../../math/pose.js';
import { RADIANS_PER_DEGREE, wrapAngle } from '../../math/trig.js';
import { distance, lerp } from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { Plane } from '../../scene/transform/planes.js';
import { MAX_INTERPOLATED_DISTANCE } from '../../scene/transform/scene-node.js';
import type { LinkOptions, LinkedObject } from './link-options.js';

/** A smaller difference, in metres or degrees, is rounding error and must not wake a body or draw a frame. */
const EPSILON = 1e-7;

const drawn = pose();

/** Keeps one element and one object of a 2D engine in the same place. */
export class ObjectLink {
  readonly element: SceneElement;
  readonly object: LinkedObject;
  readonly from: LinkOptions['from'];
  readonly #scale: number;
  #begun = false;
  #last: LinkedObject | null = null;

  constructor(element: SceneElement, object: LinkedObject, { from, pixelsPerMetre }: Required<LinkOptions>) {
    this.element = element;
    this.object = object;
    this.from = from;
    this.#scale = pixelsPerMetre;
  }

  /** The side that is written to. */
  get follower(): object {
    return this.from === '2d' ? this.element : this.object;
  }

  /** Whether either side has been removed or destroyed. PixiJS sets `destroyed`, and Phaser `isDestroyed`. */
  get ended(): boolean {
    const { destroyed, isDestroyed } = this.object as Record<keyof LinkedObject | 'destroyed' | 'isDestroyed', unknown>;
    return (this.#begun && !this.element.isConnected) || destroyed === true || isDestroyed === true;
  }

  /** Moves the element to the object's position. Returns an error message if it cannot. */
  pull(plane: Plane): string | undefined {
    const { x, y, rotation } = this.object;
    if (!isUsable(x) || !isUsable(y) || !isUsable(rotation ?? 0)) {
      return `the x, y and rotation that ${tagOf(this.element)} follows must be numbers; it stays where it is until they are`;
    }
    const { sceneNode, elementRecord } = this.element;
    const last = this.#last;
    // During a step, apply only a move made by a `step` listener. The commit has applied this step's part of any other.
    if (elementRecord.host?.stepping && last?.x === x && last.y === y && last.rotation === rotation) return undefined;
    this.#last = { x, y, rotation };
    const { world } = sceneNode;
    const goal = plane.worldOf({ x: x / this.#scale, y: y / this.#scale }, plane.heightOf(world.position));
    const gap = distance(goal, world.position);
    const angle = plane.angleOf(world.rotation);
    const angleChange = typeof rotation === 'number' ? wrapAngle(rotation / RADIANS_PER_DEGREE - angle) : 0;
    // The first move is a teleport, so it pushes nothing on the way.
    const cause = this.#begun && gap <= MAX_INTERPOLATED_DISTANCE ? 'written' : 'placed';
    this.#begun = true;
    if (gap < EPSILON && Math.abs(angleChange) < EPSILON) return undefined;
    // A frame's move is divided among its steps, so that a slow frame pushes no harder than a fast one.
    const share = cause === 'placed' || elementRecord.host?.stepping ? 1 : 1 / (elementRecord.host?.stepsDue || 1);
    sceneNode.setWorld(
      lerp(world.position, goal, share),
      plane.turnedTo(world.rotation, angle + angleChange * share),
      cause,
    );
    // The 2D engine draws the object at its current position, so the element must not be interpolated.
    sceneNode.interpolating = false;
    return undefined;
  }

  /** Moves the object to the element's interpolated pose. */
  push(plane: Plane, alpha: number): undefined {
    const { position, rotation } = this.element.sceneNode.drawn(alpha, drawn);
    const { x, y } = plane.pointOf(position);
    const { object } = this;
    object.x = x * this.#scale;
    object.y = y * this.#scale;
    object.rotation = plane.angleOf(rotation) * RADIANS_PER_DEGREE;
    this.#begun = true;
    return undefined;
  }
}
