// Fault: Rapier lets no body turn more than 45° in a step, which holds a rolling 20 cm ball to 4.7 m/s. Its JavaScript
// API cannot lift that cap, so a step in which something spins faster is taken in parts.
import { blend } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { equal, length, lerp } from '../../math/vector.js';
import type { Body } from '../bodies/body.js';
import type { PhysicsWorld } from './world.js';

/** Radians in one of Rapier's steps. */
const MAX_TURN = Math.PI / 4;
const MAX_SUBSTEPS = 16;
/** Rapier's default number of solver passes, each of which integrates its share of the step. */
const SOLVER_PASSES = 4;
/** These roll on a line. With fewer passes in a substep they rock from end to end, veer and lose speed. */
const ROLLERS = ['cylinder', 'cone', 'capsule'];

/** Radians. A body that turns further in a substep needs more of them. It leaves room to speed up. */
export const SAFE_TURN = 0.9 * MAX_TURN;
/** Radians in a whole step. */
export const MAX_STEP_TURN = MAX_SUBSTEPS * MAX_TURN;

/**
 * Calls `step` for each part of a step, and moves kinematic bodies an equal share of their way in each.
 * @param spinners - Includes every dynamic body that may turn further than `SAFE_TURN`.
 * @param moved - Includes every kinematic body and character that has somewhere to go.
 */
export function inSubsteps(
  world: PhysicsWorld,
  dt: number,
  spinners: readonly Body[],
  moved: () => Body[],
  step: (dt: number) => void,
): void {
  let [count, rolls] = [1, false];
  for (const { spin, handles } of spinners) {
    const turn = length(spin) * RADIANS_PER_DEGREE * dt;
    while (count < MAX_SUBSTEPS && turn > count * SAFE_TURN) count *= 2;
    if (turn > SAFE_TURN && handles?.desc.shapes.some(({ type }) => ROLLERS.includes(type))) rolls = true;
  }
  if (count === 1) return step(dt);
  const glides = moved().flatMap(({ handles }) => {
    const rigid = handles && world.rigidOf(handles);
    if (!rigid?.isKinematic()) return [];
    const [from, to] = [rigid.translation(), rigid.nextTranslation()];
    const [facing, turned] = [rigid.rotation(), rigid.nextRotation()];
    return equal(from, to) && equal(facing, turned) ? [] : [{ rigid, from, to, facing, turned }];
  });
  // Up to four substeps share the usual passes. The solver's own time step then stays the same, so the impulses that it
  // carries over still hold a stack up.
  if (!rolls) world.raw.numSolverIterations = Math.ceil(SOLVER_PASSES / count);
  for (let i = 1; i <= count; i++) {
    for (const { rigid, from, to, facing, turned } of glides) {
      rigid.setNextKinematicTranslation(lerp(from, to, i / count));
      rigid.setNextKinematicRotation(blend(facing, turned, i / count));
    }
    step(dt / count);
  }
  world.raw.numSolverIterations = SOLVER_PASSES;
}
