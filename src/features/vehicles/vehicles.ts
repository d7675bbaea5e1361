// The lazy part: all of the feature but its tags.
export { acquireCar } from './drawing/models.js';
export { follow } from './following/follow.js';
export { recover } from './recovery.js';
export { VehicleSystem, provideActions } from './vehicle-system.js';
