// The code that is of no use without Rapier, and is downloaded with it.
export { Contacts } from '../contacts/contacts.js';
export { createJoint } from '../joints/joint-builder.js';
export { makeHullsAhead } from '../colliders/model-hulls.js';
export { Stepper } from './stepper.js';
export { PhysicsWorld } from './world.js';
