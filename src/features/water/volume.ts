import { copyPose, toLocal, toWorld, type Pose } from '../../math/pose.js';
import { rotate } from '../../math/rotation.js';
import { absolute, copy, multiply, normalized, ONE, vec3, type Vector } from '../../math/vector.js';
import { swellAt, wavesOf, type Wave } from './swell.js';
import type { WaterSurface } from './water-surface.js';

/** The water's surface near a point, as a plane in the world. */
export interface Level {
  readonly point: Vector;
  readonly normal: Vector;
  /** The velocity of the water there. */
  readonly flow: Vector;
}

/** The space that one `<water-surface>` fills, as the element is now. */
export class WaterVolume {
  readonly element: WaterSurface;
  /** The middle of the surface at rest. It has no scale, which is in `size`. */
  readonly frame: Pose;
  readonly size: Vector;
  readonly waves: readonly Wave[];

  constructor(element: WaterSurface, world = element.sceneNode.world) {
    this.element = element;
    this.frame = copyPose(world);
    this.size = absolute(multiply(element.size, world.scale));
    this.waves = wavesOf(element.swell);
    copy(ONE, this.frame.scale);
  }

  /** Null if the point is beside the water, below it, or more than `reach` metres above it. */
  levelNear(point: Vector, reach: number, time: number): Level | null {
    const { frame, size, element } = this;
    const { x, y, z } = toLocal(frame, point);
    if (2 * Math.abs(x) > size.x || 2 * Math.abs(z) > size.z || y < -size.y || y > reach + element.swell) return null;
    const { height, slopeX, slopeZ, rise } = swellAt(this.waves, x, z, time);
    const { current } = element;
    return {
      point: toWorld(frame, vec3(x, height, z)),
      normal: rotate(normalized(vec3(-slopeX, 1, -slopeZ)), frame.rotation),
      flow: rotate(vec3(current.x, current.y + rise, current.z), frame.rotation),
    };
  }
}
