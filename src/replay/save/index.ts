export { openFile, writeFile } from './file.js';
export { resume } from './resume.js';
export { clearSlot, readSlot, slotsOf, writeSlot } from './slots.js';
