import { NO_ROTATION, aboutAxis, type Rotation } from '../../../math/rotation.js';
import { atan2 } from '../../../math/trig.js';
import { UP } from '../../../math/vector.js';
import type { Wheel } from '../layout/layout.js';

/** How a wheel is turned in its vehicle. One at the rear steers the other way. */
export function steerRotation({ steers, rear }: Wheel, toe: number): Rotation {
  return steers ? aboutAxis(UP, atan2(rear ? -toe : toe, 1)) : NO_ROTATION;
}
