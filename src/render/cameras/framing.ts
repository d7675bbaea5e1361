import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { centreOf, cornersOf, emptyBounds, enclose, isEmpty, type Bounds } from '../../math/bounds.js';
import { pose } from '../../math/pose.js';
import { fromEuler, inverse, rotate } from '../../math/rotation.js';
import { AXES, FORWARD, add, addScaled, clamp, distance, lerp, subtract, vec3 } from '../../math/vector.js';
import { Planes } from '../../scene/transform/planes.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { RenderSystem } from '../render-system.js';
import type { Renderable } from '../renderable.js';
import { spreadOf, type Shot } from './shot.js';

/** Degrees that the default camera looks down, for each kind of first plane. It never yaws, so Up walks along −Z. */
const PITCH = { ground: 32, backdrop: 6 };
/** How much larger the view is than what it frames. */
const MARGIN = 1.18;
/** Metres of floor to show around the content, or around the origin when the scene is empty. */
const FLOOR_PADDING = { things: 1, empty: 5 };
/** The smoothing time constant: seconds to cover about two thirds of the distance. */
const SMOOTHING = 0.25;
const SNAP_DISTANCE = 1e-3;

const drawn = pose();

/** Places a camera that has no position, so that it shows the stage's content and keeps the players in view. */
export class Framing implements System {
  static readonly id = 'framing';
  static readonly after = 'looks';
  /** The nodes that players control. */
  readonly subjects = new Set<SceneNode>();
  readonly #runtime: Runtime;
  readonly #renderSystem: RenderSystem;
  #content = emptyBounds();
  #shown: Bounds | null = null;
  #hasFloor = false;
  #alpha = 1;
  /** How often the subjects had been teleported at the last frame, in all. */
  #teleports = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#renderSystem = runtime.system(RenderSystem);
  }

  /** The bounds of the scene's content, each element measured where it first appeared. */
  get content(): Bounds {
    return this.#content;
  }

  /** Measures the starting positions, since bodies may move before the first frame is drawn. */
  input(): void {
    if (this.#runtime.tick === 1) this.#measureAll();
  }

  sync(alpha: number): void {
    this.#alpha = alpha;
    const { tick } = this.#runtime;
    if (!tick && this.#renderSystem.changed.length) this.#measureAll();
    // Elements that are spawned during play do not widen the framing.
    else
      for (const renderable of this.#renderSystem.reshaped)
        if (!renderable.element.closest('prefab-copy')) this.#include(renderable);
  }

  camera(dt: number): void {
    const wanted = this.#wanted();
    const teleports = [...this.subjects].reduce((sum, node) => sum + node.teleports, 0);
    const shown = this.#runtime.tick && teleports === this.#teleports ? (this.#shown ?? wanted) : wanted;
    this.#teleports = teleports;
    const arrived = distance(shown.min, wanted.min) + distance(shown.max, wanted.max) < SNAP_DISTANCE;
    const share = arrived ? 1 : dt / (dt + SMOOTHING);
    this.#shown = { min: lerp(shown.min, wanted.min, share), max: lerp(shown.max, wanted.max, share) };
  }

  load(): void {
    if (!this.#runtime.rollingBack) this.#shown = null;
  }

  shot(fov: number, aspect: number): Shot {
    const bounds = this.#shown ?? this.#wanted();
    const focus = centreOf(bounds);
    const rotation = fromEuler(vec3(-PITCH[this.#runtime.system(Planes).first.kind], 0, 0));
    const slope = spreadOf(fov) / 2;
    let away = 0;
    let height = 0;
    for (const corner of cornersOf(bounds)) {
      const { x, y, z } = rotate(subtract(corner, focus), inverse(rotation));
      const reach = Math.max(Math.abs(y), Math.abs(x) / aspect) * MARGIN;
      away = Math.max(away, z + reach / slope);
      height = Math.max(height, 2 * reach);
    }
    return { position: addScaled(focus, rotate(FORWARD, rotation), away || 1), rotation, focus, height: height || 1 };
  }

  #measureAll(): void {
    this.#content = emptyBounds();
    this.#shown = null;
    this.#hasFloor = false;
    for (const renderable of this.#renderSystem.all.values()) this.#include(renderable);
  }

  #include(renderable: Renderable): void {
    if (!renderable.visible) return;
    if (renderable.appearance.floor) this.#hasFloor = true;
    else {
      if (isEmpty(this.#content)) this.#shown = null;
      for (const corner of renderable.corners(1)) enclose(this.#content, corner);
    }
  }

  #wanted(): Bounds {
    const empty = isEmpty(this.#content);
    const bounds = empty
      ? enclose(emptyBounds(), vec3())
      : { min: { ...this.#content.min }, max: { ...this.#content.max } };
    const pan = vec3();
    for (const node of this.subjects) {
      const { position } = node.drawn(this.#alpha, drawn);
      for (const axis of AXES)
        pan[axis] += (position[axis] - clamp(position[axis], bounds.min[axis], bounds.max[axis])) / this.subjects.size;
    }
    if (this.#hasFloor || empty) {
      // Bodies in the air will land, so include the floor under them.
      const plane = this.#runtime.system(Planes).first;
      const room = FLOOR_PADDING[empty ? 'empty' : 'things'];
      const [low, high] = [plane.pointOf(bounds.min), plane.pointOf(bounds.max)];
      enclose(bounds, plane.worldOf({ x: Math.min(low.x, high.x) - room, y: Math.min(low.y, high.y) - room }));
      enclose(bounds, plane.worldOf({ x: Math.max(low.x, high.x) + room, y: Math.max(low.y, high.y) + room }));
    }
    return { min: add(bounds.min, pan), max: add(bounds.max, pan) };
  }
}
