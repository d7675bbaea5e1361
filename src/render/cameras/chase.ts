import { rotate } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE, atan2, cos, sin, wrapAngle } from '../../math/trig.js';
import { FORWARD, type Vector } from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';

/** A nose whose level part is shorter than this points nearly up or down, and gives no heading. */
const MIN_LEVEL = 0.2;
/** Within this many degrees the heading snaps to its goal, so that a still scene draws no frames. */
const SNAP_ANGLE = 1e-3;

function headingOf({ sceneNode }: SceneElement, otherwise: number): number {
  const { x, z } = rotate(FORWARD, sceneNode.world.rotation);
  return x * x + z * z < MIN_LEVEL * MIN_LEVEL ? otherwise : atan2(x, z);
}

/** The heading that a chase camera's offset is turned to. It advances in steps, because players move relative to it. */
export class Chase {
  /** Degrees about Y. Null stands for the subject's own, as after a cut. */
  heading: number | null = null;
  /** Degrees that it turned in the last step. Frames interpolate across them. */
  #lastTurn = 0;

  headingAt(subject: SceneElement, alpha: number): number {
    return (this.heading ?? headingOf(subject, 0)) - this.#lastTurn * (1 - alpha);
  }

  /** Fixes the heading before a step turns the subject. */
  begin(subject: SceneElement): number {
    return (this.heading ??= headingOf(subject, 0));
  }

  /**
   * @param lag - Seconds to cover about two thirds of a turn.
   * @param arm - Metres from the subject to the camera, on the level.
   */
  step(subject: SceneElement & { velocity?: Vector }, dt: number, lag: number, arm: number): void {
    const heading = this.begin(subject);
    // A player's body that is not a vehicle goes where the stick points in the view, so a view that took its heading
    // would spin. It tows the camera instead.
    const towing = subject.sceneNode.owner?.player && !('steering' in subject) ? subject.velocity : undefined;
    if (towing) this.#lastTurn = ((towing.x * cos(heading) - towing.z * sin(heading)) * dt) / arm / RADIANS_PER_DEGREE;
    else {
      const behind = wrapAngle(headingOf(subject, heading) - heading);
      this.#lastTurn = Math.abs(behind) < SNAP_ANGLE ? 0 : (behind * dt) / (dt + lag);
    }
    this.heading = wrapAngle(heading + this.#lastTurn);
  }

  reset(heading: number | null = null): void {
    this.heading = heading;
    this.#lastTurn = 0;
  }
}
