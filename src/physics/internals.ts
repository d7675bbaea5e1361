// The code that is of no use without Rapier, and is downloaded with it.
export { CharacterMotor } from './character-motor.js';
export { createJoint } from './joint-builder.js';
export { makeHullsAhead } from './model-hulls.js';
export { PhysicsWorld } from './world.js';
