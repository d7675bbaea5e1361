export { SlotStore } from '../slots/store.js';
export { openFile } from './open.js';
export { resume } from './resume.js';
