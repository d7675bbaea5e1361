/**
 * Metres. A character's smaller movements are not passed to Rapier.
 *
 * Fault: setting a kinematic body's position keeps the bodies that it touches awake, however little it moves.
 */
export const MIN_KINEMATIC_MOVE = 0.001;
