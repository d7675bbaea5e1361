// The code that only runs with Rapier, and is downloaded with it.
export { Contacts } from '../contacts/contacts.js';
export { Targets } from '../queries/targets.js';
export { castBall, overlapBall } from './ball-queries.js';
export { createJoint } from './joint-builder.js';
export { makeHullsAhead, modelHulls } from './hulls/model-hulls.js';
export { Stepper } from './stepper.js';
export { PhysicsWorld } from './world.js';
// Other lazy parts take these from `internals.loaded`. An import would split the physics code into several chunks.
export { Level } from './level/level.js';
export { LevelIndex } from './level/level-index.js';
export { within } from './level/members.js';
